import type { CueName, MoodName } from '../declared.js';
import { expectName, expectNumber, expectOptions, expectThat, mismatch } from '../errors.js';
import { describeRoom } from '../kernel/rules.js';
import { saveSnapshot } from '../kernel/save.js';
import { type BusSnapshot, readSnapshot } from '../kernel/snapshot.js';
import { initialState } from '../kernel/state.js';
import { explain } from '../kernel/step.js';
import { type Level, readLevel, toValue } from '../levels.js';
import { clamp, type Seconds } from '../math.js';
import { playerFieldProblem, type PlayerState } from '../player.js';
import {
  type Mechanics,
  mergeProfile,
  parseProfile,
  type Profile,
  type ProfileInput,
} from '../profile/index.js';
import { readDecayRate, type SourceOptions } from '../sources.js';
import { type BindOptions, createBinding, unbind } from './bindings.js';
import { DEFAULT_BARS } from './countdown.js';
import { BusEngine } from './engine.js';
import { SUSPECT_SHARE } from './misuse.js';
import { connections } from './port.js';
import type {
  AnticipateOptions,
  Anticipation,
  BusEvents,
  CueOptions,
  Explanation,
  Frame,
  MoodOptions,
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
  readonly #pauseReasons = new Set<string>();

  constructor(options: TensionBusOptions = {}) {
    expectOptions(options, 'TensionBus', ['profile']);
    connections.set(this, (this.#engine = new BusEngine(parseProfile(options.profile))));
  }

  /** The latest frame. */
  get frame(): Frame {
    return this.#engine.kernel.frame;
  }

  /** The profile in force, merged over the defaults. */
  get profile(): Profile {
    return this.#engine.kernel.inputs.profile;
  }

  /** The change that `anticipate` announced, until it lands or is cancelled. */
  get anticipation(): Anticipation | null {
    return this.#engine.countdown?.anticipation ?? null;
  }

  /** True while any reason given to `pause` holds. */
  get paused(): boolean {
    return this.#engine.kernel.inputs.paused;
  }

  /** Advances game time, then fires the events. It never throws. */
  update(seconds: Seconds): Frame {
    return this.#engine.update(seconds);
  }

  /** Starts a room and sets its baseline. Returns the room's mechanics at once, ahead of the glide. */
  setTension(level: Level, roomType: RoomType = 'COMBAT'): Mechanics {
    const type = readRoomType(roomType, 'setTension');
    const engine = this.#engine;
    const roomLevel = this.#level(level, 'setTension');
    engine.misuse.room(engine.state);
    engine.send({ type: 'room', level: roomLevel, roomType: type });
    return engine.state.rules.switched.room.mechanics;
  }

  /** Moves the baseline without starting a room. */
  setBaseline(level: Level): void {
    const value = this.#liveValue(level, 'setBaseline');
    if (value !== undefined) this.#engine.send({ type: 'baseline', value });
  }

  /** Holds the target at a level, whatever else happens, until it is given null. */
  override(level: Level | null): void {
    const value = level === null ? null : this.#liveValue(level, 'override');
    if (value !== undefined) this.#engine.send({ type: 'override', value });
  }

  /**
   * Fades one of the profile's moods to a weight from 0 (off) to 1, and the others of its group out. It is cheap
   * enough for every frame.
   */
  setMood(name: MoodName, weight = 1, options?: MoodOptions): void {
    expectName(name, 'setMood: name');
    if (options !== undefined) expectOptions(options, 'setMood', ['fade']);
    const fade =
      options?.fade === undefined ? undefined : expectNumber(options.fade, 'setMood: fade', 0, 600);
    const { moods } = this.profile;
    if (!Object.hasOwn(moods, name))
      this.#reject('setMood: name', `one of ${Object.keys(moods).join(', ')}`, name, `mood ${name}`);
    else if (!Number.isFinite(weight))
      this.#reject(`setMood(${JSON.stringify(name)})`, 'a weight from 0 to 1', weight);
    else this.#engine.send({ type: 'mood', name, weight: clamp(weight), fade });
  }

  /** Stops game time, whether or not `update` is called, and fades the `paused` mood in. An anticipation waits. */
  pause(reason = 'game'): void {
    expectName(reason, 'pause: reason');
    this.#pauseReasons.add(reason);
    if (!this.paused) this.#engine.send({ type: 'pause' });
  }

  /** Ends one reason to pause. Game time runs again once none is left, so a menu and an ad cannot undo each other. */
  resume(reason = 'game'): void {
    expectName(reason, 'resume: reason');
    this.#pauseReasons.delete(reason);
    if (this.paused && this.#pauseReasons.size === 0) this.#engine.send({ type: 'resume' });
  }

  /**
   * A `setTension` that lands on a heard downbeat, with a build-up before it and no glide. Returns the function that
   * cancels it. Another room or another anticipation cancels it too.
   */
  anticipate(level: Level, roomType: RoomType = 'COMBAT', options: AnticipateOptions = {}): () => void {
    const engine = this.#engine;
    const type = readRoomType(roomType, 'anticipate');
    expectOptions(options, 'anticipate', ['bars', 'seconds', 'cue', 'onLand', 'onCancel']);
    const { roomCue } = describeRoom(this.profile, engine.state.moods, { type, level: 1 });
    const { bars, seconds, cue = roomCue || 'hit', onLand, onCancel } = options;
    expectThat(
      bars === undefined || seconds === undefined,
      'anticipate: bars',
      'bars or seconds, not both',
      bars,
    );
    const wait =
      seconds === undefined
        ? { bars: expectNumber(bars ?? DEFAULT_BARS, 'anticipate: bars', 0.5, 64) }
        : { seconds: expectNumber(seconds, 'anticipate: seconds', 0, 600) };
    expectName(cue, 'anticipate: cue');
    for (const [name, callback] of Object.entries({ onLand, onCancel }))
      expectThat(
        callback === undefined || typeof callback === 'function',
        `anticipate: ${name}`,
        'a function',
        callback,
      );
    const command = {
      type: 'anticipate',
      level: this.#level(level, 'anticipate'),
      roomType: type,
      cue,
      ...wait,
    } as const;
    engine.send(command, { onLand, onCancel });
    return () => {
      if (engine.countdown?.command === command) engine.send({ type: 'cancel' });
    };
  }

  /** Adds a source that is read on every update and scaled from `min`..`max`. Returns the function that unbinds it. */
  bind(name: string, read: () => number, options?: BindOptions): () => void {
    const { bindings } = this.#engine;
    const binding = createBinding(name, read, options);
    const replaced = bindings.get(name);
    if (replaced) replaced.bound = false;
    bindings.set(name, binding);
    return () => {
      if (bindings.get(name) === binding) this.removeSource(name);
    };
  }

  /** Sets a source to an amount (0..1), from where it decays. */
  addSource(name: string, amount: number, options?: SourceOptions): void {
    this.#sendSource('source', 'addSource', name, amount, options);
  }

  /** Adds to a decaying source, which keeps its rate unless given another. A negative amount takes away. */
  impulse(name: string, amount: number, options?: SourceOptions): void {
    this.#sendSource('impulse', 'impulse', name, amount, options);
  }

  /** Removes a source of either kind. */
  removeSource(name: string): void {
    unbind(this.#engine.bindings, name);
    this.#engine.send({ type: 'removeSource', name });
  }

  /** Updates the given fields of the player's state. A bad field is reported and keeps its last value. */
  setPlayer(player: PlayerState): void {
    if (typeof player !== 'object' || !player) return this.#reject('setPlayer', 'an object', player);
    const accepted: PlayerState = {};
    for (const name in player) {
      const field = name as keyof PlayerState;
      const value = player[field];
      if (value === undefined) continue;
      const problem = playerFieldProblem(field, value);
      if (problem) this.#reject(`setPlayer: ${field}`, problem, value);
      else accepted[field] = value;
    }
    this.#engine.send({ type: 'player', player: accepted });
  }

  /** Fires a one-off effect now. The profile maps its name to a stinger, a flash or an accent. */
  cue(name: CueName, options: CueOptions = {}): void {
    expectName(name, 'cue: name');
    expectOptions(options, 'cue', ['x', 'y']);
    const place = (at: number | undefined): number | undefined => {
      // A little off the screen is fine. Far off it is a place in pixels.
      if (typeof at === 'number' && Math.abs(at) < SUSPECT_SHARE) return clamp(at);
      if (at !== undefined) this.#reject('cue: x and y', 'numbers from 0 to 1', at);
      return undefined;
    };
    this.#engine.send({ type: 'cue', name, x: place(options.x), y: place(options.y) });
  }

  /** The fractional count of the beat being heard now. It never runs backwards. */
  beat(): number {
    return this.#engine.metronome.beat();
  }

  /** The same count in bars: whole numbers are downbeats. */
  bar(): number {
    return this.#engine.metronome.bar();
  }

  /** The tempo of `beat()`, in BPM. With a score loaded it is the score's, with the sound on or off. */
  tempo(): number {
    return this.#engine.metronome.tempo();
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof BusEvents>(type: Type, listener: BusEvents[Type]): () => void {
    return this.#engine.events.on(type, listener);
  }

  /** Why the target is what it is, from the inputs as they stand now. */
  explain(): Explanation {
    return explain(this.#engine.state);
  }

  /** Merges changes into the present profile. What they leave out stays as it is. */
  setProfile(changes: ProfileInput): void {
    this.replaceProfile(mergeProfile(this.profile, changes));
  }

  /** Replaces the profile. What it leaves out goes back to the default. */
  replaceProfile(profile: ProfileInput): void {
    this.#engine.send({ type: 'profile', profile });
  }

  /** The state as plain JSON, for a save game. It keeps a pending anticipation, but not that one's callbacks. */
  snapshot(): BusSnapshot {
    const { state, bindings, metronome, countdown, withoutHolds } = this.#engine;
    const saved = saveSnapshot(withoutHolds?.() ?? state);
    const count = metronome.count();
    // A bound source's number belongs to the game.
    const sources = saved.sources.filter(({ name }) => !bindings.has(name));
    return {
      ...saved,
      sources,
      ...(count.beat + count.bar > 0 && { count }),
      ...(countdown && { anticipation: countdown.save() }),
    };
  }

  /** Goes back to a snapshot, or its JSON text. A bad one throws and changes nothing. */
  restore(snapshot: BusSnapshot | string): void {
    const engine = this.#engine;
    const { count = { beat: 0, bar: 0 }, anticipation, ...saved } = readSnapshot(snapshot);
    engine.metronome.restore(count);
    engine.beats.skip();
    engine.send({ type: 'restore', snapshot: saved });
    if (anticipation)
      engine.send({ ...anticipation, type: 'anticipate', roomType: anticipation.roomType.toUpperCase() });
    for (const { name } of saved.moods ?? []) {
      if (!Object.hasOwn(this.profile.moods, name))
        this.#reject('restore: moods', 'only moods that the profile has', name, `mood ${name}`);
    }
  }

  /** Starts a new run at value 0, with no moods. The profile, bindings, listeners, outputs and a pause stay. */
  reset(): void {
    this.#engine.send({ type: 'restore', snapshot: saveSnapshot(initialState(this.profile)) });
    // It brings back no baseline, so a beat sheet that is restored next must set its own.
    this.#engine.justRestored = false;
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

  /** A level that a game may work out on every frame, as a value. No number throws, and NaN gives undefined. */
  #liveValue(level: Level, call: string): number | undefined {
    if (typeof level !== 'number' || level >= 1) return toValue(this.#level(level, call));
    const isLow = level < 1;
    this.#reject(
      call,
      `a level from 1 to 5${isLow ? ' (using 1; toLevel converts a 0..1 value)' : ''}`,
      level,
    );
    return isLow ? 0 : undefined;
  }

  #sendSource(
    type: 'source' | 'impulse',
    call: string,
    name: string,
    amount: number,
    options?: SourceOptions,
  ): void {
    const decayRate = readDecayRate(options, call);
    if (typeof name !== 'string' || !name) expectName(name, `${call}: name`);
    if (!Number.isFinite(amount)) this.#reject(`${call}(${JSON.stringify(name)})`, 'a finite amount', amount);
    else if (this.#engine.bindings.has(name)) this.#reject(`${call}: name`, 'a name that is not bound', name);
    else this.#engine.send({ type, name, amount, decayRate });
  }

  #reject(field: string, accepted: string, received: unknown, cause = field): void {
    this.#engine.events.report(cause, new RangeError(mismatch(field, accepted, received)));
  }
}
