import type { JSX } from 'preact';
import { Legend } from '../plot/chart.js';
import { levelName, percent } from '../base/format.js';
import { LEVEL_COLOURS } from '../base/palette.js';

const ROOM_FOR_A_FIGURE = 0.13;

/** Five shares that add up to 1, one for each level. */
export function LevelBar({ shares }: { shares: readonly number[] }): JSX.Element {
  const parts = shares.map((share, i) => `${levelName(i + 1)} ${percent(share)}`);
  return (
    <div class="level-bar" role="img" aria-label={parts.join(', ')}>
      {shares.map(
        (share, i) =>
          share > 0 && (
            <span key={i} data-level={i + 1} title={parts[i]} style={{ flexGrow: share }}>
              {share >= ROOM_FOR_A_FIGURE && percent(share)}
            </span>
          ),
      )}
    </div>
  );
}

export function LevelKey(): JSX.Element {
  return <Legend entries={LEVEL_COLOURS.map((colour, i) => ({ name: levelName(i + 1), colour }))} />;
}
