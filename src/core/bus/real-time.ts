import { clamp, type Seconds } from '../math.js';
import type { BusPort } from './port.js';

/** With no game time passing for this long, the game is taken to have stopped. */
const STOPPED_AFTER: Seconds = 0.2;
/** A longer gap between two ticks is a blocked thread, in which the game had no chance to update. */
const LONGEST_TICK: Seconds = 0.1;
/** A game whose updates come up to this far apart is slow, and not stopped. */
const SLOWEST_UPDATE: Seconds = 1.5;
/** Ticks and updates interleave, so the two times may be this far apart at normal speed. */
const JITTER: Seconds = 0.1;
/** A game that runs faster than this is skipping ahead, and takes its beats along. */
const FASTEST_PLAY = 5;

/**
 * Outputs call this as they run, at least ten times a second, and get the time. It is the only way in which real time
 * reaches a bus: so a pause fades in with no updates, a silent beat keeps its pace, and a stopped game is noticed.
 */
export function tickRealTime(port: Pick<BusPort, 'tick'>): Seconds {
  // oxlint-disable-next-line no-restricted-globals -- read for an output, which has a clock
  const now = performance.now() / 1000;
  port.tick(now);
  return now;
}

/** What the bus knows of real time, from its outputs' ticks and the game's deltas. It reads no clock itself. */
export class RealTime {
  #lastTick: Seconds | undefined;
  /** Real time since game time last passed. */
  #idle: Seconds = 0;
  #usualGap: Seconds = 0;
  /** Game time since the last tick, and how far the silent beat was behind real time at that tick. */
  #sinceTick: Seconds = 0;
  #beatLag: Seconds = 0;
  #hasRun = false;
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
    const skips = this.#sinceTick > Math.max(JITTER, FASTEST_PLAY * elapsed);
    const plays = this.#hasRun && !skips && !this.gameStopped && elapsed <= SLOWEST_UPDATE;
    this.#beatLag = plays ? this.#beatLag + elapsed - this.#sinceTick : 0;
    this.#sinceTick = 0;
    return elapsed;
  }

  /** Returns how much music is heard in this much game time: more in slow motion, and less at double speed. */
  gameTimePassed(seconds: Seconds): Seconds {
    const gap = Math.max(seconds, this.#idle);
    this.#usualGap = Math.max(gap <= SLOWEST_UPDATE ? gap : 0, this.#usualGap * 0.9);
    this.#idle = 0;
    this.#hasRun = true;
    this.#sinceTick += seconds;
    const behind = Math.max(0, this.#beatLag - this.#sinceTick - JITTER);
    const ahead = clamp(-this.#beatLag - JITTER, 0, seconds);
    this.#beatLag += ahead - behind;
    return seconds + behind - ahead;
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
