import type { Seconds } from '../../core/math.js';
import type { BusReader } from './bus-reader.js';
import { BUILT_IN_TIMING, Cursor, STEPS_PER_BEAT } from './cursor.js';
import { type Entry, EPSILON } from './types.js';

/** Where the music was when it was paused: the step being heard, and the bus's count of bars. */
export interface PausePoint {
  readonly start: Cursor;
  readonly bar: number;
}

/**
 * The step at which music begins after silence. It takes over the bus's place in the bar, as of `heard`, so the step
 * may be under way already. A downbeat is put at `earliest`.
 */
export function firstStep(
  entry: Entry,
  { count, landing, bpm }: BusReader,
  paused: PausePoint | undefined,
  { heard, earliest }: { heard: Seconds; earliest: Seconds },
): Cursor {
  const timing = entry.timing ?? BUILT_IN_TIMING;
  const resumes = entry === paused?.start.entry;
  // A section that is new to the listener starts from its top, which moves the count on to a downbeat.
  if (!resumes && entry.section !== null && !landing)
    return new Cursor(entry, entry.beat, earliest + entry.pickup, count);
  const share = Math.max(0, count.bar - Math.floor(count.bar + EPSILON));
  let bar = resumes ? paused.start.bar : timing.barAt(entry.beat + EPSILON);
  // Whole bars that the bus counted in the silence are not taken from the music.
  if (resumes && share < paused.bar - paused.start.downbeat.bar - EPSILON) {
    bar = timing.barAt(bar.start + bar.beats + EPSILON);
  }
  const place = new Cursor(entry, bar.start + share * bar.beats, share > 0 ? heard : earliest, count);
  return place.moveTo(bar.start + place.step / STEPS_PER_BEAT, place.tempo(bpm));
}
