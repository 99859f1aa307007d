import type { Frame } from '../../core/bus/types.js';
import { approach, type Seconds } from '../../core/math.js';
import { STROKE_TIME } from '../safety/flash-limiter.js';

/** A value that has not changed for this long belongs to a paused game. */
const STALE: Seconds = 0.15;

/**
 * Where a gliding value will be one stroke from now. The flash limiter can turn only now and then, so it is aimed
 * there, and keeps pace with the glide instead of trailing it. The value never passes the bus's target.
 */
export class Lookahead {
  value = 0;
  #seen = Number.NaN;
  #seenAt = 0;
  #readAt = 0;
  #speed = 0;

  read(frame: Frame, now: Seconds): void {
    const stale = now - this.#seenAt > STALE;
    if (frame.value !== this.#seen) {
      // Timed between changes, as a game may render more often than it updates.
      const elapsed = now - (stale ? this.#readAt : this.#seenAt);
      this.#speed = elapsed > 0 ? Math.abs(frame.value - this.#seen) / elapsed || 0 : 0;
      this.#seen = frame.value;
      this.#seenAt = now;
    } else if (stale) this.#speed = 0;
    this.#readAt = now;
    this.value = approach(frame.value, frame.target, this.#speed * STROKE_TIME);
  }
}
