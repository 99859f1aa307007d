import type { Seconds } from '../../core/math.js';

/** Longer than any output buffer, and than a Bluetooth device takes to wake. */
const FROZEN_AFTER: Seconds = 1;

/** Back from the background, iOS can report a context as `running` while its clock stands still. */
export class FrozenClockWatch {
  readonly #context: AudioContext;
  #contextTime: Seconds = NaN;
  #since: Seconds = 0;

  constructor(context: AudioContext) {
    this.#context = context;
  }

  reset(): void {
    this.#contextTime = NaN;
  }

  /** Call it while the context claims to run, with real time. True, once, when the clock has stood for too long. */
  isFrozen(realTime: Seconds): boolean {
    const { currentTime } = this.#context;
    if (currentTime !== this.#contextTime) [this.#contextTime, this.#since] = [currentTime, realTime];
    if (realTime - this.#since < FROZEN_AFTER) return false;
    this.reset();
    return true;
  }
}
