import type { Explanation, RoomType } from '../bus/types.js';
import { expectNumber, expectOptions } from '../errors.js';
import type { Seconds } from '../math.js';
import { parseProfile } from '../profile/index.js';
import { parseRecording } from './file.js';
import { Playhead } from './playhead.js';
import { type Mark, marksOf, type ReplayOptions } from './replay.js';
import type { Recording } from './schema.js';
import { buildTimeline, stepsBy } from './timeline.js';

/** The options of `traceRecording`. */
export interface TraceOptions extends ReplayOptions {
  /** The time between samples. Default 0.25; 0 keeps every frame. */
  step?: Seconds;
}

/** One moment of a recording, with the reasons for its target. */
export interface TraceSample extends Explanation {
  time: Seconds;
  value: number;
  level: number;
}

/** A recording laid out for charts and checks. Times count from its start. */
export interface Trace {
  duration: Seconds;
  samples: TraceSample[];
  /** Each room, until the next. `setTension` called on every frame makes one room. */
  rooms: { time: Seconds; end: Seconds; type: RoomType; level: number }[];
  marks: Mark[];
  cues: { time: Seconds; name: string }[];
  /** Every source that was there at any time, in order of appearance. */
  sourceNames: string[];
}

/** Replays a whole recording, and samples what the bus did. */
export function traceRecording(recording: Recording, options: TraceOptions = {}): Trace {
  expectOptions(options, 'traceRecording', ['profile', 'step']);
  const { profile, step = 0.25 } = options;
  expectNumber(step, 'traceRecording: step', 0);
  const timeline = buildTimeline(parseRecording(recording));
  const { times } = timeline;
  const { start, tracks, steps } = timeline.recording;
  const playhead = new Playhead(timeline, profile === undefined ? undefined : parseProfile(profile));
  const { bus } = playhead;
  const duration = times.at(-1)!;
  const trace: Trace = {
    duration,
    samples: [],
    rooms: [],
    marks: marksOf(timeline),
    cues: [],
    sourceNames: [...new Set([...start.sources, ...tracks].flatMap(({ name }) => name ?? []))],
  };

  const enter = (time: Seconds, isNew: boolean): void => {
    const { type, level } = bus.frame.room;
    const previous = trace.rooms.at(-1);
    // A room that is asked for again at once is the same room, at the level that was asked for last.
    if (previous && !isNew) return void (previous.level = level);
    if (previous?.time === time) trace.rooms.pop();
    else if (previous) previous.end = time;
    trace.rooms.push({ time, end: duration, type, level });
  };
  enter(0, true);
  let entered = playhead.state.roomsEntered;
  // A room starts before the update that announces it, so that a mark made on entering falls inside it.
  bus.on('room', () => {
    enter(times[playhead.step - 1]!, playhead.state.roomsEntered > entered);
    entered = playhead.state.roomsEntered;
  });
  bus.on('cue', (name) => trace.cues.push({ time: times[playhead.step]!, name }));

  for (;;) {
    const time = times[playhead.step]!;
    trace.samples.push({ time, value: bus.frame.value, level: bus.frame.level, ...bus.explain() });
    if (playhead.step === steps.length) break;
    const due = step > 0 ? stepsBy(timeline, (Math.round(time / step) + 1) * step) : 0;
    playhead.playTo(Math.max(playhead.step + 1, due));
    // A restore changes the room with no `room` event.
    const [{ type, level }, last] = [bus.frame.room, trace.rooms.at(-1)!];
    if (type !== last.type || level !== last.level) enter(times[playhead.step]!, true);
  }
  playhead.playEnding();
  return trace;
}
