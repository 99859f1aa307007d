// Which bar of an arranged song comes next: one that suits the level, and has not been heard too lately.
import { chooseNext } from '../form/index.js';
import { barAfter, type Layout } from './layout.js';

/** The level at which a song plays in its own order. */
export const OWN_ORDER = 3;
/** By level, from 1: how far from the calmest or the most driving energy a passage may be. */
const TOLERANCE = [0.2, 0.4, 1, 0.4, 0.2];
/** A level is given at least this many bars to stay in, or a third of a short song. */
const FEWEST_BARS = 12;
/** After a jump, the song plays on for this many bars. */
const RUN = 4;
// Costs are in bars that just fail to suit the level.
const JUMP_COST = 1.2;
const UNSUITED_COST = 8;
const REPEAT_COST = 0.45;
/** A hearing counts half as much after this many bars. */
const HALF_LIFE = 24;
/** What each later bar counts for, beside the one before it. */
const PATIENCE = 0.88;
/** Choices that are this near the best are as good as it. */
const AS_GOOD = 0.2;

/** For each bar: 0 if it suits the level, and otherwise from 1 upward. */
export function misfits({ bars }: Layout, level: number): number[] {
  const strays = bars.map(({ passage }) => (level < OWN_ORDER ? 1 : -1) * (passage?.energy ?? 0.5));
  const sorted = strays.toSorted((a, b) => a - b);
  const enough = sorted[Math.min(FEWEST_BARS, Math.ceil(bars.length / 3)) - 1]!;
  const limit = Math.max(enough, sorted[0]! + TOLERANCE[level - 1]!);
  return strays.map((stray) => (stray > limit + 1e-9 ? 1 + UNSUITED_COST * (stray - limit) : 0));
}

/** The first bar that suits a level. */
export function openingBar(layout: Layout, level: number): number {
  return misfits(layout, level).indexOf(0);
}

/** Where to go when the level has leapt, as on a landing, which cannot wait for a smooth way. Its hit covers the join. */
export function leapBar(layout: Layout, history: readonly number[], level: number, seed: number): number {
  const { bars } = layout;
  const last = history.at(-1)!;
  const own = barAfter(layout, last);
  const costs = misfits(layout, level);
  if (costs[own] === 0) return own;
  const smooth = bars[last]!.jumps.filter((to) => costs[to] === 0);
  const starts = [...bars.keys()].filter(
    (to) => costs[to] === 0 && (to === 0 || bars[to]!.passage !== bars[to - 1]!.passage),
  );
  return chooseNext(smooth.length > 0 ? smooth : starts, history, seed) ?? own;
}

/** `history` has the bars that have been played, the latest last. */
export function nextBar(layout: Layout, history: readonly number[], level: number, seed: number): number {
  const { bars } = layout;
  const last = history.at(-1)!;
  const own = barAfter(layout, last);
  if (level === OWN_ORDER || bars[last]!.jumps.length === 0) return own;
  const costs = misfits(layout, level);
  const run = history.slice(costs[last] === 0 ? -RUN : -RUN / 2);
  if (run.some((bar, i) => i > 0 && bar !== barAfter(layout, run[i - 1]!))) return own;
  history
    .slice(-4 * HALF_LIFE)
    .forEach((bar, i, { length }) => (costs[bar]! += REPEAT_COST * 0.5 ** ((length - i) / HALF_LIFE)));

  // The cost of the best way on from each bar, by value iteration.
  const ahead = costs.map((cost) => cost / (1 - PATIENCE));
  const afterJump = (bar: number, left = RUN): number =>
    left === 1 ? ahead[bar]! : costs[bar]! + PATIENCE * afterJump(barAfter(layout, bar), left - 1);
  const costOf = (from: number, to: number): number =>
    to === barAfter(layout, from) ? ahead[to]! : JUMP_COST + afterJump(to);
  const optionsAfter = (bar: number): number[] => [barAfter(layout, bar), ...bars[bar]!.jumps];
  for (let sweep = 0; sweep < 5; sweep++)
    for (let bar = bars.length - 1; bar >= 0; bar--)
      ahead[bar] = costs[bar]! + PATIENCE * Math.min(...optionsAfter(bar).map((to) => costOf(bar, to)));

  const heard = (bar: number, within: number): number =>
    history.slice(-within).filter((past) => past === bar).length;
  // However well they suit, four bars are not played a third time running, nor eight a fourth.
  const options = optionsAfter(last).filter((to) => to === own || (heard(to, 11) < 2 && heard(to, 24) < 3));
  const best = Math.min(...options.map((to) => costOf(last, to)));
  return chooseNext(
    options.filter((to) => costOf(last, to) <= best + AS_GOOD),
    history,
    seed,
  )!;
}
