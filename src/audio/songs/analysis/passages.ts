// Divides a song into passages, and finds the bar lines at which it can move between them.
import { clamp, type Seconds } from '../../../core/math.js';
import type { Steps } from '../../worker/slices.js';
import type { SongPassage, TimeRange } from '../../score/song-types.js';
import type { Bar, Joins } from './bars.js';
import { distance, mean, quantile, tabulate } from './series.js';

const LONGEST_BARS = 16;
/** A song whose passages differ by less than this in `drive` has little contrast, and its energies stay near 0.5. */
const FULL_CONTRAST = 5;
/** The worst `mismatch` that a jump may have. */
const WORST_MATCH = 1.15;
/** The same from the end of a phrase into one of another energy, where a listener expects a change. */
const WORST_WAY_OUT = 1.8;
/** A jump skips or repeats at least this many bars, and is looked for no further off than the second number. */
const JUMP_BARS = [4, 128] as const;
/** With only one, a passage's last bar line may lead nowhere but back into the same four bars. */
const JUMPS_OF_A_KIND = 3;

/** The first bar of each passage. Like bars go together, in fours where the music allows it. */
function divide(bars: readonly Bar[]): number[] {
  const points = bars.map(({ timbre, drive }) => [...timbre, drive / 2]);
  const noise =
    quantile(
      tabulate(bars.length - 1, (i) => distance(points[i]!, points[i + 1]!) ** 2),
      0.5,
    ) + 0.05;
  const best = [{ cost: 0, start: 0 }];
  for (let end = 1; end <= bars.length; end++) {
    best[end] = { cost: Infinity, start: 0 };
    const sum = points[0]!.map(() => 0);
    let squares = 0;
    for (let length = 1; length <= Math.min(end, LONGEST_BARS); length++) {
      const point = points[end - length]!;
      point.forEach((value, i) => (sum[i]! += value));
      squares += Math.hypot(...point) ** 2;
      const spread = (squares - Math.hypot(...sum) ** 2 / length) / noise;
      const cost = best[end - length]!.cost + spread + (length % 4 === 0 ? 2.5 : length < 4 ? 7 : 5);
      if (cost < best[end]!.cost) best[end] = { cost, start: end - length };
    }
  }
  const starts = [];
  for (let end = bars.length; end > 0; end = best[end]!.start) starts.push(best[end]!.start);
  return starts.reverse();
}

export function findPassages(bars: readonly Bar[], loop: TimeRange): SongPassage[] {
  const passages = divide(bars).map((first, i, starts) => {
    const own = bars.slice(first, starts[i + 1]);
    return { start: own[0]!.start, end: own.at(-1)!.end, own, drive: mean(own.map((bar) => bar.drive)) };
  });
  // By bars, so that a short break does not set the scale.
  const drives = passages.flatMap(({ own, drive }) => own.filter((bar) => isIn(loop, bar)).map(() => drive));
  const [low, high] = [quantile(drives, 0.1), quantile(drives, 0.9)];
  return passages.map(({ start, end, drive }) => ({
    start,
    end,
    energy: clamp(0.5 + (drive - (low + high) / 2) / Math.max(high - low, FULL_CONTRAST)),
  }));
}

export function isIn(outer: TimeRange, { start, end }: TimeRange): boolean {
  return (start + end) / 2 >= outer.start && (start + end) / 2 < outer.end;
}

/**
 * For each passage, the best jumps from each of its bar lines into calm, middling and driving music. None is more
 * abrupt than the song is at one of its two ends, or than it usually is.
 */
export function* findJumps(
  bars: readonly Bar[],
  joins: Joins,
  passages: readonly SongPassage[],
  playable: TimeRange,
): Steps<[Seconds, Seconds][][]> {
  const passageOf = bars.map((bar) => passages.findIndex((passage) => isIn(passage, bar)));
  const placeOf = passageOf.map((passage, bar) => bar - passageOf.indexOf(passage));
  const kindOf = (bar: number): number => Math.round(2 * (passages[passageOf[bar]!]?.energy ?? 0.5));
  const own = bars.map((_, line) => (line > 0 ? joins.abruptness(line, line) : 0));
  const boldest = quantile(own, 0.8);
  const jumps = passages.map((): [Seconds, Seconds][] => []);
  for (let from = 1; from < bars.length; from++) {
    const found: { cost: number; to: number }[][] = [[], [], []];
    for (let to = Math.max(0, from - JUMP_BARS[1]); to < Math.min(bars.length, from + JUMP_BARS[1]); to++) {
      const target = passages[passageOf[to]!];
      if (!target || !isIn(playable, bars[to]!) || Math.abs(to - from) < JUMP_BARS[0]) continue;
      // A passage may be entered as boldly as the song itself enters it, or a calm one would have no way out.
      const entrance = placeOf[to] === 0 ? own[to]! : 0;
      if (
        joins.abruptness(from, to) > Math.max(1, entrance, Math.min(boldest, Math.max(own[from]!, own[to]!)))
      )
        continue;
      // Phrases come in twos and fours, and a jump should not put them out of step.
      const shift = Math.abs(placeOf[from]! - placeOf[to]!);
      const cost = joins.mismatch(from, to) + (shift % 2 ? 0.5 : shift % 4 ? 0.15 : 0);
      const kind = kindOf(to);
      const isWayOut = kind !== kindOf(from - 1) && placeOf[from]! % 4 === 0 && placeOf[to]! % 4 === 0;
      if (cost < (isWayOut ? WORST_WAY_OUT : WORST_MATCH)) found[kind]!.push({ cost, to });
    }
    const best = found.flatMap((ofKind) => ofKind.sort((a, b) => a.cost - b.cost).slice(0, JUMPS_OF_A_KIND));
    best.forEach(({ to }) => jumps[passageOf[from - 1]!]?.push([bars[from]!.start, bars[to]!.start]));
    yield;
  }
  return jumps;
}
