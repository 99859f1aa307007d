import * as v from 'valibot';
import { expectThat } from '../../errors.js';
import { clamp, type Seconds } from '../../math.js';
import { fields, range } from '../../schema.js';
import { busOption, Follower, type FollowOptions } from '../follower.js';
import {
  atLeast,
  countOption,
  numberOption,
  group,
  listOf,
  readOptions,
  readSnapshot,
  text,
} from '../options.js';
import { type Moment, PeakFinder } from './peak-finder.js';

/** With a `bus`, the manager records every frame's value. */
export interface PeakEndOptions extends FollowOptions {
  /** How many peaks a summary has at most. Default 3. */
  peaks?: number;
  /** The least time between two peaks. Default 10. */
  separation?: Seconds;
  /** How far the value must dip between two peaks. Default 0.1. */
  minProminence?: number;
  /** A victory's multiplier is 1 plus this times the highest intensity. Default 0.3. */
  victoryBonus?: number;
  /** A defeat's consolation is this times (1 + the highest intensity), rounded up. Default 10. */
  consolation?: number;
  /** The ending value from which a defeat gets the `overwhelmed` hint. Default 0.8. */
  overwhelmedAt?: number;
  /** The ending value below which it gets the `surprised` hint. Default 0.55. In between it is `wornDown`. */
  surprisedBelow?: number;
  /** The game's own words for those hints. */
  hints?: { overwhelmed?: string; wornDown?: string; surprised?: string };
}

/** What to show when a run ends. */
export interface RunSummary<Context = unknown> {
  outcome: 'victory' | 'defeat';
  duration: Seconds;
  /** The most prominent, well separated peaks, highest first. */
  peaks: Moment<Context>[];
  /** The last moment that was recorded. */
  end: Moment<Context>;
  /** A defeat has a multiplier of 1, and always a consolation and a hint. */
  rewards: { multiplier: number; consolation?: number; hint?: string };
}

/** A `PeakEndManager`'s state as plain JSON. */
export interface PeakEndSnapshot {
  version: 1;
  kind: 'PeakEndManager';
  time: Seconds;
  /** What `setContext` was given. */
  context: unknown;
  end: Moment;
  low: number;
  summits: (Moment & { valley: number })[];
}

type Settings = Required<Omit<PeakEndOptions, 'bus' | 'hints'>> & {
  hints: Required<NonNullable<PeakEndOptions['hints']>>;
};

const HINTS = {
  overwhelmed: 'It was too much at once. Give ground and take them one at a time.',
  wornDown: 'Small hits added up. Use the quiet moments to recover.',
  surprised: 'That came out of a calm moment. Watch for the warning signs.',
};

const MAX_PEAKS = 50;
/** Summits are kept at this many times the peaks asked for, as a later one can change their ranks. */
const SPARE = 16;
const MAX_CONTEXT_LENGTH = 10_000;
const CONTEXT = `plain JSON of at most ${MAX_CONTEXT_LENGTH} characters`;

