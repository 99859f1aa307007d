import { wrap } from './pitch.js';
import { type Scale, semitonesOf } from './scales.js';

// Voicings: a chord's tones, in scale steps above its root.

/** Root, fifth and second: neither major nor minor. */
export const OPEN = [0, 4, 1];
export const TRIAD = [0, 2, 4];
export const SEVENTH = [0, 2, 4, 6];
/** Sweet over a whole-tone second, and a clash where the scale has a semitone above the root. */
export const ADDED_SECOND = [0, 2, 4, 1];

/** True for a tone of the triad on `root`. Every other degree is a step away from one. */
export function inChord(degree: number, root: number): boolean {
  return [0, 2, 4].includes(wrap(degree - root, 7));
}

/** The nearest degree in the triad on `root`, trying the side of `lean` (1 or -1) first. */
export function nearestChordTone(degree: number, root: number, lean: number): number {
  return [degree, degree + lean, degree - lean].find((near) => inChord(near, root))!;
}

/** False for a diminished or augmented triad, on which music cannot rest. */
export function hasPerfectFifth(scale: Scale, root: number): boolean {
  return semitonesOf(scale, root + 4) - semitonesOf(scale, root) === 7;
}
