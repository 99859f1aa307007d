import type { Song } from '../song.js';

/** How a song sits on its file's beat. */
export interface Feel {
  /** True if the beat is divided in three although the metre says two: a swing or a shuffle. */
  readonly swings: boolean;
  /** False if it was recorded without a click, so that its notes ignore the file's beats and bars. */
  readonly keepsTime: boolean;
}

/** With fewer notes than this there is no telling. */
const ENOUGH = 24;

export function findFeel({ tracks }: Song): Feel {
  // In twelfths of a beat, which both sixteenths and triplets fall on.
  const counts = Array.from({ length: 12 }, () => 0);
  for (const { notes } of tracks)
    for (const { beat } of notes) counts[Math.round((beat - Math.floor(beat)) * 12) % 12]!++;
  const at = (...twelfths: number[]): number => twelfths.reduce((total, i) => total + counts[i]!, 0);
  const total = counts.reduce((a, b) => a + b);
  return {
    // Even triplets have as many notes on the second third as on the last.
    swings: at(8) - at(4) > at(6) + at(3) && at(8) > 0.08 * total,
    // By chance, a twelfth of the notes would fall on each.
    keepsTime: total < ENOUGH || at(0, 6) > 0.25 * total || at(11, 0, 1) > 0.36 * total,
  };
}
