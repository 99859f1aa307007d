import { randomAt } from '../../core/random.js';

/** How many choices back a piece is still remembered. */
const MEMORY = 32;

/**
 * Picks what comes next without circling. It favours what suits (`weightOf`, above 0) and what has not been heard for
 * longest, and shuns a step that was taken lately from the same place. `history` is all that has played, the latest last.
 */
export function chooseNext<Item>(
  candidates: readonly Item[],
  history: readonly Item[],
  seed: number,
  weightOf: (item: Item) => number = () => 1,
): Item | undefined {
  const recent = history.slice(-MEMORY);
  const scores = candidates.map((item, i) => {
    const heardAt = recent.lastIndexOf(item);
    const rested = heardAt < 0 ? 2 * MEMORY : recent.length - heardAt;
    const retraced = recent.filter((past, at) => past === item && recent[at - 1] === recent.at(-1)).length;
    return (weightOf(item) * rested * (0.5 + randomAt(seed, history.length, i))) / (1 + retraced);
  });
  return candidates[scores.indexOf(Math.max(...scores))];
}
