/** A remainder that is never negative. */
export function wrap(number: number, size: number): number {
  return ((number % size) + size) % size;
}

/** Semitones above the key note. Degree 0 is the key note, and degrees go on past the octave both ways. */
export function semitonesOf(scale: readonly number[], degree: number): number {
  return scale[wrap(degree, 7)]! + 12 * Math.floor(degree / 7);
}

/**
 * Moves a pitch by octaves into the octave that starts at `lowest`. Chords voiced this way keep their common
 * tones and move the rest a short way, whichever chord follows which, with no memory of the last one.
 */
export function fold(pitch: number, lowest: number): number {
  return lowest + wrap(pitch - lowest, 12);
}

/** True for a tone of the triad on `root`. Every other degree is a step away from one. */
export function inChord(degree: number, root: number): boolean {
  return [0, 2, 4].includes(wrap(degree - root, 7));
}

/** The nearest degree in the triad on `root`, trying the side of `lean` (1 or -1) first. */
export function nearestChordTone(degree: number, root: number, lean: number): number {
  return [degree, degree + lean, degree - lean].find((near) => inChord(near, root))!;
}
