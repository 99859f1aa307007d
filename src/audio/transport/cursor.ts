import type { Count } from '../../core/bus/port.js';
import type { Seconds } from '../../core/math.js';
import {
  type Bar,
  type Beats,
  type Entry,
  EPSILON,
  type Harmony,
  type StepEvent,
  type Timing,
} from './types.js';

export const STEPS_PER_BEAT = 4;

/** 4/4 at the bus's tempo. */
export const BUILT_IN_TIMING: Timing = {
  barAt(beat) {
    const index = Math.floor(beat / 4);
    return { index, start: index * 4, beats: 4 };
  },
  tempoAt: (_, busBpm) => busBpm,
};

/** A place in the music: a beat of an entry, its time, and what the bus counts there. */
export class Cursor {
  readonly entry: Entry;
  readonly beat: Beats;
  readonly time: Seconds;
  readonly bar: Bar;
  /** The whole counts at the start of that bar. */
  readonly downbeat: Count;

  /** The counts move on from `count` by as little as will put whole numbers on beats and downbeats. */
  constructor(entry: Entry, beat: Beats, time: Seconds, count: Count) {
    this.entry = entry;
    this.beat = beat;
    this.time = time;
    this.bar = (entry.timing ?? BUILT_IN_TIMING).barAt(beat + EPSILON);
    // A count that was kept on game time may be a hair ahead. Adding 0 turns -0 into 0.
    this.downbeat = {
      bar: Math.ceil(count.bar - this.beatInBar / this.bar.beats - 0.001) + 0,
      beat: Math.ceil(count.beat - this.beatInBar - 0.01) + 0,
    };
  }

  get beatInBar(): Beats {
    return Math.max(0, this.beat - this.bar.start);
  }

  /** The place in the bar of the step that this falls in. */
  get step(): number {
    return Math.floor(this.beatInBar * STEPS_PER_BEAT + EPSILON);
  }

  /** Where that step ends. The last step of a bar may be short. */
  get stepEnd(): Beats {
    return this.bar.start + Math.min((this.step + 1) / STEPS_PER_BEAT, this.bar.beats);
  }

  tempo(busBpm: number): number {
    return (this.entry.timing ?? BUILT_IN_TIMING).tempoAt(this.beat, busBpm);
  }

  /** The counts at a beat of this bar. */
  countAt(beat: Beats): Count {
    const inBar = Math.max(0, beat - this.bar.start);
    return { bar: this.downbeat.bar + inBar / this.bar.beats, beat: this.downbeat.beat + inBar };
  }

  /** Moves within this bar, or to its end, at one tempo. */
  moveTo(beat: Beats, bpm: number): Cursor {
    return new Cursor(this.entry, beat, this.time + ((beat - this.beat) * 60) / bpm, this.countAt(beat));
  }

  /** Describes the step that begins here. */
  toEvent(duration: Seconds, bpm: number, harmony: Harmony | null): StepEvent {
    const { time, step, downbeat, bar, entry } = this;
    const counts = { bar: downbeat.bar, beat: downbeat.beat + Math.floor(step / STEPS_PER_BEAT), step };
    return Object.freeze({
      time,
      duration,
      bpm,
      ...counts,
      beatsPerBar: bar.beats,
      section: entry.section,
      harmony,
    });
  }

  /** The same moment, as the start of the next bar. */
  skipToNextBar(): Cursor {
    return new Cursor(this.entry, this.bar.start + this.bar.beats, this.time, this.countAt(this.beat));
  }

  /** The same moment, as the start of another entry. */
  enter(entry: Entry): Cursor {
    return new Cursor(entry, entry.beat, this.time, this.countAt(this.beat));
  }
}

/** The first step from `cursor` on that passes the test, if the bus's tempo and the entry stay as they are. */
export function findStep(cursor: Cursor, busBpm: number, test: (cursor: Cursor) => boolean): Cursor {
  while (!test(cursor)) cursor = cursor.moveTo(cursor.stepEnd, cursor.tempo(busBpm));
  return cursor;
}

/** When a later beat sounds, on the same terms. */
export function forecastTime(cursor: Cursor, busBpm: number, beat: Beats): Seconds {
  const last = findStep(cursor, busBpm, ({ stepEnd }) => stepEnd > beat - EPSILON);
  return last.time + ((beat - last.beat) * 60) / last.tempo(busBpm);
}
