import type { AnticipateCommand } from '../kernel/commands.js';
import { describeRoom } from '../kernel/rules.js';
import type { BusSnapshot } from '../kernel/snapshot.js';
import type { State } from '../kernel/state.js';
import { forecast } from '../kernel/step.js';
import { toValue } from '../levels.js';
import { clamp, type Seconds } from '../math.js';
import { COUNT_SLACK, type Metronome } from './metronome.js';
import type { Landing } from './port.js';
import type { AnticipateOptions, Anticipation } from './types.js';

export const DEFAULT_BARS = 2;
/** The least build-up after a wait: enough for the sound to schedule the landing at any tempo. */
const SHORTEST_BUILD_UP_BARS = 0.5;
/** A beat that is nearer than this may have been rendered already. */
const SHORTEST_WAIT: Seconds = 0.15;

export type LandingCallbacks = Pick<AnticipateOptions, 'onLand' | 'onCancel'>;

/** When an anticipation lands. The kernel knows what lands, but not the musical time that decides when. */
export class Countdown {
  readonly command: AnticipateCommand;
  readonly callbacks: LandingCallbacks;
  anticipation: Anticipation;
  readonly #metronome: Metronome;
  #recordedTime: Seconds | undefined;
  #forecast: { state: State; landing: Landing } | undefined;
  /** The bar count at which it began to wait. */
  #heldAt: number | undefined;
  /** The landing was on its way to the speakers when the game stopped, so the bus must land too. */
  #heard = false;
  /** For a landing by the clock: the time that was left at a beat count. */
  #timer: { seconds: Seconds; beat: number } | undefined;

  constructor(
    command: AnticipateCommand,
    { profile, moods }: State,
    metronome: Metronome,
    callbacks: LandingCallbacks = {},
  ) {
    const { roomType, cue, bars = DEFAULT_BARS, seconds } = (this.command = command);
    const { level } = describeRoom(profile, moods, { type: roomType, level: command.level }).room;
    this.callbacks = callbacks;
    this.#metronome = metronome;
    this.anticipation = { level, roomType, value: toValue(level), cue, startBar: 0, landBar: 0 };
    if (seconds === undefined) this.plan(bars);
    else this.#planTime(seconds);
  }

  get waiting(): boolean {
    return this.#heldAt !== undefined;
  }

  get due(): boolean {
    return this.#heard || (!this.waiting && this.#barsLeft() <= COUNT_SLACK);
  }

  /** What will land, from this state. Null while it waits. */
  forecast(state: State): Landing | null {
    if (this.waiting) return null;
    if (this.#forecast?.state !== state) {
      const { anticipation } = this;
      const { frame } = forecast(state, this.#metronome.secondsUntil(anticipation.landBar));
      this.#forecast = { state, landing: { anticipation, frame, recordedTime: this.#recordedTime } };
    }
    return this.#forecast.landing;
  }

  /** Aims for the first downbeat that is at least `bars` away. A replay also knows when that will be. */
  plan(bars: number, recordedTime?: Seconds): void {
    this.#recordedTime = recordedTime;
    this.#timer = undefined;
    const startBar = this.#metronome.bar();
    this.#aim(startBar, Math.ceil(startBar + bars - 1e-6));
  }

  /** Keeps a landing by the clock on its nearest beat while the tempo moves. The last two beats are left alone. */
  followTempo(): void {
    const [timer, metronome] = [this.#timer, this.#metronome];
    if (!timer || this.waiting) return;
    const [beat, beatLength] = [metronome.beat(), 60 / metronome.tempo()];
    timer.seconds -= (beat - timer.beat) * beatLength;
    timer.beat = beat;
    const { startBar, landBar } = this.anticipation;
    const planned = metronome.secondsUntil(landBar);
    if (planned <= 2 * beatLength || Math.abs(planned - timer.seconds) <= 0.55 * beatLength) return;
    const nearest = metronome.beatNearest(timer.seconds, SHORTEST_WAIT);
    if (nearest !== landBar) this.#aim(startBar, nearest);
  }

  /** The game has stopped. */
  hold(): void {
    if (this.waiting) return;
    this.#heard ||= (this.#metronome.renderedBar() ?? -1) >= this.anticipation.landBar - COUNT_SLACK;
    if (!this.#heard) this.#heldAt = this.#metronome.bar();
  }

  /** The game goes on. If the music played on meanwhile, the landing moves so that about as long is left. */
  release(): void {
    const [heldAt, barsLeft] = [this.#heldAt, this.#barsLeft()];
    this.#heldAt = undefined;
    if (heldAt === undefined || heldAt === this.#metronome.bar()) return;
    if (this.#timer) this.#planTime(this.#timer.seconds);
    else this.plan(Math.max(SHORTEST_BUILD_UP_BARS, barsLeft - 0.5));
  }

  /** The command that would announce what is left of it. */
  save(): NonNullable<BusSnapshot['anticipation']> {
    const { level, roomType, cue } = this.command;
    const left = this.#timer
      ? { seconds: Math.max(0, this.#timer.seconds) }
      : { bars: clamp(this.#barsLeft(), 0, 66) };
    return { level, roomType, cue, ...left };
  }

  #barsLeft(): number {
    return this.anticipation.landBar - (this.#heldAt ?? this.#metronome.bar());
  }

  #planTime(seconds: Seconds): void {
    const metronome = this.#metronome;
    this.#timer = { seconds, beat: metronome.beat() };
    this.#aim(metronome.bar(), metronome.beatNearest(seconds, SHORTEST_WAIT));
  }

  #aim(startBar: number, landBar: number): void {
    this.#forecast = undefined;
    this.anticipation = Object.freeze({ ...this.anticipation, startBar, landBar });
  }
}
