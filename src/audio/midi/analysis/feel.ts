import type { Sequence } from '../sequence.js';

/** Which notes are played long and short, in thirds, although the metre says even. */
export type Swing = 'none' | 'eighths' | 'sixteenths';

/** How a sequence sits on its file's beat. */
export interface Feel {
  readonly swing: Swing;
  /** False if it was recorded without a click, so that its notes ignore the file's beats and bars. */
  readonly keepsTime: boolean;
}

/** With fewer notes than this there is no telling. */
const ENOUGH = 24;

export function findFeel({ tracks }: Sequence): Feel {
  // In twelfths of a beat, which both sixteenths and triplets fall on.
  const counts = Array.from({ length: 12 }, () => 0);
  for (const { notes } of tracks)
    for (const { beat } of notes) counts[Math.round((beat - Math.floor(beat)) * 12) % 12]!++;
  const at = (...twelfths: number[]): number => twelfths.reduce((total, i) => total + counts[i]!, 0);
  const total = counts.reduce((a, b) => a + b);
  // Even triplets have as many notes on the second third as on the last.
  const swingsEighths = at(8) - at(4) > Math.max(at(6, 3), 0.08 * total);
  const swingsSixteenths = at(4, 10) - at(2, 8) > Math.max(at(3, 9), 0.04 * total);
  return {
    swing: swingsEighths ? 'eighths' : swingsSixteenths ? 'sixteenths' : 'none',
    // By chance, a twelfth of the notes would fall on each.
    keepsTime: total < ENOUGH || at(0, 6) > 0.25 * total || at(11, 0, 1) > 0.36 * total,
  };
}
