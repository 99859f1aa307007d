// Searches in lists that are in order of time.
import type { Beats } from '../transport/types.js';

interface Timed {
  readonly beat: Beats;
}

/** How many items of a list lead it by passing `test`. The list must be sorted so that those come first. */
export function countLeading<Item>(items: ArrayLike<Item>, test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items that begin from `from` up to, but not at, `to`. */
export function between<Item extends Timed>(items: readonly Item[], from: Beats, to: Beats): Item[] {
  return items.slice(
    countLeading(items, (item) => item.beat < from),
    countLeading(items, (item) => item.beat < to),
  );
}

/** The last item that has begun by `beat`. */
export function latest<Item extends Timed>(items: readonly Item[], beat: Beats): Item | undefined {
  return items[countLeading(items, (item) => item.beat <= beat) - 1];
}

/** Cuts a list wherever `keyOf` changes. */
export function runsOf<Item>(
  items: readonly Item[],
  keyOf: (item: Item, index: number) => unknown,
): Item[][] {
  const runs: Item[][] = [];
  items.forEach((item, i) => {
    if (i === 0 || keyOf(item, i) !== keyOf(items[i - 1]!, i - 1)) runs.push([]);
    runs.at(-1)!.push(item);
  });
  return runs;
}
