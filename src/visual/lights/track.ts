import { approach, clamp, type Seconds } from '../../core/math.js';
import type { ScreenPoint } from './types.js';

// Distances are shares of the screen's shorter side.

/** A step is a jump if it is longer than all of these, beyond the step before it. */
export const JUMP = 0.06;
export const JUMP_OF_RADIUS = 0.3;
export const JUMP_SPEED = 3;
/** Turning back twice within this time is shaking. */
export const SHAKE_TIME: Seconds = 0.35;
/** A turn smaller than this share of the radius changes no pixel by enough to count. */
export const TREMBLE = 0.015;
/** How fast a pool catches up once its target has stopped shaking. */
export const CATCH_UP_SPEED = 1.5;

/** The width and height of the screen, as shares of its shorter side. */
export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** The frame that is being drawn. */
export interface FrameTime {
  readonly now: Seconds;
  readonly elapsed: Seconds;
}

/** Follows one coordinate exactly. While that shakes, it moves only with the drift under the shaking. */
class Axis {
  shown: number;
  /** Where the target was last seen. */
  seen: number;
  #direction = 0;
  #turnedFrom: number;
  #farthest: number;
  #turnedAt = -Infinity;
  #shookAt = -Infinity;
  /** How far the target may be from `shown`. */
  #slack = 0;

  constructor(at: number) {
    this.shown = this.seen = this.#turnedFrom = this.#farthest = at;
  }

  /** `length` is that of the screen along this axis. */
  follow(to: number, length: number, radius: number, { now, elapsed }: FrameTime): void {
    const step = to - this.#farthest;
    if (step * this.#direction > 0) this.#farthest = to;
    else if (Math.abs(step) * length > TREMBLE * radius) {
      if (now - this.#turnedAt < SHAKE_TIME) {
        this.#slack = Math.max(this.#slack, Math.abs(this.#farthest - this.#turnedFrom));
        this.#shookAt = now;
      }
      this.#direction = Math.sign(step);
      this.#turnedFrom = this.#farthest;
      this.#farthest = to;
      this.#turnedAt = now;
    }
    if (now - this.#shookAt > SHAKE_TIME)
      this.#slack = approach(this.#slack, 0, (CATCH_UP_SPEED * elapsed) / length);
    this.seen = to;
    this.shown = clamp(this.shown, to - this.#slack, to + this.#slack);
  }
}

/** An unbroken path over the screen. A target that jumps starts a new one, and the old one stays where it ended. */
export class Track implements ScreenPoint {
  readonly #across: Axis;
  readonly #down: Axis;
  #step = 0;

  constructor({ x, y }: ScreenPoint) {
    this.#across = new Axis(x);
    this.#down = new Axis(y);
  }

  get x(): number {
    return this.#across.shown;
  }

  get y(): number {
    return this.#down.shown;
  }

  /** Moves on to a point. Returns false, and stays, if that would be a jump. */
  follow({ x, y }: ScreenPoint, radius: number, { width, height }: Extent, time: FrameTime): boolean {
    const step = Math.sqrt(((x - this.#across.seen) * width) ** 2 + ((y - this.#down.seen) * height) ** 2);
    // After a stall, any distance would pass for a movement.
    const paced = JUMP_SPEED * Math.min(time.elapsed, 0.1);
    if (step - this.#step > Math.max(JUMP, JUMP_OF_RADIUS * Math.min(radius, 0.4), paced)) return false;
    this.#step = step;
    this.#across.follow(x, width, radius, time);
    this.#down.follow(y, height, radius, time);
    return true;
  }
}
