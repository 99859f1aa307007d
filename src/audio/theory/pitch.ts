/** A remainder that is never negative. */
export function wrap(number: number, size: number): number {
  return ((number % size) + size) % size;
}

/** 0 for C, up to 11 for B. Of an interval, its size within the octave. */
export function pitchClass(pitch: number): number {
  return wrap(pitch, 12);
}

/** True for a semitone, a tritone or a major seventh, in any octave. */
export function clashes(a: number, b: number): boolean {
  return [1, 6, 11].includes(pitchClass(a - b));
}

/**
 * Moves a pitch by octaves into the octave that starts at `lowest`. Chords voiced this way keep their common
 * tones and move the rest a short way, whichever chord follows which, with no memory of the last one.
 */
export function fold(pitch: number, lowest: number): number {
  return lowest + wrap(pitch - lowest, 12);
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
