import type { TensionBus } from '../bus/bus.js';
import type { Explanation } from '../bus/types.js';
import { expectNumber, expectOptions } from '../errors.js';
import { clamp, type Seconds } from '../math.js';
import { parseProfile, type ProfileInput } from '../profile/index.js';
import { parseRecording } from './file.js';
import { Playhead, type Position } from './playhead.js';
import type { MarkKind } from './recorder.js';
import type { Recording } from './schema.js';
import { buildTimeline, stepsBy, type Timeline } from './timeline.js';

/** The options of a `Replay`. */
export interface ReplayOptions {
  /** Runs the same inputs under this profile, in place of the recorded one. */
  profile?: ProfileInput;
}

/** Something that the game noted while recording. */
export interface Mark {
  time: Seconds;
  kind: MarkKind;
  label?: string;
}

const STEPS_PER_CHECKPOINT = 2000;

export function marksOf({ recording, times }: Timeline): Mark[] {
  return recording.events
    .filter((event) => event.type === 'mark')
    .map(({ step, kind, label }) => ({ time: times[step]!, kind, ...(label !== undefined && { label }) }));
}

/** Plays a recording through a bus of its own, to which sound and light attach as to any other. */
export class Replay {
  readonly bus: TensionBus;
  readonly duration: Seconds;
  readonly marks: readonly Mark[];
  readonly #timeline: Timeline;
  readonly #playhead: Playhead;
  /** Runs ahead unheard, so that a jump fires none of the cues that it passes. */
  readonly #scout: Playhead;
  readonly #checkpoints: Position[];
  #time: Seconds = 0;

  constructor(recording: Recording, options: ReplayOptions = {}) {
    expectOptions(options, 'Replay', ['profile']);
    const profile = options.profile === undefined ? undefined : parseProfile(options.profile);
    const timeline = (this.#timeline = buildTimeline(parseRecording(recording)));
    this.#playhead = new Playhead(timeline, profile);
    this.#scout = new Playhead(timeline, profile);
    this.#checkpoints = [this.#scout.position];
    this.bus = this.#playhead.bus;
    this.duration = timeline.times.at(-1)!;
    this.marks = marksOf(timeline);
  }

  /** The time since the start of the recording. */
  get time(): Seconds {
    return this.#time;
  }

  /** Plays every recorded frame in the next `seconds`, with its events. A bad delta counts as 0. */
  advance(seconds: Seconds): void {
    this.#time = Math.min(this.duration, this.#time + (seconds > 0 ? seconds : 0));
    this.#playhead.playTo(stepsBy(this.#timeline, this.#time));
    this.#playhead.playEnding();
  }

  /** Jumps to a time, forward or back, with no cues. */
  seek(time: Seconds): void {
    this.#time = clamp(expectNumber(time, 'seek: time'), 0, this.duration);
    this.#playhead.position = this.#scoutTo(time).position;
    this.bus.update(0);
  }

  /** Why the target was what it was at a time (by default, now). It does not move the replay. */
  explain(time: Seconds = this.#time): Explanation {
    return this.#scoutTo(expectNumber(time, 'explain: time')).bus.explain();
  }

  /** Disposes the replay's bus, and all that is attached to it. */
  dispose(): void {
    this.bus.dispose();
  }

  #scoutTo(time: Seconds): Playhead {
    const scout = this.#scout;
    const checkpoints = this.#checkpoints;
    const step = stepsBy(this.#timeline, time);
    const nearest = checkpoints[Math.floor(step / STEPS_PER_CHECKPOINT)] ?? checkpoints.at(-1)!;
    if (scout.step > step || scout.step < nearest.step) scout.position = nearest;
    while (checkpoints.length * STEPS_PER_CHECKPOINT <= step) {
      scout.playTo(checkpoints.length * STEPS_PER_CHECKPOINT);
      checkpoints.push(scout.position);
    }
    scout.playTo(step);
    return scout;
  }
}
