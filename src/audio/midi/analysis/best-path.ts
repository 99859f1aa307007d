/**
 * Picks one option for each step, so that the scores less the cost of each change add up to the most (the Viterbi
 * algorithm). `scores[step][option]`; on a tie the earlier option wins.
 */
export function bestPath(
  scores: readonly (readonly number[])[],
  changeCost: (step: number) => number,
): number[] {
  const indexOfBest = (totals: readonly number[]): number => totals.indexOf(Math.max(...totals));
  const totals = scores[0]!.map(() => 0);
  const cameFrom = scores.map((options, step) => {
    const leader = indexOfBest(totals);
    const changing = totals[leader]! - changeCost(step);
    return options.map((score, option) => {
      const stays = totals[option]! >= changing;
      totals[option] = score + (stays ? totals[option]! : changing);
      return stays ? option : leader;
    });
  });
  let option = indexOfBest(totals);
  const path = cameFrom.toReversed().map((from) => {
    const chosen = option;
    option = from[option]!;
    return chosen;
  });
  return path.reverse();
}
