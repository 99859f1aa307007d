import type { Seconds } from '../../../core/math.js';
import type { TimeRange } from '../../score/song-types.js';
import type { Bar, Joins } from './bars.js';
import { mean, quantile } from './series.js';

/** A loop is at least this share of the music. */
const SHORTEST = 0.45;
/** What leaving out all of the song would cost, in the units of `Joins`. */
const LOSS = 1.6;
/** No more bars than this are tried at either end, which keeps a long song from costing the square of its length. */
const TRIED = 96;

/** A file's ends are on its bar lines if they are this near. */
const ON_LINE: Seconds = 0.04;

/** Whether a file is whole bars from its first sample to its last, as one that was exported to loop is. */
export function isCutToLoop(bars: readonly Bar[], duration: Seconds): boolean {
  return (
    bars[0]!.start < ON_LINE &&
    Math.abs(bars.at(-1)!.end - duration) < ON_LINE &&
    barsBeforeFade(bars) === bars.length
  );
}

/** The number of bars before a fade-out or the ring of the last chord. */
export function barsBeforeFade(bars: readonly Bar[]): number {
  const levels = bars.map(({ decibels }) => decibels);
  const faint = quantile(levels, 0.5) - 15;
  const isFading = (i: number): boolean =>
    levels[i]! < faint || (levels[i]! < mean(levels, i - 4, i) - 1 && levels[i]! < levels[i - 2]!);
  let count = bars.length;
  while (count > 0.7 * bars.length && count > 4 && isFading(count - 1)) count--;
  // One bar that is a little softer is a breath.
  return levels.at(-1)! > mean(levels, count - 4, count) - 5 ? bars.length : count;
}

/** The longest loop within `bars[first..end)` whose seam is like the song's own bar lines. */
export function findLoop(bars: readonly Bar[], joins: Joins, first: number, end: number): TimeRange {
  const count = end - first;
  let best = { cost: Infinity, from: end, to: first };
  for (let to = first; to < first + Math.min(TRIED, count / 2); to++) {
    for (let from = end; from - to >= SHORTEST * count && from > end - TRIED; from--) {
      // The whole song has nothing beyond its ends to compare.
      const mismatch = to === 0 && from === bars.length ? 0.6 : joins.mismatch(from, to);
      const step = Math.abs(bars[from - 1]!.decibels - bars[to]!.decibels);
      const cost =
        mismatch +
        Math.max(0, joins.abruptness(from, to) - 1) / 2 +
        Math.max(0, step - 4) / 10 +
        ((from - to) % 4 === 0 ? 0 : 0.15) +
        LOSS * (1 - (from - to) / count);
      if (cost < best.cost) best = { cost, from, to };
    }
  }
  return { start: bars[best.to]!.start, end: bars[best.from - 1]!.end };
}
