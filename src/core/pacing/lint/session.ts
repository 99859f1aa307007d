import type { Seconds } from '../../math.js';
import type { Trace } from '../../recording/trace.js';
import { isFight } from '../plan/rooms.js';
import type { Limits } from './limits.js';
import { SLACK, type Stretch, stretchesOf } from './stretches.js';
import type { Session } from './types.js';

export type TimeRange = { from: Seconds; to: Seconds };

/** A spike ends this far below the peak value, so that one ragged crest is one spike. */
const SPIKE_RELEASE = 0.1;

export function sessionOf({ samples, rooms, marks, sourceNames }: Trace): Session {
  return {
    times: samples.map(({ time }) => time),
    values: samples.map(({ value }) => value),
    stresses: samples.map(({ stress }) => stress),
    holds: samples.map(({ override, ceiling }) => override ?? ceiling),
    rooms,
    marks,
    sourceNames,
  };
}

export function endOf({ times }: Session): Seconds {
  return times.at(-1)!;
}

/** A stretch of samples lasts until the sample that ends it. */
export function timeRangeOf({ times }: Session, [first, last]: Stretch): TimeRange {
  return { from: times[first]!, to: times[last + 1] ?? times[last]! };
}

/** The samples of each spike. */
export function spikesOf({ values }: Session, { peakValue }: Limits): Stretch[] {
  const spikes: Stretch[] = [];
  for (let index = 0; index < values.length; index++) {
    if (values[index]! < peakValue - SLACK) continue;
    const first = index;
    while (index + 1 < values.length && values[index + 1]! >= peakValue - SPIKE_RELEASE) index++;
    spikes.push([first, index]);
  }
  return spikes;
}

/** The times between one relief and the next. Relief is a calm that lasts, and is easier to reach outside a fight. */
export function reliefGapsOf(
  session: Session,
  { reliefValue, valleyValue, reliefTime }: Limits,
): TimeRange[] {
  const { times, values, rooms } = session;
  const ceilings = rooms.map(({ type }) =>
    isFight(type) ? reliefValue : Math.max(reliefValue, valleyValue),
  );
  let room = 0;
  const calms = stretchesOf(times.length, (index) => {
    while (room + 1 < rooms.length && rooms[room + 1]!.time < times[index]!) room++;
    return values[index]! < ceilings[room]!;
  });
  const gaps: TimeRange[] = [];
  let from = times[0]!;
  for (const calm of calms) {
    const span = timeRangeOf(session, calm);
    if (span.to - span.from < reliefTime) continue;
    if (span.from > from) gaps.push({ from, to: span.from });
    from = span.to;
  }
  return endOf(session) > from ? [...gaps, { from, to: endOf(session) }] : gaps;
}

/** Answers whether a span touches a boss room or a climax row. Spans must be asked for in order of time. */
export function climaxFinder(session: Session): (span: TimeRange) => boolean {
  const rows = session.marks.filter(({ kind }) => kind === 'row');
  const climaxes = [
    ...session.rooms.filter(({ type }) => type === 'BOSS').map(({ time, end }) => ({ from: time, to: end })),
    ...rows.flatMap(({ time, label }, at) =>
      label === 'climax' ? { from: time, to: rows[at + 1]?.time ?? endOf(session) } : [],
    ),
  ].sort((a, b) => a.from - b.from);
  let next = 0;
  return ({ from, to }) => {
    while (next < climaxes.length && climaxes[next]!.to < from) next++;
    return next < climaxes.length && climaxes[next]!.from <= to;
  };
}
