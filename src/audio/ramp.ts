// How a gain moves to a new value. Audio nodes and worklets share the curve, so that they sound alike.
import type { Seconds } from '../core/math.js';

/** The shortest change of gain that does not click. */
export const DECLICK: Seconds = 0.03;
const SHORTEST: Seconds = 0.005;

/** That of a glide which arrives within 1% after `seconds`. */
function timeConstant(seconds: Seconds): Seconds {
  return Math.max(seconds, SHORTEST) / 5;
}

/** Arrives within 1% after `seconds`. Unlike a straight ramp, it is safe to interrupt in every browser. */
export function glide(param: AudioParam, value: number, time: Seconds, seconds: Seconds = DECLICK): void {
  param.setTargetAtTime(value, time, timeConstant(seconds));
}

/** Where a glide of `seconds` stands once `elapsed` has passed. */
export function glided(from: number, to: number, elapsed: Seconds, seconds: Seconds): number {
  const left = from - to;
  return Math.abs(left) < 1e-6 ? to : to + left * Math.exp(-elapsed / timeConstant(seconds));
}
