import type { Seconds } from '../../math.js';

/** The first and the last index of a stretch. */
export type Stretch = [first: number, last: number];

/** Levels and values are sums of decimals, which can fall a hair short. */
export const SLACK = 1e-6;

/** `1:05`, or `1:02:05` from an hour up. */
export function clock(time: Seconds): string {
  const total = Math.round(time);
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const two = (number: number): string => String(number).padStart(2, '0');
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(total % 60)}`;
}

/** A level or a value for a message. */
export function brief(number: number): number {
  return Number(number.toFixed(2));
}

/** Each unbroken stretch of the indexes below `count` that pass the test. */
export function stretchesOf(count: number, test: (index: number) => boolean): Stretch[] {
  const stretches: Stretch[] = [];
  for (let index = 0; index < count; index++) {
    if (!test(index)) continue;
    const first = index;
    while (index + 1 < count && test(index + 1)) index++;
    stretches.push([first, index++]);
  }
  return stretches;
}

/**
 * The long stretches over which the values differ by less than `range`, with no overlap. A window slides along,
 * with a queue each for its lowest and highest values, so no stretch is missed and the cost is linear.
 */
export function levelStretches(
  values: readonly number[],
  range: (lowest: number) => number,
  isLong: (first: number, last: number) => boolean,
): Stretch[] {
  const stretches: Stretch[] = [];
  const [lows, highs] = [new Int32Array(values.length), new Int32Array(values.length)];
  let [first, lowHead, lowTail, highHead, highTail] = [0, 0, 0, 0, 0];
  for (let last = 0; last < values.length; last++) {
    const value = values[last]!;
    while (lowTail > lowHead && values[lows[lowTail - 1]!]! >= value) lowTail--;
    while (highTail > highHead && values[highs[highTail - 1]!]! <= value) highTail--;
    lows[lowTail++] = highs[highTail++] = last;
    while (first < last) {
      const lowest = values[lows[lowHead]!]!;
      if (values[highs[highHead]!]! - lowest < range(lowest)) break;
      if (isLong(first, last - 1)) stretches.push([first, last - 1]);
      first = stretches.at(-1)?.[1] === last - 1 ? last : first + 1;
      while (lows[lowHead]! < first) lowHead++;
      while (highs[highHead]! < first) highHead++;
    }
  }
  if (values.length > 0 && isLong(first, values.length - 1)) stretches.push([first, values.length - 1]);
  return stretches;
}

/** Stretches of `starts` that are evenly spaced. A long run has a few by chance, so they must be half of all. */
export function clockwork(starts: readonly number[], least: number, tolerance: number): Stretch[] {
  const gaps = starts.slice(1).map((start, index) => start - starts[index]!);
  const needed = Math.max(least, starts.length / 2);
  const even = levelStretches(
    gaps,
    (gap) => gap * tolerance + SLACK,
    (first, last) => last - first + 2 >= needed,
  );
  return even.map(([first, last]) => [first, last + 1]);
}
