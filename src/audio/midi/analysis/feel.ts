import type { Swing } from '../piece.js';
import { type Note, type Sequence, sum } from '../sequence.js';

/** With fewer notes than this there is no telling. */
const ENOUGH = 24;

/** Gives the share of the notes that begin on some twelfths of a beat. Both sixteenths and triplets fall on one. */
function sharesAt(notes: readonly Note[]): (...twelfths: number[]) => number {
  const counts = new Float64Array(12);
  for (const { beat } of notes) counts[Math.round((beat - Math.floor(beat)) * 12) % 12]!++;
  return (...twelfths) => sum(twelfths, (i) => counts[i]!) / notes.length;
}

/** False if the notes ignore the file's beats, as when they were recorded without a click. */
export function keepTime(notes: readonly Note[]): boolean {
  const at = sharesAt(notes);
  // By chance, a twelfth of the notes would fall on each.
  return notes.length < ENOUGH || at(0, 6) > 0.25 || at(11, 0, 1) > 0.36 || at(0, 3, 6, 9) > 0.6;
}

/** How a sequence sits on its file's beat. */
export function findFeel({ tracks }: Sequence): { swing: Swing; keepsTime: boolean } {
  const notes = tracks.flatMap((track) => track.notes);
  const at = sharesAt(notes);
  // Even triplets have as many notes on the second third as on the last.
  const swingsEighths = at(8) - at(4) > Math.max(at(6, 3), 0.08);
  const swingsSixteenths = at(4, 10) - at(2, 8) > Math.max(at(3, 9), 0.04);
  return {
    swing: swingsEighths ? 'eighths' : swingsSixteenths ? 'sixteenths' : 'none',
    keepsTime: keepTime(notes),
  };
}
