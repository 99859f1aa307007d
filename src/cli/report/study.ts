import {
  type Finding,
  lintPacing,
  type LintOptions,
  type Mark,
  PeakEndManager,
  type Recording,
  type Seconds,
  traceRecording,
} from '../../core/index.js';
import { curvePath } from '../chart.js';

export interface TimeRange {
  time: Seconds;
  end: Seconds;
  type: string;
}

/** A mark, with the index of the room and of the beat-sheet row in which it fell. */
export interface PlacedMark extends Mark {
  value: number;
  room: number;
  row: number | null;
}

export interface Run {
  file: string;
  duration: Seconds;
  /** The share of the time at each level. */
  timeAtLevel: number[];
  rooms: TimeRange[];
  rows: TimeRange[];
  marks: PlacedMark[];
  peaks: { time: Seconds; intensity: number; room: number }[];
  findings: Finding[];
}

/** A run with its curves already drawn, so that many long recordings fit in memory at once. */
export interface Study {
  run: Run;
  valuePath: string;
  stressPath: string;
}

export interface Tally {
  place: string;
  visits: number;
  seconds: Seconds;
  deaths: number;
  quits: number;
}

export interface Places {
  byRoom: Tally[];
  byRoomType: Tally[];
  byRowType: Tally[];
}

/** The index of the last item that has begun by `time`, or -1. */
function indexAt(items: readonly { time: Seconds }[], time: Seconds): number {
  let low = -1;
  for (let high = items.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (items[middle]!.time <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function studyRun(file: string, recording: Recording, options: LintOptions): Study {
  const { duration, samples, rooms, marks } = traceRecording(recording, { profile: options.profile });
  const rows = marks
    .filter(({ kind }) => kind === 'row')
    .map(({ time, label = 'row' }, i, all) => ({ time, end: all[i + 1]?.time ?? duration, type: label }));

  const peakEnd = new PeakEndManager();
  const timeAtLevel = [0, 0, 0, 0, 0];
  samples.forEach(({ time, value, level }, i) => {
    const seconds = time - (samples[i - 1]?.time ?? 0);
    peakEnd.update(seconds);
    peakEnd.record(value);
    timeAtLevel[level - 1]! += seconds / (duration || 1);
  });

  const place = (mark: Mark): PlacedMark => {
    // A game often restarts in the frame of a death, which belongs to the room before.
    const time = mark.kind === 'death' || mark.kind === 'quit' ? Math.max(0, mark.time - 1e-7) : mark.time;
    const row = indexAt(rows, time);
    return {
      ...mark,
      value: samples[indexAt(samples, time)]!.value,
      room: indexAt(rooms, time),
      row: row < 0 ? null : row,
    };
  };
  const path = (key: 'value' | 'stress'): string =>
    curvePath(samples.map((sample) => [sample.time / (duration || 1), sample[key]]));
  return {
    run: {
      file,
      duration,
      timeAtLevel,
      rooms,
      rows,
      marks: marks.filter(({ kind }) => kind !== 'row').map(place),
      peaks: peakEnd
        .generateSummary('victory')
        .peaks.map(({ time, intensity }) => ({ time, intensity, room: indexAt(rooms, time) })),
      findings: lintPacing(recording, options),
    },
    valuePath: path('value'),
    stressPath: path('stress'),
  };
}

function tally(
  runs: readonly Run[],
  kind: 'room' | 'row',
  nameOf: (span: TimeRange, index: number) => string,
): Tally[] {
  const tallies = new Map<string, Tally & { order: number }>();
  for (const run of runs) {
    const visited = run[`${kind}s`].map((span, order) => {
      const place = nameOf(span, order);
      const entry = tallies.get(place) ?? { place, visits: 0, seconds: 0, deaths: 0, quits: 0, order };
      tallies.set(place, entry);
      entry.visits++;
      entry.seconds += span.end - span.time;
      return entry;
    });
    for (const mark of run.marks) {
      const entry = visited[mark[kind] ?? -1];
      if (entry && mark.kind === 'death') entry.deaths++;
      if (entry && mark.kind === 'quit') entry.quits++;
    }
  }
  return [...tallies.values()].sort((a, b) => a.order - b.order).map(({ order: _order, ...entry }) => entry);
}

/** Deaths and quits of all runs, against the places in which they happened. */
export function tallyPlaces(runs: readonly Run[]): Places {
  return {
    byRoom: tally(runs, 'room', ({ type }, index) => `${index} ${type}`),
    byRoomType: tally(runs, 'room', ({ type }) => type),
    byRowType: tally(runs, 'row', ({ type }) => type),
  };
}
