import { expectName, expectNumber, expectOptions, expectThat, mismatch } from '../errors.js';
import { type Level, readLevel, toValue } from '../levels.js';
import { clamp, type Seconds } from '../math.js';
import { playerFieldProblem, type PlayerState } from '../player.js';
import { type Mechanics, parseProfile, type Profile, type ProfileInput } from '../profile/index.js';
import type { SourceOptions } from '../sources.js';
import { type BindOptions, createBinding } from './bindings.js';
import { BusEngine } from './engine.js';
import { links } from './link.js';
import { SUSPECT_SHARE } from './misuse.js';
import { type BusSnapshot, loadState, saveState } from './snapshot.js';
import { BusState } from './state.js';
import type {
  AnticipateOptions,
  Anticipation,
  BusEvents,
  CueOptions,
  Explanation,
  Frame,
  RoomType,
} from './types.js';

/** The options of a `TensionBus`. */
export interface TensionBusOptions {
  profile?: ProfileInput;
}

function readRoomType(roomType: RoomType, call: string): string {
  expectName(roomType, `${call}: roomType`);
  return roomType.toUpperCase();
}

/** One tension value, 0..1, that music, lighting and mechanics all read. */
export class TensionBus {
  readonly #engine: BusEngine;

  constructor(options: TensionBusOptions = {}) {
    expectOptions(options, 'TensionBus', ['profile']);
    links.set(this, (this.#engine = new BusEngine(parseProfile(options.profile))));
  }

  /** The latest frame. */
  get frame(): Frame {
    return this.#engine.frame;
  }

  /** The profile in force, merged over the defaults. */
  get profile(): Profile {
    return this.#engine.state.profile;
  }

  /** The change that `anticipate` announced, until it lands or is cancelled. */
  get anticipation(): Anticipation | null {
    return this.#engine.pending?.anticipation ?? null;
  }

  /** Advances game time, then fires the events. It never throws. */
  update(seconds: Seconds): Frame {
    return this.#engine.update(seconds);
  }

  /** Starts a room and sets its baseline. Returns the room's mechanics at once, ahead of the glide. */
  setTension(level: Level, roomType: RoomType = 'COMBAT'): Mechanics {
    const type = readRoomType(roomType, 'setTension');
    return this.#engine.enter(this.#level(level, 'setTension'), type).mechanics;
  }

  /** Moves the baseline without starting a room. */
  setBaseline(level: Level): void {
    const baseline = toValue(this.#level(level, 'setBaseline'));
    this.#engine.state.baseline = baseline;
  }

  /** Holds the target at a level, whatever else happens, until it is given null. */
  override(level: Level | null): void {
    const override = level === null ? null : toValue(this.#level(level, 'override'));
    this.#engine.state.override = override;
  }

  /**
   * A `setTension` that lands on a heard downbeat, with a build-up before it and no glide. Returns the function that
   * cancels it. Another room or another anticipation cancels it too.
   */
  anticipate(level: Level, roomType: RoomType = 'COMBAT', options: AnticipateOptions = {}): () => void {
    const engine = this.#engine;
    const type = readRoomType(roomType, 'anticipate');
    expectOptions(options, 'anticipate', ['bars', 'cue', 'onLand']);
    const { bars = 2, cue = this.profile.rooms[type]?.cue || 'hit', onLand } = options;
    expectNumber(bars, 'anticipate: bars', 0.5, 64);
    expectName(cue, 'anticipate: cue');
    expectThat(
      onLand === undefined || typeof onLand === 'function',
      'anticipate: onLand',
      'a function',
      onLand,
    );
    const doorLevel = this.#level(level, 'anticipate');
    const room = engine.state.describeRoom(doorLevel, type);
    const startBar = this.bar();
    const landBar = Math.ceil(startBar + bars - 1e-6);
    const anticipation = {
      level: room.level,
      roomType: type,
      value: toValue(room.level),
      cue,
      startBar,
      landBar,
    };
    const pending = { anticipation: Object.freeze(anticipation), doorLevel, onLand };
    if (!engine.disposed) engine.pending = pending;
    return () => {
      if (engine.pending === pending) engine.pending = null;
    };
  }

  /** Adds a source that is read on every update and scaled from `min`..`max`. Returns the function that unbinds it. */
  bind(name: string, read: () => number, options?: BindOptions): () => void {
    const { bindings } = this.#engine;
    const binding = createBinding(name, read, options);
    bindings.set(name, binding);
    return () => {
      if (bindings.get(name) === binding) this.removeSource(name);
    };
  }

  /** Sets a source to an amount (0..1), from where it decays. */
  addSource(name: string, amount: number, options?: SourceOptions): void {
    if (this.#accepts('addSource', name, amount, options))
      this.#engine.state.sources.set(name, amount, options?.decayRate);
  }

  /** Adds to a decaying source, which keeps its rate unless given another. A negative amount takes away. */
  impulse(name: string, amount: number, options?: SourceOptions): void {
    if (this.#accepts('impulse', name, amount, options))
      this.#engine.state.sources.add(name, amount, options?.decayRate);
  }

  /** Removes a source of either kind. */
  removeSource(name: string): void {
    this.#engine.bindings.delete(name);
    this.#engine.state.sources.remove(name);
  }

  /** Updates the given fields of the player's state. A bad field is reported and keeps its last value. */
  setPlayer(player: PlayerState): void {
    if (typeof player !== 'object' || !player) return this.#reject('setPlayer', 'an object', player);
    for (const name in player) {
      const field = name as keyof PlayerState;
      const value = player[field];
      if (value === undefined) continue;
      const problem = playerFieldProblem(field, value);
      if (problem) this.#reject(`setPlayer: ${field}`, problem, value);
      else this.#engine.state.player[field] = value;
    }
  }

  /** Fires a one-off moment now. The profile maps its name to a stinger, a flash or an accent. */
  cue(name: string, options: CueOptions = {}): void {
    expectName(name, 'cue: name');
    expectOptions(options, 'cue', ['x', 'y']);
    const place = (at: number | undefined): number | undefined => {
      // A little off the screen is fine. Far off it is a place in pixels.
      if (typeof at === 'number' && Math.abs(at) < SUSPECT_SHARE) return clamp(at);
      if (at !== undefined) this.#reject('cue: x and y', 'numbers from 0 to 1', at);
      return undefined;
    };
    this.#engine.cue(name, { x: place(options.x), y: place(options.y) });
  }

  /** The fractional count of the beat being heard now. It never runs backwards. */
  beat(): number {
    return this.#engine.metronome.beat();
  }

  /** The same count in bars: whole numbers are downbeats. */
  bar(): number {
    return this.#engine.metronome.bar();
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof BusEvents>(type: Type, listener: BusEvents[Type]): () => void {
    return this.#engine.events.on(type, listener);
  }

  /** Why the target is what it is, from the inputs as they stand now. */
  explain(): Explanation {
    return this.#engine.state.explain();
  }

  /** Replaces the profile. What it leaves out goes back to the default. */
  setProfile(profile: ProfileInput): void {
    this.#engine.state.setProfile(parseProfile(profile));
  }

  /** The state as plain JSON, for a save game. */
  snapshot(): BusSnapshot {
    return saveState(this.#engine.state, (name) => this.#engine.bindings.has(name));
  }

  /** Goes back to a snapshot, or its JSON text. A bad one throws and changes nothing. */
  restore(snapshot: BusSnapshot | string): void {
    this.#engine.jump(loadState(snapshot, this.profile));
  }

  /** Starts a new run at value 0. The profile, bindings, listeners and outputs stay. */
  reset(): void {
    this.#engine.jump(new BusState(this.profile));
  }

  /** Ends the bus and disposes all that is attached to it. The frame stays as it is. */
  dispose(): void {
    this.#engine.dispose();
  }

  #level(level: Level, call: string): number {
    const number = readLevel(level, call);
    if (number > 5) this.#reject(call, 'a level from 1 to 5 (using 5)', level);
    return Math.min(5, number);
  }

  #accepts(call: string, name: string, amount: number, options?: SourceOptions): boolean {
    const good =
      typeof name === 'string' && name && Number.isFinite(amount) && !this.#engine.bindings.has(name);
    if (options !== undefined) {
      expectOptions(options, call, ['decayRate']);
      expectNumber(options.decayRate ?? 0, 'decayRate', 0);
    }
    if (good) return true;
    expectName(name, `${call}: name`);
    if (Number.isFinite(amount)) this.#reject(`${call}: name`, 'a name that is not bound', name);
    else this.#reject(`${call}(${JSON.stringify(name)})`, 'a finite amount', amount);
    return false;
  }

  #reject(field: string, accepted: string, received: unknown): void {
    this.#engine.events.report(field, new RangeError(mismatch(field, accepted, received)));
  }
}
