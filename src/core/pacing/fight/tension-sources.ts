import { expectOptions } from '../../errors.js';
import { clamp } from '../../math.js';

/** How much a ready-made source adds, and when it starts to. */
export interface SourceShape {
  /** The most that it adds, 0..1. */
  weight?: number;
  /** The share of the limit at which it starts to add. */
  onset?: number;
}

type Source = (amount: number, limit: number, shape?: SourceShape) => number;

/** Eases in and out, so that a source has no corner at its onset. A NaN passes through for the bus to report. */
function ease(share: number): number {
  const x = clamp(share);
  return x * x * (3 - 2 * x);
}

/** Grows as the amount runs out. Where there is no limit, as with no timer, nothing can run out. */
function scarcity(amount: number, limit: number, weight: number, onset: number): number {
  return limit <= 0 || onset <= 0 ? 0 : weight * ease(1 - amount / limit / onset);
}

/** Grows as the amount nears the limit. */
function excess(amount: number, limit: number, weight: number, onset: number): number {
  return limit <= 0 || onset >= 1 ? 0 : weight * ease((amount / limit - onset) / (1 - onset));
}

/** Grows with what is over the plan, up to as many again. A small plan gets the headroom of four. */
function surplus(count: number, planned: number, weight: number, onset: number): number {
  return excess(count - planned, Math.max(4, planned), weight, onset);
}

function source(name: string, grow: typeof excess, weight: number, onset: number): Source {
  return (amount, limit, shape) => {
    if (shape) expectOptions(shape, `tensionSources.${name}`, ['weight', 'onset']);
    return grow(amount, limit, shape?.weight ?? weight, shape?.onset ?? onset);
  };
}

/**
 * Ready-made sources. Each turns a figure of the game into an amount for `bus.bind`:
 * `bus.bind('health', () => tensionSources.lowHealth(hero.health, 100))`. Track three or more.
 */
export const tensionSources: {
  /** `(health, maxHealth)`: starts below 70% and adds up to 0.35. */
  readonly lowHealth: Source;
  /** `(left, full)`, for ammunition, mana or light: starts below 50% and adds up to 0.2. */
  readonly resourceDepletion: Source;
  /** `(distance, safeDistance)` to the nearest threat or wall: adds up to 0.25. Infinity adds nothing. */
  readonly spatialPressure: Source;
  /** `(secondsLeft, totalSeconds)`: starts in the last 50% and adds up to 0.3. */
  readonly timePressure: Source;
  /** `(unknown, total)`, for unseen enemies or unlit ground: adds up to 0.15. */
  readonly missingInformation: Source;
  /** `(count, planned)`: only the enemies beyond the room's plan count, up to 0.4 at twice as many. */
  readonly crowd: Source;
  /** `(count, overwhelming)`, for a game whose levels do not stand for a number of enemies: adds up to 0.4. */
  readonly simultaneousThreats: Source;
} = {
  lowHealth: /* @__PURE__ */ source('lowHealth', scarcity, 0.35, 0.7),
  resourceDepletion: /* @__PURE__ */ source('resourceDepletion', scarcity, 0.2, 0.5),
  spatialPressure: /* @__PURE__ */ source('spatialPressure', scarcity, 0.25, 1),
  timePressure: /* @__PURE__ */ source('timePressure', scarcity, 0.3, 0.5),
  missingInformation: /* @__PURE__ */ source('missingInformation', excess, 0.15, 0),
  crowd: /* @__PURE__ */ source('crowd', surplus, 0.4, 0),
  simultaneousThreats: /* @__PURE__ */ source('simultaneousThreats', excess, 0.4, 0),
};
