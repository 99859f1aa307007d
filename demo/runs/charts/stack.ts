import type { Trace } from 'tension-engine';
import { BASELINE_COLOUR, OTHER_COLOUR, PLAYER_COLOUR, sharesOf } from '../../preview/why.js';
import { seriesColour } from '../../base/palette.js';

export interface Band {
  name: string;
  colour: string;
  /** Its thickness at each sample of the trace. */
  amounts: number[];
}

export interface Stack {
  /** From the bottom up. Together they reach what room and play asked for, before any ceiling or override. */
  bands: Band[];
  /** The bands of the sources that added most. */
  sources: Band[];
}

const MOST_SOURCES = 7;
const stacks = new WeakMap<Trace, Stack>();

function build({ samples }: Trace): Stack {
  const shares = samples.map((sample) => sharesOf(sample, sample.value));
  const totals = new Map<string, number>();
  for (const { kind, name, amount } of shares.flat())
    if (kind === 'source') totals.set(name, (totals.get(name) ?? 0) + amount);
  const named = [...totals]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_SOURCES)
    .map(([name]) => name);

  const band = (name: string, colour: string): Band => ({ name, colour, amounts: samples.map(() => 0) });
  const baseline = band('Room baseline', BASELINE_COLOUR);
  const sources = named.map((name, i) => band(name, seriesColour(i)));
  const others = band('Other sources', OTHER_COLOUR);
  const player = band('Player factor', PLAYER_COLOUR);

  shares.forEach((parts, i) => {
    const factor = parts.find(({ kind }) => kind === 'player')?.amount ?? 0;
    const own = parts.filter(({ kind }) => kind === 'source');
    // A stack cannot show a negative band, so a factor below 1 thins the sources instead.
    const kept = factor < 0 ? Math.max(0, 1 + factor / own.reduce((sum, { amount }) => sum + amount, 0)) : 1;
    baseline.amounts[i] = parts[0]!.amount;
    player.amounts[i] = Math.max(0, factor);
    for (const { name, amount } of own) (sources[named.indexOf(name)] ?? others).amounts[i]! += amount * kept;
  });
  return {
    sources,
    bands: [baseline, ...sources, others, player].filter(({ amounts }) =>
      amounts.some((amount) => amount > 0),
    ),
  };
}

export function stackOf(trace: Trace): Stack {
  if (!stacks.has(trace)) stacks.set(trace, build(trace));
  return stacks.get(trace)!;
}
