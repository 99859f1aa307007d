import { expectThat } from '../errors.js';
import type { Command } from '../kernel/commands.js';
import type { State } from '../kernel/state.js';
import type { Seconds } from '../math.js';
import type { Mappings } from '../profile/mappings.js';
import type { Anticipation, Frame } from './types.js';

export type { Mappings, Modifiers } from '../profile/mappings.js';

/** Whole beats are beats, and whole bars are downbeats. The counts only rise, so they jump where a bar is cut short. */
export interface Count {
  readonly beat: number;
  readonly bar: number;
}

/** Musical time, as the sound knows it. */
export interface MusicalClock {
  /** The count being heard. Null while nothing plays: the bus then counts on by itself from where this left off. */
  heard(): (Count & { readonly beatsPerBar: number }) | null;
  /** The bar count up to which sound has been rendered and cannot be taken back. Null while nothing plays. */
  renderedBar(): number | null;
  /** The tempo being heard, or in silence the one that the score would play at. Null for the frame's own. */
  tempo(frameTempo: number): number | null;
  /** The metre to count in while nothing plays. */
  beatsPerBar(): number;
}

/** A landing that the bus is on its way to. */
export interface Landing {
  /** The same object until the landing is moved, as after a pause. */
  readonly anticipation: Anticipation;
  /** The frame that it will land on, as far as the inputs now tell. */
  readonly frame: Frame;
  /** In a replay, the `frame.time` at which it landed: Infinity if it never did. */
  readonly recordedTime: Seconds | undefined;
}

/** What sound, light and other outputs may know of a bus, beyond its public members. Nothing here changes the game. */
export interface BusPort {
  /** The profile under the moods, as of the latest frame. Whatever does not change stays the same object. */
  readonly mappings: Mappings;
  /**
   * Null with no anticipation, and also while one waits because the game is paused or is not being updated. An
   * output takes its build-up and its landing back when this goes null without the landing's cue.
   */
  readonly landing: Landing | null;
  /** The game time that the latest update let pass. Unlike differences of `frame.time`, it survives a restore. */
  readonly delta: Seconds;
  readonly disposed: boolean;
  /** Real time is now `now`. Outputs call it through `tickRealTime`. */
  tick(now: Seconds): void;
  /** Calls `listener` as soon as a call or a tick makes `landing` null or another one, so that it need not be polled. */
  onLandingChange(listener: () => void): () => void;
  /** Supplies `bus.beat()`, `bus.bar()` and `bus.tempo()`. Returns the function that takes the clock away again. */
  setClock(clock: MusicalClock): () => void;
  /** Takes a name that only one may hold, and returns the function that gives it up. Null if it is taken. */
  claim(name: string): (() => void) | null;
  /** Fires `error` once for each cause, or warns on the console when nobody listens. */
  report(cause: string, error: Error): void;
  /** Calls `dispose` when the bus is disposed. Returns the function that withdraws it. */
  onDispose(dispose: () => void): () => void;
}

/** Hears all that goes into a bus. */
export interface CommandListener {
  /** A command, as it is sent. A cue is heard when it fires. */
  command?(command: Command): void;
  /** Every command of this update is in `state`, and `seconds` of game time are about to pass. */
  update?(state: State, seconds: Seconds): void;
  mark?(kind: string, label?: string): void;
  /** Unlike a listener to the `error` event, this leaves the console's warnings on. */
  error?(error: Error): void;
}

/** For the library's tools, which speak to a bus in commands: the recorder, replay, pacing and the live link. */
export interface CommandChannel {
  /** With every command so far applied. */
  readonly state: State;
  /** Whether a snapshot has been restored since the last update. */
  readonly justRestored: boolean;
  /** While a tool holds the level or a mood: the state as the game alone would have it, which is what is saved. */
  withoutHolds: (() => State) | undefined;
  /** The command must have been checked. Only a `profile` can still throw, and then it changes nothing. */
  send(command: Command): void;
  /** Returns the function that stops listening. */
  listen(listener: CommandListener): () => void;
  /** Leaves a mark in every recording that is being made of this bus. */
  mark(kind: string, label?: string): void;
  /** For a bus that a tool drives, where a wiring mistake is not the game's. */
  disableMisuseReports(): void;
  /** For replay: the bus no longer decides when to land or how real time passes, since the commands say so. */
  replay(): ReplayControls;
}

export interface ReplayControls {
  /** Goes to a state that an earlier or a later step had. */
  seek(state: State): void;
  /** Tells outputs when the pending anticipation will land, in bars from now and as a `frame.time`. */
  planLanding(bars: number, recordedTime: Seconds): void;
}

export const connections: WeakMap<object, BusPort & CommandChannel> = /* @__PURE__ */ new WeakMap();

function connectionOf(bus: object, call: string): BusPort & CommandChannel {
  const connection = connections.get(bus);
  expectThat(connection, `${call}: bus`, 'a TensionBus', bus);
  return connection;
}

/** `call` names the caller in the error that anything but a bus gets. */
export function portOf(bus: object, call: string): BusPort {
  return connectionOf(bus, call);
}

/** For tools only. An output uses `portOf`. */
export function commandsOf(bus: object, call: string): CommandChannel {
  return connectionOf(bus, call);
}
