import type { Curve } from '../../core/curve.js';

export type Rgb = readonly [number, number, number];

/** `0xrrggbb` as three numbers from 0 to 1. */
export function toRgb(bits: number): Rgb {
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

/** The same for `#rrggbb`. */
export function parseColor(color: string): Rgb {
  return toRgb(Number.parseInt(color.slice(1), 16));
}

/** A colour curve as a curve for each channel, so that reading it parses no text and makes no list. */
export function channelCurves(curve: Curve<string>): Curve[] {
  return [0, 1, 2].map((channel) => curve.map(([value, color]) => [value, parseColor(color)[channel]!]));
}
