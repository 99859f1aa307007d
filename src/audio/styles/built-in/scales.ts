export const MAJOR = [0, 2, 4, 5, 7, 9, 11];
export const LYDIAN = [0, 2, 4, 6, 7, 9, 11];
export const DORIAN = [0, 2, 3, 5, 7, 9, 10];
export const MINOR = [0, 2, 3, 5, 7, 8, 10];
export const HARMONIC_MINOR = [0, 2, 3, 5, 7, 8, 11];
export const HUNGARIAN_MINOR = [0, 2, 3, 6, 7, 8, 11];
export const PHRYGIAN = [0, 1, 3, 5, 7, 8, 10];
export const LOCRIAN = [0, 1, 3, 5, 6, 8, 10];
export const DIMINISHED = [0, 1, 3, 4, 6, 7, 9];

/** Root, fifth and second: neither major nor minor. */
export const OPEN = [0, 4, 1];
export const TRIAD = [0, 2, 4];
export const SEVENTH = [0, 2, 4, 6];
/** Sweet over a whole-tone second, and a clash where the scale has a semitone above the root. */
export const ADDED_SECOND = [0, 2, 4, 1];
