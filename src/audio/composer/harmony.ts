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

/** The nearest pitch of one of the pitch classes. Of two that are as near, the lower. */
export function nearestIn(pitchClasses: readonly number[], pitch: number): number {
  const whole = Math.round(pitch);
  const move = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6].find((by) =>
    pitchClasses.includes(wrap(whole + by, 12)),
  );
  return whole + (move ?? 0);
}

/** Counts upward through pitch classes, from the first of them in the octave at `lowest`, and on past the octave. */
export function countUp(pitchClasses: readonly number[], count: number, lowest: number): number {
  const first = fold(pitchClasses[0]!, lowest);
  const rising = pitchClasses.map((pitchClass) => fold(pitchClass, first)).sort((a, b) => a - b);
  return rising[wrap(count, rising.length)]! + 12 * Math.floor(count / rising.length);
}
