import { expectThat } from '../errors.js';
import type { Seconds } from '../math.js';
import type { BusState } from './state.js';
import type { Anticipation, CueOptions, Frame } from './types.js';

/** Musical time as it is heard. Whole beats are beats, and whole bars are downbeats. */
export interface MusicalClock {
  /** Null while nothing is playing: the bus then counts on by itself from where this left off. */
  beat(): number | null;
  bar(): number | null;
  beatsPerBar(): number;
}

export interface PendingLanding {
  readonly anticipation: Anticipation;
  /** The level that was asked for, before any ceiling. */
  readonly doorLevel: number;
  readonly onLand?: (frame: Frame) => void;
  /** In a replay, the `frame.time` at which it landed: Infinity if it never did. */
  readonly landTime?: Seconds;
}

/** Hears the inputs that cannot be read off the state. */
export interface InputTap {
  /** Every input of this update is in the state, and no time has passed yet. */
  update(seconds: Seconds, landing: boolean): void;
  room(level: number, type: string): void;
  cue(name: string, options: CueOptions): void;
  /** A `restore` or `reset` has replaced the state. */
  jump(): void;
  mark(kind: string, label?: string): void;
}

/** What the library's own outputs and tools may do to a bus, beyond its public members. */
export interface BusLink {
  /** Fires `error`, once per cause, or warns on the console when nobody listens. */
  report(cause: string, error: Error): void;
  /** Supplies `bus.beat()` and `bus.bar()`. Returns the function that takes the clock away again. */
  setClock(clock: MusicalClock): () => void;
  /** Outputs call this as they run, with real time, so that a bus that is never updated gets reported. */
  watch(now: Seconds): void;
  /** Calls `dispose` when the bus is disposed. Returns the function that withdraws it. */
  onDispose(dispose: () => void): () => void;
  readonly disposed: boolean;
  /** The time that the latest update let pass. Unlike differences of `frame.time`, it survives a restore. */
  readonly delta: Seconds;
  /** For the recorder and replay. */
  readonly state: BusState;
  /** Returns the function that takes the tap away again. */
  tap(tap: InputTap): () => void;
  /** Leaves a mark in every recording that is being made of this bus. */
  mark(kind: string, label?: string): void;
  /** For replay and simulation: no more reports of wiring mistakes. */
  excuseMisuse(): void;
  pending: PendingLanding | null;
  /** Whether the pending anticipation lands in this update. Replay puts the recorded answer in the clock's place. */
  landsNow: () => boolean;
}

export const links: WeakMap<object, BusLink> = /* @__PURE__ */ new WeakMap();

/** `call` names the caller in the error that anything but a bus gets. */
export function linkTo(bus: object, call: string): BusLink {
  const link = links.get(bus);
  expectThat(link, `${call}: bus`, 'a TensionBus', bus);
  return link;
}
