import * as v from 'valibot';
import type { TensionBus } from '../../bus/bus.js';
import { portOf } from '../../bus/port.js';
import { expectName } from '../../errors.js';
import { type Phase, phaseOf } from '../../levels.js';
import type { Seconds } from '../../math.js';
import { fields, range } from '../../schema.js';
import { readDecayRate, type SourceOptions, SourceSet } from '../../sources.js';
import { busOption, Follower, type FollowOptions } from '../follower.js';
import { atLeast, countOption, numberOption, listOf, readOptions, readSnapshot, text } from '../options.js';

/** With a `bus`, the tracker's value becomes one of the bus's sources. */
export interface TensionTrackerOptions extends FollowOptions {
  /** The name of that source. Default `tracker`, then `tracker 2` and so on for more on the same bus. */
  name?: string;
  /** How many samples `history` keeps. Default 600. */
  historySize?: number;
  /** The least time between two samples. Default 0.1; 0 samples every update. */
  historyStep?: Seconds;
}

/** A `TensionTracker`'s state as plain JSON. */
export interface TensionTrackerSnapshot {
  version: 1;
  kind: 'TensionTracker';
  time: Seconds;
  sources: { name: string; amount: number; decayRate: number }[];
  history: { time: Seconds; value: number }[];
}

type Sample = Readonly<{ time: Seconds; value: number }>;

const MAX_ITEMS = 100_000;

/** Binds a tracker as a source, under a name that no other tracker has. Returns the function that undoes it. */
function joinBus(bus: TensionBus, wanted: string | undefined, read: () => number): () => void {
  const port = portOf(bus, 'TensionTracker');
  const first = wanted ?? 'tracker';
  for (let count = 1; ; count++) {
    const name = count === 1 ? first : `${first} ${count}`;
    const release = port.claim(`TensionTracker ${name}`);
    if (!release) continue;
    if (wanted !== undefined && count > 1) {
      const message = `Another TensionTracker on this bus is named ${JSON.stringify(wanted)}, so this one is ${JSON.stringify(name)}. Both count until one is disposed.`;
      port.report(message, new Error(message));
    }
    const unbind = bus.bind(name, read);
    return () => {
      unbind();
      release();
    };
  }
}

/** The bus's sum of decaying sources, on its own: for a squad, a faction, or a game with no bus. */
export class TensionTracker {
  readonly #follower: Follower;
  readonly #historySize: number;
  readonly #historyStep: Seconds;
  #sources = new SourceSet();
  #history: Sample[] = [];
  #time: Seconds = 0;

  constructor(options: TensionTrackerOptions = {}) {
    const { bus, name, historySize, historyStep } = readOptions('TensionTracker', options, {
      bus: busOption(),
      name: v.optional(text()),
      historySize: countOption(600, 1, MAX_ITEMS),
      historyStep: numberOption(0.1),
    });
    this.#historySize = historySize;
    this.#historyStep = historyStep;
    this.#follower = new Follower(bus, {
      name: 'TensionTracker',
      step: (seconds) => this.#step(seconds),
      release: bus && joinBus(bus, name, () => this.value),
    });
  }

  /** The sum of the sources, at most 1. */
  get value(): number {
    return this.#sources.total;
  }

  /** The latest samples, oldest first. */
  get history(): { readonly time: Seconds; readonly value: number }[] {
    return this.#history.slice(-this.#historySize);
  }

  /** The phase of `value`. */
  getPhase(): Phase {
    return phaseOf(this.value);
  }

  /** Sets a source to an amount (0..1), from where it decays. */
  addSource(name: string, amount: number, options?: SourceOptions): void {
    const decayRate = readDecayRate(options, 'addSource');
    if (this.#accepts('addSource', name, amount)) this.#sources.set(name, amount, decayRate);
  }

  /** Adds to a decaying source. */
  impulse(name: string, amount: number, options?: SourceOptions): void {
    const decayRate = readDecayRate(options, 'impulse');
    if (this.#accepts('impulse', name, amount)) this.#sources.add(name, amount, decayRate);
  }

  removeSource(name: string): void {
    this.#sources.remove(name);
  }

  /** Lets time pass, and returns the new value. Only for a tracker with no bus. */
  update(seconds: Seconds): number {
    this.#follower.update(seconds);
    return this.value;
  }

  snapshot(): TensionTrackerSnapshot {
    const history = this.history.map((sample) => ({ ...sample }));
    return { version: 1, kind: 'TensionTracker', time: this.#time, sources: this.#sources.list(), history };
  }

  /** Goes back to a snapshot, or its JSON text. A bad one throws and changes nothing. */
  restore(snapshot: TensionTrackerSnapshot | string): void {
    const { time, sources, history } = readSnapshot('TensionTracker', snapshot, {
      time: atLeast(0),
      sources: listOf(fields({ name: v.string(), amount: range(0, 1), decayRate: atLeast(0) }), 0, MAX_ITEMS),
      history: listOf(fields({ time: atLeast(0), value: range(0, 1) }), 0, MAX_ITEMS),
    });
    this.reset();
    this.#time = time;
    this.#history = history.slice(-this.#historySize).map((sample) => Object.freeze(sample));
    for (const { name, amount, decayRate } of sources) this.#sources.set(name, amount, decayRate);
  }

  /** Drops every source and the history. */
  reset(): void {
    this.#sources = new SourceSet();
    this.#history = [];
    this.#time = 0;
  }

  /** Stops, and leaves the bus. */
  dispose(): void {
    this.#follower.dispose();
  }

  #accepts(call: string, name: string, amount: number): boolean {
    expectName(name, `${call}: name`);
    return this.#follower.accepts(amount, `${call}: amount`);
  }

  #step(seconds: Seconds): void {
    const value = this.#sources.decay(seconds);
    const time = (this.#time += seconds);
    if (time - (this.#history.at(-1)?.time ?? -Infinity) < this.#historyStep - 1e-9) return;
    // Trimmed in batches, so that a sample costs the same however long the history is.
    if (this.#history.push(Object.freeze({ time, value })) >= 2 * this.#historySize)
      this.#history = this.history;
  }
}