/** Undefined for what a snapshot could not hold. */
function copyContext(context: unknown): unknown {
  if (context === undefined) return null;
  if (typeof context === 'string') return context.length <= MAX_CONTEXT_LENGTH ? context : undefined;
  try {
    const json = JSON.stringify(context);
    return json.length <= MAX_CONTEXT_LENGTH ? JSON.parse(json) : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps what a run is remembered by, its peaks and its end, and turns them into a summary with rewards. */
export class PeakEndManager<Context = unknown> {
  readonly #settings: Settings;
  readonly #follower: Follower;
  readonly #finder: PeakFinder;
  #time: Seconds = 0;
  #context: unknown = null;
  #end: Moment = { time: 0, intensity: 0, context: null };

  constructor(options: PeakEndOptions = {}) {
    const { bus, ...settings } = readOptions('PeakEndManager', options, {
      bus: busOption(),
      peaks: countOption(3, 1, MAX_PEAKS),
      separation: numberOption(10),
      minProminence: numberOption(0.1, 0.001, 1),
      victoryBonus: numberOption(0.3),
      consolation: numberOption(10, 1, 1e15),
      overwhelmedAt: numberOption(0.8, 0, 1),
      surprisedBelow: numberOption(0.55, 0, 1),
      hints: group({
        overwhelmed: v.optional(text(1000), HINTS.overwhelmed),
        wornDown: v.optional(text(1000), HINTS.wornDown),
        surprised: v.optional(text(1000), HINTS.surprised),
      }),
    });
    this.#settings = settings;
    this.#finder = new PeakFinder(settings.peaks * SPARE, settings.minProminence);
    this.#follower = new Follower(bus, {
      name: 'PeakEndManager',
      step: (seconds, frame) => {
        this.#time += seconds;
        if (frame) this.#record(frame.value, this.#context ?? frame.room.type);
      },
    });
  }

  /** Notes a value (0..1) at the current game time. `context` is any plain JSON that says what was going on. */
  record(value: number, context?: Context): void {
    if (this.#follower.disposed || !this.#follower.accepts(value, 'record: value')) return;
    this.#record(clamp(value), context ?? this.#context);
  }

  /** The context of all that is recorded from now on. With null, a bus's frames get their room's type. */
  setContext(context: Context | null): void {
    this.#context = context;
  }

  /** Lets game time pass. Only for a manager with no bus. */
  update(seconds: Seconds): void {
    this.#follower.update(seconds);
  }

  /** Sums up the run so far, and changes nothing. */
  generateSummary(outcome: 'victory' | 'defeat'): RunSummary<Context> {
    const known = outcome === 'victory' || outcome === 'defeat';
    expectThat(known, 'generateSummary: outcome', 'victory or defeat', outcome);
    const { victoryBonus, consolation, overwhelmedAt, surprisedBelow, hints } = this.#settings;
    const peaks = this.#finder.best(this.#settings.peaks).map((peak) => this.#copy(peak));
    const end = this.#copy(this.#end);
    const highest = peaks[0]?.intensity ?? 0;
    const summary = { outcome, duration: this.#time, peaks, end };
    if (outcome === 'victory') return { ...summary, rewards: { multiplier: 1 + victoryBonus * highest } };
    const calmer = end.intensity < surprisedBelow ? hints.surprised : hints.wornDown;
    const hint = end.intensity >= overwhelmedAt ? hints.overwhelmed : calmer;
    const amount = Math.ceil(consolation * (1 + highest) - 1e-9);
    return { ...summary, rewards: { multiplier: 1, consolation: amount, hint } };
  }

  snapshot(): PeakEndSnapshot {
    return {
      version: 1,
      kind: 'PeakEndManager',
      time: this.#time,
      context: this.#keep(this.#context),
      end: this.#copy(this.#end),
      low: this.#finder.low,
      summits: this.#finder.summits.map((summit) => ({ ...this.#copy(summit), valley: summit.valley })),
    };
  }

  /** Goes back to a snapshot, or its JSON text. A bad one throws and changes nothing. */
  restore(snapshot: PeakEndSnapshot | string): void {
    const context = v.pipe(
      v.unknown(),
      v.check((given) => copyContext(given) !== undefined, CONTEXT),
      v.transform(copyContext),
    );
    const moment = { time: atLeast(0), intensity: range(0, 1), context };
    const saved = readSnapshot('PeakEndManager', snapshot, {
      time: atLeast(0),
      context,
      end: fields(moment),
      low: range(0, 1),
      summits: listOf(fields({ ...moment, valley: range(0, 1) }), 0, MAX_PEAKS * SPARE),
    });
    this.#load(saved);
  }

  /** Starts a new run. */
  reset(): void {
    this.#load({
      time: 0,
      context: null,
      end: { time: 0, intensity: 0, context: null },
      low: 0,
      summits: [],
    });
  }

  /** Stops recording, and leaves the bus. The summary can still be had. */
  dispose(): void {
    this.#follower.dispose();
  }

  #load({ time, context, end, low, summits }: Omit<PeakEndSnapshot, 'version' | 'kind'>): void {
    this.#time = time;
    this.#context = context;
    this.#end = end;
    Object.assign(this.#finder, { low, summits, latest: end.intensity });
  }

  #record(value: number, context: unknown): void {
    const time = this.#time;
    // With a clock that never moves, only the dips between peaks can keep them apart.
    const summit = this.#finder.add(time, value, time > 0 ? this.#settings.separation : 0);
    if (summit) summit.context = this.#keep(context);
    this.#end = { time, intensity: value, context };
  }

  #keep(context: unknown): unknown {
    const copy = copyContext(context);
    if (copy === undefined) this.#follower.reject('record: context', CONTEXT, context);
    return copy ?? null;
  }

  #copy({ time, intensity, context }: Moment): Moment<Context> {
    return { time, intensity, context: this.#keep(context) as Context | null };
  }
}
