// The outputs of stems, made to take clips that are played once and then dropped.
import { BufferOutput } from '../stems/buffer-output.js';
import type { ClipOutput } from '../stems/output.js';
import type { Stretcher } from '../stems/stretch/stretcher.js';
import type { Channels } from './feed.js';

export function plainOutput(destination: AudioNode, layers: number): ClipOutput<Channels> {
  const { context } = destination;
  const output = new BufferOutput(Array.from({ length: layers }, () => destination));
  return {
    setPace: (pace) => output.setPace(pace),
    setGain: (...move) => output.setGain(...move),
    dispose: (time) => output.dispose(time),
    play(clip, ...rest) {
      const sound = context.createBuffer(clip.sound.length, clip.sound[0]!.length, context.sampleRate);
      clip.sound.forEach((data, side) => sound.copyToChannel(data, side));
      return output.play({ ...clip, sound }, ...rest);
    },
  };
}

export function stretchedOutput(stretcher: Stretcher, layers: number): ClipOutput<Channels> {
  const output = stretcher.open(
    Array.from({ length: layers }, () => 'music'),
    [],
  );
  return {
    ...output,
    play(clip, ...rest) {
      const sound = stretcher.keep({ channels: clip.sound, scale: 1 });
      const voice = output.play({ ...clip, sound }, ...rest);
      stretcher.free(sound);
      return voice;
    },
  };
}
