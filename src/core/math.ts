/** A duration or a point in time. Every time in this library is in seconds. */
export type Seconds = number;

export function clamp(value: number, min = 0, max = 1): number {
  return value < min ? min : value > max ? max : value;
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Moves toward `target` by at most `step`, and lands on it exactly. */
export function approach(value: number, target: number, step: number): number {
  return Math.abs(target - value) <= step + 1e-12 ? target : value + Math.sign(target - value) * step;
}
