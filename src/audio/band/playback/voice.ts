import type { Seconds } from '../../../core/math.js';
import type { Kit } from '../instruments/record.js';
import { createGain } from './nodes.js';

export interface Strike {
  instrument: string;
  pitch: number;
  velocity: number;
  time: Seconds;
  /** Scales the swell of an instrument with an `attack`, so that fast chords do not run together. */
  pace?: number;
}

/** Takes back a sound, fading it from `time` if it has begun. */
export type Cancel = (time: Seconds) => void;

export interface Voice {
  source: AudioBufferSourceNode;
  /** Fades the note out from `time`, over its instrument's release unless told. One not yet begun never sounds. */
  release(time: Seconds, fade?: Seconds): void;
}

/** Plays one sample: two nodes, which unplug themselves when it ends. */
export function playVoice(kit: Kit, strike: Strike, output: AudioNode): Voice {
  const { instrument, pitch, velocity, time, pace = 1 } = strike;
  const { decibels = 0, loop, attack, release = 0.1 } = kit.style.instruments[instrument]!;
  const [low, high = low] = kit.samples[instrument]!;
  const sample = pitch < low!.pitch + 6 ? low! : high!;
  const level = velocity * 10 ** (decibels / 20);
  const amplifier = createGain(output.context, attack ? 0 : level);
  const source = output.context.createBufferSource();
  source.buffer = sample.buffer;
  if (pitch !== sample.pitch) source.playbackRate.value = 2 ** ((pitch - sample.pitch) / 12);
  if (loop) Object.assign(source, { loop, loopStart: sample.loopStart, loopEnd: sample.buffer.duration });
  source.connect(amplifier).connect(output);
  source.onended = () => amplifier.disconnect();
  if (attack) amplifier.gain.setTargetAtTime(level, time, (attack * pace) / 5);
  // The voices of a chord would beat in step if they all started at one point of the loop.
  const scatter = Math.abs(velocity * 997 + pitch * 0.618) % 2;
  source.start(time, loop && attack ? sample.loopStart * (1 + scatter) : 0);
  return {
    source,
    release(at, fade = attack ? release * pace : release) {
      if (at <= time) return source.stop(time);
      const length = Math.max(fade, 0.02);
      // Seven time constants are 60 dB.
      amplifier.gain.setTargetAtTime(0, at, length / 7);
      source.stop(at + length);
    },
  };
}
