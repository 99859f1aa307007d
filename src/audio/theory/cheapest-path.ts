/**
 * Picks one option for each step so that the costs add up to little. `costOf` sees the choices so far, and the best way
 * to each option is kept, so the result is the very cheapest where a cost looks back only one step.
 */
export function cheapestPath<Option>(
  options: readonly (readonly Option[])[],
  costOf: (option: Option, before: readonly Option[]) => number,
): Option[] {
  let ways = [{ path: [] as Option[], cost: 0 }];
  for (const choices of options) {
    const earlier = ways;
    ways = choices.map((option) => {
      const costs = earlier.map(({ path, cost }) => cost + costOf(option, path));
      const cost = Math.min(...costs);
      return { path: [...earlier[costs.indexOf(cost)]!.path, option], cost };
    });
  }
  return ways.reduce((best, way) => (way.cost < best.cost ? way : best)).path;
}
