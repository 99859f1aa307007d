import type { Seconds } from '../math.js';

/** With no game time passing for this long, the game is taken to have stopped. */
const STOPPED_AFTER: Seconds = 0.2;
/** A longer gap between two ticks is a blocked thread, in which the game had no chance to update. */
const LONGEST_TICK: Seconds = 0.1;
/** A game whose updates come up to this far apart is slow, and not stopped. */
const SLOWEST_UPDATE: Seconds = 1.5;

/** What the bus knows of real time, from its outputs' ticks and the game's deltas. It reads no clock itself. */
export class RealTime {
  #lastTick: Seconds | undefined;
  /** Real time since game time last passed. */
  #idle: Seconds = 0;
  #usualGap: Seconds = 0;
  /** How far each of the two measures is behind the other, during a fade. */
  readonly #lag = { ticks: 0, updates: 0 };

  /** Whether the game has stopped updating, or passes only 0. */
  get gameStopped(): boolean {
    return this.#idle > Math.max(STOPPED_AFTER, 2.5 * this.#usualGap);
  }

  /** Returns the time since the tick before. */
  tick(now: Seconds): Seconds {
    const elapsed = Math.max(0, now - (this.#lastTick ?? now));
    this.#lastTick = now;
    this.#idle += Math.min(elapsed, LONGEST_TICK);
    return elapsed;
  }

  gameTimePassed(seconds: Seconds): void {
    const gap = Math.max(seconds, this.#idle);
    this.#usualGap = Math.max(gap <= SLOWEST_UPDATE ? gap : 0, this.#usualGap * 0.9);
    this.#idle = 0;
  }

  /** Ticks and updates both measure a fade's time, and the one that is ahead counts. Returns the time that is new. */
  measureFade(by: 'ticks' | 'updates', seconds: Seconds, fading: boolean): Seconds {
    const lag = this.#lag;
    if (!fading) return (lag.ticks = lag.updates = 0);
    const ahead = Math.max(0, seconds - lag[by]);
    lag[by] = Math.max(0, lag[by] - seconds);
    lag[by === 'ticks' ? 'updates' : 'ticks'] += ahead;
    return ahead;
  }
}
