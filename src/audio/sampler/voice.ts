import type { Seconds } from '../../core/math.js';
import { createGain } from '../mixer/mixer.js';
import { onSample } from '../stems/player.js';
import type { Kit } from './record.js';
import { bake } from './bake.js';

export interface Strike {
  instrument: string;
  pitch: number;
  velocity: number;
  time: Seconds;
  /** Scales the swell of an instrument with an `attack`, so that fast chords do not run together. */
  pace?: number;
  /** How long it is expected to be held. Given this, a short note ends by itself and cannot be cut. */
  held?: Seconds;
}

/** Fades a sound out from `time`. One that has not begun by then never sounds. */
export type Cancel = (time: Seconds) => void;

export interface Voice {
  source: AudioBufferSourceNode;
  /** A `Cancel` that takes its instrument's release, unless it is given another. */
  release(time: Seconds, fade?: Seconds): void;
}

/** The longest note that is baked whole, and the longest chord whose pitch is. */
const SHORT: Seconds = 0.6;
const FAST_CHORD: Seconds = 2.3;

/** To the nearest power of `ratio`. */
function snap(amount: number, ratio: number): number {
  return ratio ** Math.round(Math.log(amount) / Math.log(ratio));
}

/** Plays one sample. Returns a voice, unless the note is short enough to be baked. */
export function playVoice(kit: Kit, strike: Strike, output: AudioNode): Voice | undefined {
  const { instrument, pitch, velocity, pace = 1, held } = strike;
  const time = onSample(output.context, strike.time);
  const {
    decibels = 0,
    duration,
    loop,
    attack = 0,
    release = loop ? 0.1 : 0,
  } = kit.style.instruments[instrument]!;
  const [low, high = low] = kit.samples[instrument]!;
  const sample = pitch < low!.pitch + 6 ? low! : high!;
  const rate = 2 ** ((pitch - sample.pitch) / 12);
  const level = 10 ** (decibels / 20);
  const swell = attack ? snap(pace, 1.3) : 1;
  const source = output.context.createBufferSource();

  const rings = duration / rate;
  const length = held && release ? snap(held, 1.1) : rings;
  const lasts = held ? length + release * swell : Infinity;
  if (lasts <= Math.min(SHORT, rings)) {
    source.buffer = bake(sample, [
      rate,
      level * snap(velocity, 1.3),
      attack * swell,
      length,
      release * swell,
    ]);
    source.connect(output);
    source.start(time);
    return undefined;
  }

  const amplifier = createGain(output.context, attack ? 0 : level * velocity, output);
  let offset = 0;
  if (loop && attack && rate !== 1 && lasts < Math.min(FAST_CHORD, 0.9 * rings)) {
    // A fast chord never reaches the loop, so its pitch can be baked, though a step still has to end it.
    source.buffer = bake(sample, [rate, 1, 0, 0.9 * rings, 0.1 * rings]);
  } else {
    source.buffer = sample.buffer;
    source.playbackRate.value = rate;
    source.loop = !!loop;
    source.loopStart = sample.loopStart;
    source.loopEnd = sample.buffer.duration;
    // Starting somewhere new each time hides the loop. A 64th of a second is a whole number of samples.
    if (loop && attack) offset = Math.floor(sample.loopStart * (1 + ((velocity * 997) % 2)) * 64) / 64;
  }
  source.connect(amplifier);
  source.onended = () => amplifier.disconnect();
  if (attack) amplifier.gain.setTargetAtTime(level * velocity, time, (attack * swell) / 5);
  source.start(time, offset);
  return {
    source,
    release(at, fade = release * swell) {
      if (at <= time) return source.stop(time);
      // Seven time constants are 60 dB.
      amplifier.gain.setTargetAtTime(0, at, fade / 7);
      source.stop(at + fade);
    },
  };
}
