import type { Beats } from '../../transport/types.js';
import type { Note } from '../sequence.js';

/** Places within a beat. Sixteenths and triplets both fall on one. */
const PLACES = 24;
/** With fewer notes than this there is no telling. */
const ENOUGH = 24;

/**
 * How far after the file's beats the music's own lie, as when a recording was begun between two clicks. It is 0 unless
 * hardly a note falls on a beat, and many fall on one other place: syncopation is not an offset.
 */
export function findGridOffset(notes: readonly Note[], pulse: Beats): Beats {
  if (notes.length < ENOUGH) return 0;
  const placeOf = ({ beat }: Note): number => Math.round((beat / pulse) * PLACES) % PLACES;
  const counts = new Float64Array(PLACES);
  for (const note of notes) counts[placeOf(note)]! += 1 / notes.length;
  const near = counts.map(
    (share, i) => 1.01 * share + counts[(i + 1) % PLACES]! + counts[(i + PLACES - 1) % PLACES]!,
  );
  const best = near.indexOf(Math.max(...near));
  if (near[best]! < 0.35 || near[best]! < 5 * near[0]!) return 0;
  const phases = notes.filter((note) => placeOf(note) === best).map(({ beat }) => beat % pulse);
  const offset = phases.sort((a, b) => a - b)[phases.length >> 1] ?? (best / PLACES) * pulse;
  // Notes a little before the beat are early, not late.
  return offset > 0.8 * pulse ? offset - pulse : offset;
}
