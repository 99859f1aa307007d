import { lerp } from './math.js';

/** `[tension value, output]` points in rising order, joined by straight lines and flat beyond the ends. */
export type Curve<Output = number> = readonly (readonly [number, Output])[];

/** Reads a curve of any kind of output, given how to mix two neighbouring points. */
export function blendCurve<Output, Result>(
  curve: Curve<Output>,
  value: number,
  mix: (from: Output, to: Output, share: number) => Result,
): Result {
  let next = 0;
  while (next < curve.length - 1 && curve[next]![0] <= value) next++;
  const to = curve[next]!;
  const from = value >= to[0] || next === 0 ? to : curve[next - 1]!;
  return mix(from[1], to[1], from === to ? 0 : (value - from[0]) / (to[0] - from[0]));
}

/** The curve's output at a tension value. */
export function sampleCurve(curve: Curve, value: number): number {
  return blendCurve(curve, value, lerp);
}
