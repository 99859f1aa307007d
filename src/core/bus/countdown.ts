import type { AnticipateCommand } from '../kernel/commands.js';
import { describeRoom } from '../kernel/rules.js';
import type { State } from '../kernel/state.js';
import { forecast } from '../kernel/step.js';
import { toValue } from '../levels.js';
import type { Seconds } from '../math.js';
import { COUNT_SLACK, type Metronome } from './metronome.js';
import type { Landing } from './port.js';
import type { Anticipation, Frame } from './types.js';

/** The least build-up after a wait: enough for the sound to schedule the landing at any tempo. */
const SHORTEST_BUILD_UP_BARS = 0.5;

/** When an anticipation lands. The kernel knows what lands, but not the musical time that decides when. */
export class Countdown {
  readonly command: AnticipateCommand;
  anticipation: Anticipation;
  onLand: ((frame: Frame) => void) | undefined;
  readonly #metronome: Metronome;
  #recordedTime: Seconds | undefined;
  #forecast: { state: State; landing: Landing } | undefined;
  /** The bar count at which it began to wait. */
  #heldAt: number | undefined;
  /** The landing was on its way to the speakers when the game stopped, so the bus must land too. */
  #heard = false;

  constructor(command: AnticipateCommand, { profile, moods }: State, metronome: Metronome) {
    const { roomType, cue, bars } = (this.command = command);
    const { level } = describeRoom(profile, moods, { type: roomType, level: command.level }).room;
    this.#metronome = metronome;
    this.anticipation = { level, roomType, value: toValue(level), cue, startBar: 0, landBar: 0 };
    this.plan(bars);
  }

  get waiting(): boolean {
    return this.#heldAt !== undefined;
  }

  get due(): boolean {
    return this.#heard || (!this.waiting && this.#metronome.bar() >= this.anticipation.landBar - COUNT_SLACK);
  }

  /** What will land, from this state. Null while it waits. */
  forecast(state: State, frameTempo: number): Landing | null {
    if (this.waiting) return null;
    if (this.#forecast?.state !== state) {
      const { anticipation } = this;
      const { frame } = forecast(state, this.#metronome.secondsUntil(anticipation.landBar, frameTempo));
      this.#forecast = { state, landing: { anticipation, frame, recordedTime: this.#recordedTime } };
    }
    return this.#forecast.landing;
  }

  /** Aims for the first downbeat that is at least `bars` away. A replay also knows when that will be. */
  plan(bars: number, recordedTime?: Seconds): void {
    this.#recordedTime = recordedTime;
    this.#forecast = undefined;
    const startBar = this.#metronome.bar();
    const landBar = Math.ceil(startBar + bars - 1e-6);
    this.anticipation = Object.freeze({ ...this.anticipation, startBar, landBar });
  }

  /** The game has stopped. */
  hold(): void {
    if (this.waiting) return;
    this.#heard ||= (this.#metronome.renderedBar() ?? -1) >= this.anticipation.landBar - COUNT_SLACK;
    if (!this.#heard) this.#heldAt = this.#metronome.bar();
  }

  /** The game goes on. If the music played on meanwhile, the landing moves to the downbeat nearest to what was left. */
  release(): void {
    const heldAt = this.#heldAt;
    this.#heldAt = undefined;
    if (heldAt === undefined || heldAt === this.#metronome.bar()) return;
    this.plan(Math.max(SHORTEST_BUILD_UP_BARS, this.anticipation.landBar - heldAt - 0.5));
  }
}
