import { describe } from '../../errors.js';
import { toLevel, toValue } from '../../levels.js';
import type { Limits } from './limits.js';
import * as outline from './outline-checks.js';
import { isRewardRoom, outlinePlan } from './outline.js';
import { climaxFinder, endOf, reliefGapsOf, type TimeRange, timeRangeOf, spikesOf } from './session.js';
import { brief, clock, clockwork, levelStretches, SLACK, stretchesOf } from './stretches.js';
import type { Hit, Outline, Session } from './types.js';

/** A game may pay out just before it marks the death. */
const SAME_MOMENT = 1;

/** Runs a check of plans on the rooms that a session went through. */
function onRooms(
  check: (subject: Outline, limits: Limits) => Hit[],
  session: Session,
  limits: Limits,
): Hit[] {
  // Until its first room starts, a bus is in a level 1 COMBAT room that the game never asked for.
  const rooms = session.rooms.filter(({ type, level }, index) => index > 0 || type !== 'COMBAT' || level > 1);
  const hits = check(outlinePlan(rooms, {}, limits), limits);
  return hits.map((hit) => ({ ...hit, from: rooms[hit.from]!.time, to: rooms[hit.to]!.end }));
}

export function longFights(session: Session, limits: Limits): Hit[] {
  return onRooms(outline.longFights, session, limits);
}

export function weakClimaxes(session: Session, limits: Limits): Hit[] {
  return onRooms(outline.weakClimaxes, session, limits);
}

export function flat({ times, values }: Session, { flatRange, flatTime, stuckValue }: Limits): Hit[] {
  const isLong = (first: number, last: number): boolean => times[last]! - times[first]! >= flatTime;
  return levelStretches(values, () => flatRange, isLong).flatMap(([first, last]) => {
    const [from, to, value] = [times[first]!, times[last]!, values[(first + last) >> 1]!];
    const message = `Tension stays near level ${brief(toLevel(value))} for ${clock(to - from)}.`;
    return value < stuckValue ? { from, to, message } : [];
  });
}

export function unrelievedPeaks(session: Session, limits: Limits): Hit[] {
  const { times, values } = session;
  const hits: Hit[] = [];
  let valley = 0;
  for (const [first, last] of spikesOf(session, limits)) {
    // A later spike on the same high ground belongs to the same finding.
    if (first < valley) continue;
    valley = last;
    while (valley < values.length - 1 && values[valley]! >= limits.valleyValue) valley++;
    const wait = times[valley]! - times[last]!;
    const message = `No valley comes for ${clock(wait)} after this peak.`;
    if (wait > limits.valleyTime) hits.push({ from: times[first]!, to: times[valley]!, message });
  }
  return hits;
}

export function noClimax(session: Session, { peakValue }: Limits): Hit[] {
  if (session.values.some((value) => value >= peakValue - SLACK)) return [];
  const highest = session.values.reduce((most, value) => Math.max(most, value), 0);
  const message = `There is no climax: tension never passes level ${brief(toLevel(highest))}.`;
  return [
    {
      from: 0,
      to: endOf(session),
      message,
      remedy: 'Build to a boss or a climax: a run is remembered by its peak.',
    },
  ];
}

export function cliffs(session: Session, { cliffRise, cliffTime }: Limits): Hit[] {
  const { times, values } = session;
  const isClimax = climaxFinder(session);
  const least = toValue(1 + cliffRise) - SLACK;
  const hits: Hit[] = [];
  // The climb from 0 as a session opens is no jump: nothing came before it.
  let judged = times.findIndex((time) => time > 0);
  for (let top = judged + 1; top < values.length; top++) {
    if (values[top]! < least || values[top]! <= values[top - 1]!) continue;
    let foot = top;
    for (let at = top - 1; at >= judged && times[top]! - times[at]! <= cliffTime; at--) {
      if (values[at]! < values[foot]!) foot = at;
    }
    const [low, high] = [toLevel(values[foot]!), toLevel(values[top]!)];
    if (high - low < cliffRise - SLACK) continue;
    judged = top;
    const span = { from: times[foot]!, to: times[top]! };
    const message = `Tension jumps ${cliffRise} levels or more from level ${brief(low)}, with no boss or climax.`;
    if (!isClimax(span)) hits.push({ ...span, message });
  }
  return hits;
}

/** A victory's last boss, or its moment. With no ending marked, a boss room in which the session ends. */
function finaleOf({ rooms }: Session, victory: number | undefined, reach: number): TimeRange | undefined {
  const boss =
    victory === undefined
      ? rooms.at(-1)
      : rooms.findLast(({ type, time }) => type === 'BOSS' && time <= victory);
  if (boss?.type === 'BOSS' && boss.end >= (victory ?? 0) - reach)
    return { from: boss.time, to: victory ?? boss.end };
  return victory === undefined ? undefined : { from: victory, to: victory };
}

