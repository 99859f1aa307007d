import { useComputed } from '@preact/signals';
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Curve } from 'tension-engine';
import { valueAt } from '../../base/path.js';
import { defaults, editProfile, profile } from '../../state/profile.js';
import { useTuning } from '../tuning.js';
import type { Mapping } from '../../base/mappings.js';
import { addPoint, movePoint, removePoint } from './points.js';

/** A file may hold thousands of points. Past this many they are drawn, but not given handles. */
export const MOST_HANDLES = 64;

/** Stands in for a curve that has just been removed, until its lane goes too. */
const GONE = [[0, 0]];

export interface CurveEditor<Output> {
  curve: Curve<Output>;
  /** What it is compared with: the default, or for a mood's curve the profile's own. */
  shipped: Curve<Output>;
  /** For the element that holds the handles, so that focus can follow a point that is added or removed. */
  plot: RefObject<HTMLDivElement | null>;
  move(index: number, tension: number, output: Output, gesture?: string): void;
  add(tension: number, output: Output): void;
  remove(index: number): void;
  /** Brings the preview to a point, unless it is already somewhere that the point affects. */
  reveal(index: number): void;
}

export function useCurve<Output>({ path, base }: Mapping): CurveEditor<Output> {
  const tuning = useTuning();
  // Each edit copies the whole profile. Comparing text keeps the other lanes from drawing again.
  const text = useComputed(() => {
    const behind = base ? valueAt(profile.value, base) : valueAt(defaults, path);
    const own = valueAt(profile.value, path) ?? behind ?? GONE;
    return JSON.stringify([own, behind ?? own]);
  });
  const [curve, shipped]: [Curve<Output>, Curve<Output>] = JSON.parse(text.value);
  const plot = useRef<HTMLDivElement>(null);
  const focusNext = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (focusNext.current !== null)
      plot.current?.querySelectorAll<HTMLElement>('.handle')[focusNext.current]?.focus();
    focusNext.current = null;
  });

  return {
    curve,
    plot,
    shipped,
    move: (index, tension, output, gesture) =>
      editProfile(path, movePoint(curve, index, tension, output), gesture),
    add(tension, output) {
      const [next, index] = addPoint(curve, tension, output);
      focusNext.current = index;
      editProfile(path, next);
    },
    remove(index) {
      focusNext.current = Math.max(0, index - 1);
      editProfile(path, removePoint(curve, index));
    },
    reveal(index) {
      const { target } = tuning.bus.explain();
      const affected = target > (curve[index - 1]?.[0] ?? -1) && target < (curve[index + 1]?.[0] ?? 2);
      if (!affected) tuning.jumpTo(curve[index]![0]);
    },
  };
}
