import type { Explanation } from 'tension-engine';

/** One step on the way from 0 to the value. Negative when it takes tension away. */
export interface Share {
  kind: 'baseline' | 'source' | 'player' | 'ceiling' | 'override' | 'glide';
  name: string;
  amount: number;
}

export const BASELINE_COLOUR = '#57526b';
export const PLAYER_COLOUR = '#ff7d6e';
export const OTHER_COLOUR = '#c9b8a2';

const TOO_SMALL_TO_SHOW = 0.0005;

/**
 * Turns the bus's explanation into amounts that add up to the value. Sources only fill the headroom above the
 * baseline, so each counts for less than its own figure.
 */
export function sharesOf(explanation: Explanation, value: number): Share[] {
  const { baseline, sources, live, ceiling, override, target } = explanation;
  const sum = sources.reduce((total, { amount }) => total + amount, 0);
  const fromSources = (1 - baseline) * live;
  const mixed = Math.min(1, explanation.mixed);
  const capped = Math.min(mixed, ceiling);
  const rest: Share[] = [
    ...sources.map(({ name, amount }): Share => ({
      kind: 'source',
      name,
      amount: sum > 0 ? (fromSources * amount) / sum : 0,
    })),
    {
      kind: 'player',
      name: 'Player factor',
      amount: mixed - baseline - fromSources,
    },
    { kind: 'ceiling', name: "Room's ceiling", amount: capped - mixed },
    { kind: 'override', name: 'Override', amount: override === null ? 0 : target - capped },
    { kind: 'glide', name: value < target ? 'Still rising' : 'Still falling', amount: value - target },
  ];
  return [
    { kind: 'baseline', name: 'Room baseline', amount: baseline },
    ...rest.filter(({ amount }) => Math.abs(amount) > TOO_SMALL_TO_SHOW),
  ];
}

/** Rounds to hundredths that add up to the total as it is shown. Those that lost most by rounding make up the gap. */
export function roundedToTotal(amounts: readonly number[], total: number): number[] {
  const rounded = amounts.map((amount) => Math.round(amount * 100));
  let gap = Math.round(Number(total.toFixed(2)) * 100) - rounded.reduce((sum, amount) => sum + amount, 0);
  while (Math.abs(gap) >= 1) {
    const step = Math.sign(gap);
    // A line that adds nothing stays at nothing.
    const losses = amounts.map((amount, i) =>
      amount === 0 ? -Infinity : (amount * 100 - rounded[i]!) * step,
    );
    rounded[losses.indexOf(Math.max(...losses))]! += step;
    gap -= step;
  }
  return rounded.map((amount) => amount / 100);
}