export function unrewardedEnding(session: Session, { rewardTime }: Limits): Hit[] {
  const { marks, rooms } = session;
  const paid = marks.filter(({ kind }) => kind === 'reward').map(({ time }) => ({ from: time, to: time }));
  const ending = marks.findLast(({ kind }) => kind === 'death' || kind === 'victory');
  if (ending?.kind === 'death') {
    const { time } = ending;
    const playedOn = rooms.at(-1)!.time >= time && endOf(session) - time > rewardTime;
    if (playedOn || paid.some(({ to }) => to >= time - SAME_MOMENT)) return [];
    const remedy = "Give a consolation and a hint after a defeat, and note it with mark('reward').";
    return [
      { from: time, to: endOf(session), message: 'The run ends in a defeat that gives nothing.', remedy },
    ];
  }
  if (!ending && marks.some(({ kind }) => kind === 'quit')) return [];
  const finale = finaleOf(session, ending?.time, rewardTime);
  if (!finale) return [];
  const visited = rooms
    .filter(({ type }) => isRewardRoom(type))
    .map(({ time, end }) => ({ from: time, to: end }));
  // As in a sheet, a relief row stands for a reward.
  const rows = marks.filter(({ kind }) => kind === 'row');
  const reliefs = rows.flatMap(({ time, label }, at) =>
    label === 'relief' ? { from: time, to: rows[at + 1]?.time ?? endOf(session) } : [],
  );
  const isNear = ({ from, to }: TimeRange): boolean =>
    to >= finale.from - rewardTime && from <= finale.to + rewardTime;
  return [...paid, ...visited, ...reliefs].some(isNear)
    ? []
    : [{ ...finale, message: 'No reward comes just before or after the finale.' }];
}

export function fatigue(session: Session, limits: Limits): Hit[] {
  const limit = limits.maxReliefGap;
  return reliefGapsOf(session, limits)
    .filter(({ from, to }) => to - from > limit)
    .map((gap) => ({
      ...gap,
      message: `${clock(gap.to - gap.from)} pass without relief, and the limit is ${clock(limit)}.`,
    }));
}

export function mismatch(session: Session, { mismatchStress, mismatchTime, valleyValue }: Limits): Hit[] {
  const { holds, stresses } = session;
  return stretchesOf(
    holds.length,
    (index) => holds[index]! < valleyValue && stresses[index]! >= mismatchStress,
  )
    .map((stretch) => timeRangeOf(session, stretch))
    .filter(({ from, to }) => to - from >= mismatchTime)
    .map((span) => ({
      ...span,
      message: `An override or a room's ceiling keeps music and light calm through ${clock(span.to - span.from)} of high stress.`,
    }));
}

export function repeatedRows(session: Session): Hit[] {
  const rows = session.marks.filter(({ kind }) => kind === 'row');
  return outline.repeatsOf(rows.map(({ label }) => label)).map(([first, last]) => ({
    from: rows[first]!.time,
    to: rows[last + 1]?.time ?? endOf(session),
    message: `${last - first + 1} rows of the type ${describe(rows[first]!.label)} follow one another.`,
  }));
}

export function fewSources(session: Session, { minSources }: Limits): Hit[] {
  const { sourceNames } = session;
  if (sourceNames.length >= minSources) return [];
  const names =
    sourceNames.length > 0 ? `only ${sourceNames.slice(0, 5).map(describe).join(' and ')}` : 'no source';
  return [
    {
      from: 0,
      to: endOf(session),
      message: `The bus is fed by ${names}, and needs ${minSources} sources or more.`,
    },
  ];
}

export function fixedPeriod(session: Session, limits: Limits): Hit[] {
  const starts = spikesOf(session, limits).map(([first]) => session.times[first]!);
  return clockwork(starts, limits.periodCount, limits.periodTolerance).map(([first, last]) => {
    const [from, to] = [starts[first]!, starts[last]!];
    return {
      from,
      to,
      message: `${last - first + 1} spikes come ${clock((to - from) / (last - first))} apart.`,
    };
  });
}

export function stuckHigh(session: Session, { stuckValue, stuckTime, stuckClimaxTime }: Limits): Hit[] {
  const { values } = session;
  const isClimax = climaxFinder(session);
  return stretchesOf(values.length, (index) => values[index]! >= stuckValue)
    .map((stretch) => timeRangeOf(session, stretch))
    .filter((span) => span.to - span.from > (isClimax(span) ? stuckClimaxTime : stuckTime))
    .map((span) => ({ ...span, message: `Tension sits at its maximum for ${clock(span.to - span.from)}.` }));
}
