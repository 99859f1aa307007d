import { wrap } from './pitch.js';

/** Seven semitone offsets from the key note. */
export type Scale = readonly number[];

export const MAJOR = [0, 2, 4, 5, 7, 9, 11];
export const LYDIAN = [0, 2, 4, 6, 7, 9, 11];
export const MIXOLYDIAN = [0, 2, 4, 5, 7, 9, 10];
export const DORIAN = [0, 2, 3, 5, 7, 9, 10];
export const MINOR = [0, 2, 3, 5, 7, 8, 10];
export const HARMONIC_MINOR = [0, 2, 3, 5, 7, 8, 11];
export const HUNGARIAN_MINOR = [0, 2, 3, 6, 7, 8, 11];
export const PHRYGIAN = [0, 1, 3, 5, 7, 8, 10];
export const LOCRIAN = [0, 1, 3, 5, 6, 8, 10];
export const DIMINISHED = [0, 1, 3, 4, 6, 7, 9];

/** Semitones above the key note. Degree 0 is the key note, and degrees go on past the octave both ways. */
export function semitonesOf(scale: Scale, degree: number): number {
  return scale[wrap(degree, 7)]! + 12 * Math.floor(degree / 7);
}
