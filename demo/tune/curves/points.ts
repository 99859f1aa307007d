import { scaleLinear } from 'd3-scale';
import type { Curve } from 'tension-engine';
import { clamp, roundTo } from '../../base/format.js';
import type { Axis } from '../../base/mappings.js';

export const TENSION_STEP = 0.01;

/** Moves one point. It stops at its neighbours, so the curve stays in order and the point keeps its place. */
export function movePoint<Output>(
  curve: Curve<Output>,
  index: number,
  tension: number,
  output: Output,
): Curve<Output> {
  const unmoved = tension === curve[index]![0];
  const at = clamp(
    unmoved ? tension : roundTo(tension, TENSION_STEP),
    curve[index - 1]?.[0] ?? 0,
    curve[index + 1]?.[0] ?? 1,
  );
  return curve.with(index, [at, output]);
}

/** Returns the new curve and the index of the new point. */
export function addPoint<Output>(
  curve: Curve<Output>,
  tension: number,
  output: Output,
): [Curve<Output>, number] {
  const at = clamp(roundTo(tension, TENSION_STEP), 0, 1);
  const index = curve.findLastIndex(([other]) => other <= at) + 1;
  return [curve.toSpliced(index, 0, [at, output]), index];
}

/** The last point stays: a curve needs one. */
export function removePoint<Output>(curve: Curve<Output>, index: number): Curve<Output> {
  return curve.length > 1 ? curve.toSpliced(index, 1) : curve;
}

/** Where a point added from the keyboard goes: halfway across the wider gap beside the given one. */
export function gapBeside(curve: Curve<unknown>, index: number): number {
  const [before, at, after] = [curve[index - 1]?.[0] ?? 0, curve[index]![0], curve[index + 1]?.[0] ?? 1];
  return (at + (after - at >= at - before ? after : before)) / 2;
}

export function fitOutput(output: number, { min, max, step }: Axis): number {
  return clamp(roundTo(output, step), min, max);
}

/** The points with the flat runs to both ends that the engine assumes. */
export function extended<Output>(curve: Curve<Output>): Curve<Output> {
  return [[0, curve[0]![1]], ...curve, [1, curve.at(-1)![1]]];
}

/** A round span from 0 that holds every output, with room to drag beyond them. */
export function axisFor(outputs: readonly number[]): Axis {
  const [low, high] = [Math.min(0, ...outputs), Math.max(0, ...outputs)];
  const [min, max] = scaleLinear([low * 1.25, low === high ? 1 : high * 1.25], [0, 1])
    .nice(4)
    .domain() as [number, number];
  return { min, max, step: Math.max(1e-6, 10 ** Math.floor(Math.log10((max - min) / 50))) };
}
