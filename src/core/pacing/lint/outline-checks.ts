import type { Seconds } from '../../math.js';
import type { Limits } from './limits.js';
import { brief, clock, clockwork, levelStretches, SLACK, type Stretch, stretchesOf } from './stretches.js';
import type { Hit, Outline, Segment } from './types.js';

const CLIMAX = { room: 'boss', row: 'climax' };

/** When each segment starts, and one more entry for the end. */
function startTimes(segments: readonly Segment[]): Seconds[] {
  const times = [0];
  for (const { length } of segments) times.push(times.at(-1)! + length);
  return times;
}

function where(segments: readonly Segment[], test: (segment: Segment) => boolean): Stretch[] {
  return stretchesOf(segments.length, (index) => test(segments[index]!));
}

function peaksOf(segments: readonly Segment[], { peakValue }: Limits): Stretch[] {
  return where(segments, ({ isClimax, value }) => isClimax || value >= peakValue - SLACK);
}

export function flat(
  { kind, segments }: Outline,
  { flatRange, flatCount, flatTime, stuckValue }: Limits,
): Hit[] {
  const times = startTimes(segments);
  // A room's length is only a guess, and a long time at the top is for `stuck-high` to judge.
  const isLong = (from: number, to: number): boolean =>
    to - from + 1 >= flatCount ||
    (kind === 'row' && segments[to]!.value < stuckValue && times[to + 1]! - times[from]! >= flatTime);
  return levelStretches(
    segments.map(({ value }) => value),
    () => flatRange - SLACK,
    isLong,
  ).map(([from, to]) => {
    const extent = kind === 'room' ? `${to - from + 1} rooms` : clock(times[to + 1]! - times[from]!);
    return { from, to, message: `Tension stays near level ${brief(segments[from]!.level)} for ${extent}.` };
  });
}

export function longFights({ segments }: Outline, { maxFights }: Limits): Hit[] {
  return where(segments, ({ isFight }) => isFight)
    .filter(([from, to]) => to - from + 1 > maxFights)
    .map(([from, to]) => ({
      from,
      to,
      message: `${to - from + 1} fights come in a row, and the limit is ${maxFights}.`,
    }));
}

export function unrelievedPeaks({ kind, segments }: Outline, limits: Limits): Hit[] {
  const { valleyCount, valleyValue } = limits;
  const isValley = ({ isRelief, isClimax, value }: Segment): boolean =>
    isRelief || (!isClimax && value < valleyValue);
  return peaksOf(segments, limits).flatMap(([from, last], index, peaks) => {
    const after = segments.slice(last + 1, last + 1 + valleyCount);
    const isFinale = index === peaks.length - 1 && after.length < valleyCount;
    if (isFinale || after.some(isValley)) return [];
    return {
      from,
      to: last + after.length,
      message: `No valley comes within ${valleyCount} ${kind}s of this peak.`,
    };
  });
}

export function weakClimaxes({ kind, segments }: Outline, { bossRise }: Limits): Hit[] {
  return segments.flatMap(({ isClimax, level }, index) => {
    const before = segments[index - 1];
    if (!isClimax || !before || before.isClimax || level - before.level >= bossRise - SLACK) return [];
    const levels = `is at level ${brief(level)} and the ${kind} before it at ${brief(before.level)}`;
    return {
      from: index,
      to: index,
      message: `The ${CLIMAX[kind]} ${levels}, less than ${bossRise} levels apart.`,
    };
  });
}

export function noClimax({ kind, segments }: Outline, { stuckValue }: Limits): Hit[] {
  if (segments.some(({ isClimax, value }) => isClimax || value >= stuckValue)) return [];
  const remedy = `Add a ${CLIMAX[kind]} near the end: a run is remembered by its peak.`;
  return [
    {
      from: 0,
      to: segments.length - 1,
      message: `There is no ${CLIMAX[kind]}, and nothing reaches level 5.`,
      remedy,
    },
  ];
}

export function cliffs({ kind, segments }: Outline, { cliffRise }: Limits): Hit[] {
  return segments.flatMap(({ isClimax, level }, index) => {
    const before = segments[index - 1];
    if (isClimax || !before || level - before.level < cliffRise - SLACK) return [];
    const message = `Tension jumps from level ${brief(before.level)} to ${brief(level)} with no ${CLIMAX[kind]}.`;
    return { from: index, to: index, message };
  });
}

export function unrewardedFinale({ kind, segments }: Outline): Hit[] {
  // A start and a finale leave no place for a reward.
  if (segments.length < 3) return [];
  const climax = segments.findLastIndex(({ isClimax }) => isClimax);
  const to = climax < 0 ? segments.length - 1 : climax;
  let from = to;
  while (climax >= 0 && segments[from - 1]?.isClimax) from--;
  // A boss is followed by a REST and only then by its SHOP.
  const after = segments[to + 1]?.type === 'REST' ? to + 2 : to + 1;
  if ([from - 1, to, after].some((index) => segments[index]?.isReward)) return [];
  const reward = kind === 'room' ? 'TREASURE or SHOP room' : 'relief row';
  const remedy = `Put a ${reward} just before or after the finale.`;
  return [{ from, to, message: `No ${reward} stands next to the finale.`, remedy }];
}

export function fatigue({ segments }: Outline, { maxReliefGap }: Limits): Hit[] {
  const times = startTimes(segments);
  return where(segments, ({ isRelief }) => !isRelief).flatMap(([from, to]) => {
    const gap = times[to + 1]! - times[from]!;
    const message = `About ${clock(gap)} pass without relief, and the limit is ${clock(maxReliefGap)}.`;
    return gap > maxReliefGap + SLACK ? { from, to, message } : [];
  });
}

/** The stretches over which a type repeats. */
export function repeatsOf(types: readonly (string | undefined)[]): Stretch[] {
  const same = stretchesOf(
    types.length,
    (index) => types[index] !== undefined && types[index] === types[index - 1],
  );
  return same.map(([second, last]) => [second - 1, last]);
}

export function repeatedRows({ kind, segments }: Outline): Hit[] {
  if (kind !== 'row') return [];
  return repeatsOf(segments.map(({ type }) => type)).map(([from, to]) => ({
    from,
    to,
    message: `${to - from + 1} ${segments[from]!.type} rows follow one another.`,
  }));
}

export function fixedPeriod({ kind, segments }: Outline, limits: Limits): Hit[] {
  const times = startTimes(segments);
  const peaks = peaksOf(segments, limits).map(([first]) => first);
  // Players count rooms exactly, and feel time roughly.
  const starts = kind === 'room' ? peaks : peaks.map((index) => times[index]!);
  return clockwork(starts, limits.periodCount, kind === 'room' ? 0 : limits.periodTolerance).map(
    ([first, last]) => {
      const gap = (starts[last]! - starts[first]!) / (last - first);
      const message = `${last - first + 1} spikes come ${kind === 'room' ? `${gap} rooms` : clock(gap)} apart.`;
      return { from: peaks[first]!, to: peaks[last]!, message };
    },
  );
}

export function stuckHigh({ segments }: Outline, { stuckValue, stuckTime, stuckClimaxTime }: Limits): Hit[] {
  return where(segments, ({ value }) => value >= stuckValue).flatMap(([from, to]) => {
    const top = segments.slice(from, to + 1);
    const time = top.reduce((sum, { length }) => sum + length, 0);
    const limit = top.some(({ isClimax }) => isClimax) ? stuckClimaxTime : stuckTime;
    return time > limit ? { from, to, message: `Tension sits at its maximum for about ${clock(time)}.` } : [];
  });
}
