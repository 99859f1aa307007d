import { mismatch } from '../errors.js';
import type { Seconds } from '../math.js';
import type { PlayerState } from '../player.js';
import type { Binding } from './bindings.js';
import type { Events } from './events.js';

/** A 240 Hz frame is 4.2 ms, so a delta in milliseconds is seldom below this. */
const SUSPECT_DELTA = 4;
/** A number this large was not meant as a share of 1. */
export const SUSPECT_SHARE = 5;
const SAME_DOOR: Seconds = 0.25;
const PATIENCE: Seconds = 3;

/** Notices wiring mistakes that no single call shows, and reports each once. */
export class MisuseWatch {
  excused = false;
  readonly #events: Events;
  #updated = false;
  #watchedSince: Seconds | undefined;
  #longDeltas = 0;
  #sinceDoor: Seconds = Infinity;
  #rapidDoors = 0;

  constructor(events: Events) {
    this.#events = events;
  }

  /** The time that passes for this delta: none, when the delta is bad. */
  static usable(seconds: Seconds): Seconds {
    return typeof seconds === 'number' && seconds > 0 && seconds <= 1e9 ? seconds : 0;
  }

  update(seconds: Seconds): void {
    const usable = MisuseWatch.usable(seconds);
    this.#updated = true;
    this.#sinceDoor += usable;
    if (usable !== seconds) {
      this.#events.report(
        'delta',
        new RangeError(mismatch('update', 'the seconds since the last update', seconds)),
      );
    }
    this.#longDeltas = usable >= SUSPECT_DELTA ? this.#longDeltas + 1 : 0;
    if (this.#longDeltas === 10)
      this.#report(`update takes seconds, and ${seconds} looks like milliseconds.`, 'ms');
  }

  /** Numbers on a scale of their own, for which the game forgot to give the top. */
  scales(bindings: Map<string, Binding>, { health = 0, maxHealth }: PlayerState): void {
    if (!maxHealth && health > SUSPECT_SHARE)
      this.#report('setPlayer: health is far above 1. Give maxHealth.');
    for (const { name, amount, max } of bindings.values()) {
      if (max === 1 && amount > SUSPECT_SHARE) this.#report(`bind("${name}") is far above 1. Give its max.`);
    }
  }

  /** True when this door follows the last too closely to be another room. */
  door(): boolean {
    const rapid = this.#sinceDoor < SAME_DOOR;
    if (!rapid) this.#rapidDoors = 0;
    const everyFrame = rapid && this.#sinceDoor > 0 && ++this.#rapidDoors === 30;
    this.#sinceDoor = 0;
    if (everyFrame)
      this.#report('setTension starts a room, and is called every frame. For a live value, call bus.bind.');
    return rapid;
  }

  forgetDoor(): void {
    this.#sinceDoor = Infinity;
  }

  output(now: Seconds): void {
    if (this.#updated || now - (this.#watchedSince ??= now) < PATIENCE) return;
    this.#updated = true;
    this.#report('The bus is never updated. Call bus.update(seconds) every frame, or autoUpdate(bus).');
  }

  #report(message: string, cause = message): void {
    if (!this.excused && this.#events.isNews(cause)) this.#events.report(cause, new Error(message));
  }
}
