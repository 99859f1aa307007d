import type { JSX } from 'preact';
import type { Explanation } from 'tension-engine';
import { BASELINE_COLOUR, OTHER_COLOUR, PLAYER_COLOUR, roundedToTotal, sharesOf } from './why.js';
import './why.css';

interface Line {
  name: string;
  colour: string;
  amount: number;
}

interface Props {
  explanation: Explanation;
  value: number;
  /** The sources that have a line of their own, even while they add nothing, so that the list holds still. */
  sources: readonly Omit<Line, 'amount'>[];
}

export function linesOf({ explanation, value, sources }: Props): Line[] {
  const [baseline, ...shares] = sharesOf(explanation, value);
  const own = sources.map(({ name, colour }) => ({ name, colour, amount: 0 }));
  const others = { name: 'Other sources', colour: OTHER_COLOUR, amount: 0 };
  const player = {
    name: `Player factor ×${explanation.playerFactor.toFixed(2)}`,
    colour: PLAYER_COLOUR,
    amount: 0,
  };
  const rest: Line[] = [];
  for (const { kind, name, amount } of shares) {
    if (kind === 'source') (own.find((line) => line.name === name) ?? others).amount += amount;
    else if (kind === 'player') player.amount = amount;
    else rest.push({ name, amount, colour: 'var(--muted)' });
  }
  const lines = [{ ...baseline!, colour: BASELINE_COLOUR }, ...own, others, player, ...rest];
  const amounts = roundedToTotal(
    lines.map(({ amount }) => amount),
    value,
  );
  return lines
    .map((line, i) => ({ ...line, amount: amounts[i]! }))
    .filter(({ amount }, i) => amount !== 0 || (lines[i] !== others && !rest.includes(lines[i]!)));
}

/** A waterfall from 0 to the value: each bar starts where the one above it ended. */
export function WhyList(props: Props): JSX.Element {
  let reached = 0;
  return (
    <ul class="why">
      {linesOf(props).map(({ name, colour, amount }, i) => {
        const from = Math.min(reached, (reached += amount));
        const sign = i === 0 || amount === 0 ? '' : amount < 0 ? '−' : '+';
        return (
          <li key={i} class={amount === 0 ? 'idle' : undefined} style={{ '--tone': colour }}>
            <span class="dot" />
            <span class="why-name">{name}</span>
            <span class="why-track">
              <i
                class={amount < 0 ? 'less' : undefined}
                style={{ left: `${from * 100}%`, width: `${Math.abs(amount) * 100}%` }}
              />
            </span>
            <span class="number">
              {sign}
              {Math.abs(amount).toFixed(2)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
