import type { Seconds } from '../../../core/math.js';
import type { Kit } from '../instruments/record.js';
import { createGain } from './nodes.js';

/** Fades the note out from `time`, over its instrument's release unless another is given. */
export type Release = (time: Seconds, fade?: Seconds) => void;

export interface Strike {
  instrument: string;
  pitch: number;
  velocity: number;
  time: Seconds;
}

export interface Voice {
  source: AudioBufferSourceNode;
  gain: AudioParam;
  release: Release;
}

/** A fade is a fifth of its length per time constant, and is 70 dB down when the source stops. */
const STOP_AFTER = 1.6;

/** Plays one sample: two nodes, which unplug themselves when it ends. */
export function playVoice(
  kit: Kit,
  { instrument, pitch, velocity, time }: Strike,
  output: AudioNode,
  context: BaseAudioContext,
): Voice {
  const { decibels = 0, loop = false, attack, release = 0.1 } = kit.style.instruments[instrument]!;
  const [low, high = low] = kit.samples[instrument]!;
  const sample = pitch < low!.pitch + 6 ? low! : high!;
  const level = velocity * 10 ** (decibels / 20);
  const amplifier = createGain(context, attack ? 0 : level);
  const source = context.createBufferSource();
  source.buffer = sample.buffer;
  source.playbackRate.value = 2 ** ((pitch - sample.pitch) / 12);
  source.loop = loop;
  source.loopStart = sample.loopStart;
  source.loopEnd = sample.buffer.duration;
  source.connect(amplifier).connect(output);
  source.onended = () => amplifier.disconnect();
  if (attack) amplifier.gain.setTargetAtTime(level, time, attack / 5);
  // The voices of a chord would beat in step if they all started at one point of the loop.
  source.start(
    time,
    loop && attack ? sample.loopStart * (1 + ((velocity * 997 + pitch * 0.618 + 99) % 2)) : 0,
  );
  return {
    source,
    gain: amplifier.gain,
    release(at, fade = release) {
      const from = Math.max(at, time);
      const length = Math.max(fade, 0.01);
      amplifier.gain.setTargetAtTime(0, from, length / 5);
      source.stop(from + length * STOP_AFTER);
    },
  };
}
