export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export const TAU: number = Math.PI * 2;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The share of a gap that closes in `seconds` at `rate`, the same at any frame rate. */
export function ease(rate: number, seconds: number): number {
  return 1 - Math.exp(-rate * seconds);
}

export function nearest<T extends Point>(from: Point, items: readonly T[]): T | undefined {
  let best: T | undefined;
  for (const item of items) if (!best || distance(from, item) < distance(from, best)) best = item;
  return best;
}
