// How an arranged song's loudness and tone follow the level. It plays as a mix of itself and a dull copy.
import { type Curve, sampleCurve } from '../../core/curve.js';
import { clamp } from '../../core/math.js';

/** The loudness of the built-in music at level 3, in LUFS. */
const LEVEL_3_LOUDNESS = -23;
/** More would only bring up the noise of a song that is next to silent. */
const MOST_GAIN_DECIBELS = 20;
const MOST_LIFT_DECIBELS = 10;
// oxfmt-ignore
const DECIBELS: Curve = [[1, -4.5], [2, -2], [3, 0], [4, 1.3], [5, 2.6]];
/** The gain of the treble, beside that of the bass. */
// oxfmt-ignore
const TREBLE: Curve = [[1, 0.15], [2, 0.5], [3, 1], [4, 1.2], [5, 1.45]];
/** Where bass turns into treble. */
const CORNER_HERTZ = 1500;
/** The samples that `dull` needs beyond each end of its result. */
export const MARGIN = 256;

/** What brings a song to level 3. */
export function gainFor(loudness: number): number {
  return 10 ** (Math.min(LEVEL_3_LOUDNESS - loudness, MOST_GAIN_DECIBELS) / 20);
}

/**
 * How many decibels a passage is brought up by at levels 1 and 5, given how far it is below the whole song. The hush of
 * an orchestra would otherwise be lost under a game's own sounds.
 */
export function liftFor(decibelsBelow: number): number {
  return clamp(0.8 * (decibelsBelow - 2), 0, MOST_LIFT_DECIBELS);
}

/** The gains of the song and of its dull copy. At level 3 they are 1 and 0. */
export function toneAt(level: number, lift: number): [song: number, dull: number] {
  const gain = 10 ** ((sampleCurve(DECIBELS, level) + (lift * Math.abs(level - 3)) / 2) / 20);
  const treble = sampleCurve(TREBLE, level);
  return [gain * treble, gain * (1 - treble)];
}

/** Low-passes in place, forward and then back. That shifts no phase, so any mix of it with the song is a smooth shelf. */
export function dull(data: Float32Array, sampleRate: number): void {
  const share = 1 - Math.exp((-2 * Math.PI * CORNER_HERTZ) / sampleRate);
  let held = data[0]!;
  for (let i = 0; i < data.length; i++) data[i] = held += share * (data[i]! - held) + 1e-20;
  for (let i = data.length - 1; i >= 0; i--) data[i] = held += share * (data[i]! - held);
}
