import type { Seconds } from 'tension-engine';
import type { Tick } from '../../plot/chart.js';
import { clock } from '../../base/format.js';

const TIME_STEPS: Seconds[] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600];
const COUNT_STEPS = [1, 2, 5, 10, 20, 50, 100];

function multiples(steps: readonly number[], end: number, most: number): number[] {
  const wanted = end / Math.max(1, most);
  const step = steps.find((candidate) => candidate >= wanted) ?? Math.ceil(wanted);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, i) => i * step);
}

export function timeTicks(duration: Seconds, most: number): Tick[] {
  return multiples(TIME_STEPS, duration, most).map((at) => ({ at, text: clock(at) }));
}

/** Indexes under rooms that are `width` wide. Their short labels fit twice as often as times do. */
export function indexTicks(length: number, most: number, width: number, numbers?: readonly number[]): Tick[] {
  return multiples(COUNT_STEPS, length - 1, most * 2).map((index) => ({
    at: (index + 0.5) * width,
    text: String(numbers?.[index] ?? index),
  }));
}
