import type { JSX } from 'preact';
import type { Explanation } from 'tension-engine';
import { BASELINE_COLOUR, PLAYER_COLOUR, type Share, sharesOf } from './why.js';
import './why.css';

const MOST_SOURCES = 8;

interface Props {
  explanation: Explanation;
  value: number;
  colourOf: (source: string) => string;
}

/** Keeps the list short when a game has scores of sources, without losing any of the sum. */
function foldSmallSources(shares: Share[]): Share[] {
  const sources = shares.filter(({ kind }) => kind === 'source');
  if (sources.length <= MOST_SOURCES) return shares;
  const [first, ...others] = sources.toSorted((a, b) => b.amount - a.amount).slice(MOST_SOURCES - 1);
  const amount = others.reduce((sum, share) => sum + share.amount, first!.amount);
  const folded = new Set(others);
  return shares
    .filter((share) => !folded.has(share))
    .map((share) =>
      share === first ? { ...share, name: `${others.length + 1} other sources`, amount } : share,
    );
}

/** A waterfall from 0 to the value: each bar starts where the one above it ended. */
export function WhyList({ explanation, value, colourOf }: Props): JSX.Element {
  let reached = 0;
  return (
    <ul class="why">
      {foldSmallSources(sharesOf(explanation, value)).map(({ kind, name, amount }) => {
        const from = Math.min(reached, (reached += amount));
        const tones: Partial<Record<Share['kind'], string>> = {
          baseline: BASELINE_COLOUR,
          source: colourOf(name),
          player: PLAYER_COLOUR,
        };
        const sign = kind === 'baseline' ? '' : amount < 0 ? '−' : '+';
        return (
          <li key={kind + name} style={{ '--tone': tones[kind] ?? 'var(--muted)' }}>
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
