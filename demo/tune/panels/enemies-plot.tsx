import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { LEVEL_NAMES, type LevelName, type Profile, toValue } from 'tension-engine';
import { sameJson } from '../../base/path.js';
import { defaults, editProfile, profile } from '../../state/profile.js';
import { clamp } from '../../base/format.js';
import { LEVEL_COLOURS, LEVEL_VALUES } from '../../base/palette.js';
import { Cursor, Ruler } from '../curves/cursor.js';
import { Handle } from '../curves/handle.js';
import { useTuning } from '../tuning.js';

type Bound = 'min' | 'max';

/** A row holds from halfway after the level below it to halfway before the level above. */
const EDGES = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5].map((level) => toValue(clamp(level, 1, 5)));
const LEAST_TOP = 16;

/** Sets one end of a level's range of enemies, and pushes the other end along rather than crossing it. */
export function setEnemies(level: LevelName, bound: Bound, amount: number, gesture?: string): void {
  const { min, max } = profile.peek().mechanics[level].enemies;
  const enemies =
    bound === 'min'
      ? { min: amount, max: Math.max(max, amount) }
      : { min: Math.min(min, amount), max: amount };
  editProfile(['mechanics', level, 'enemies'], enemies, gesture);
}

export function EnemiesPlot(): JSX.Element {
  const tuning = useTuning();
  const { mechanics } = profile.value;
  // The scale only grows, or it would slide under a point that is being dragged down.
  const scale = useRef(LEAST_TOP);
  const top = (scale.current = Math.max(
    scale.current,
    ...LEVEL_NAMES.map((name) => mechanics[name].enemies.max),
  ));
  const y = (amount: number): number => 100 - (amount / top) * 100;
  const box = (rows: Profile['mechanics'], i: number): string => {
    const { min, max } = rows[LEVEL_NAMES[i]!].enemies;
    return `M${EDGES[i]! * 100} ${y(max)}H${EDGES[i + 1]! * 100}V${y(min)}H${EDGES[i]! * 100}z`;
  };

  const handle = (name: LevelName, i: number, bound: Bound): JSX.Element => {
    const now = mechanics[name].enemies[bound];
    const label = `${bound === 'min' ? 'Fewest' : 'Most'} enemies when ${name}`;
    const set = (amount: number): void => setEnemies(name, bound, clamp(Math.round(amount), 0, top), label);
    const along = bound === 'min' ? 0.8 : 0.2;
    return (
      <Handle
        label={label}
        place={{ across: EDGES[i]! + along * (EDGES[i + 1]! - EDGES[i]!), up: now / top }}
        reading={{ min: 0, max: top, now, text: String(now) }}
        tip={`${bound} ${now}`}
        onTouch={() => tuning.bus.frame.level !== i + 1 && tuning.jumpTo(LEVEL_VALUES[i]!)}
        onDrag={({ up }) => set(up * top)}
        onNudge={(across, up) => set(now + across + up)}
      />
    );
  };

  return (
    <div class="lanes enemies">
      <Ruler />
      <div class="plot tall">
        <div class="plot-area">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path class="plot-rules" d="M0 0H100M0 50H100M0 100H100" />
            {LEVEL_NAMES.map((name, i) => (
              <g key={name} style={{ '--tone': LEVEL_COLOURS[i] }}>
                <path class="plot-fill" d={box(mechanics, i)} />
                {!sameJson(mechanics[name].enemies, defaults.mechanics[name].enemies) && (
                  <path class="plot-default" d={box(defaults.mechanics, i)} />
                )}
                <path class="plot-line" d={box(mechanics, i)} />
              </g>
            ))}
          </svg>
          {[0, 0.5, 1].map((share) => (
            <span
              key={share}
              class="plot-tick number"
              style={{ bottom: `${share * 100}%` }}
              aria-hidden="true"
            >
              {(top * share).toLocaleString('en', { notation: 'compact' })}
            </span>
          ))}
          <Cursor />
          {LEVEL_NAMES.map((name, i) => (
            <div key={name} class="plot-layer" style={{ '--tone': LEVEL_COLOURS[i] }}>
              {handle(name, i, 'min')}
              {handle(name, i, 'max')}
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
