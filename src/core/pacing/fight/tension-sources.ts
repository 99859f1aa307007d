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
  /** `(count, overwhelming)`: adds up to 0.4. */
  readonly simultaneousThreats: Source;
} = {
  lowHealth: (health, max, shape) => scarcity(health, max, shape?.weight ?? 0.35, shape?.onset ?? 0.7),
  resourceDepletion: (left, full, shape) => scarcity(left, full, shape?.weight ?? 0.2, shape?.onset ?? 0.5),
  spatialPressure: (gap, safe, shape) => scarcity(gap, safe, shape?.weight ?? 0.25, shape?.onset ?? 1),
  timePressure: (left, total, shape) => scarcity(left, total, shape?.weight ?? 0.3, shape?.onset ?? 0.5),
  missingInformation: (unknown, all, shape) => excess(unknown, all, shape?.weight ?? 0.15, shape?.onset ?? 0),
  simultaneousThreats: (count, most, shape) => excess(count, most, shape?.weight ?? 0.4, shape?.onset ?? 0),
};
