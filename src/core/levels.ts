import { type Curve, sampleCurve } from './curve.js';
import { expectNumber, mismatch } from './errors.js';

/** The names of levels 1 to 5. */
export const LEVEL_NAMES = ['relaxed', 'normal', 'tense', 'crisis', 'extreme'] as const;
/** The name of a whole level. */
export type LevelName = (typeof LEVEL_NAMES)[number];

/** 1 to 5, fractions allowed, or a level's name. Never a 0..1 value: convert that with `toLevel`. */
export type Level = number | LevelName;

export const PHASES = ['recovery', 'baseline', 'escalation', 'spike'] as const;
/** Recovery is below 0.25, baseline below 0.55, escalation below 0.8, and the rest is a spike. */
export type Phase = (typeof PHASES)[number];

/** The values at which levels 2 to 5 become the nearest row, and at which each later phase starts. */
export const LEVEL_THRESHOLDS = [0.15, 0.45, 0.7, 0.9];
export const PHASE_THRESHOLDS = [0.25, 0.55, 0.8];

export const VALUE_BY_LEVEL: Curve = [
  [1, 0],
  [2, 0.3],
  [3, 0.6],
  [4, 0.8],
  [5, 1],
];
export const LEVEL_BY_VALUE: Curve = [
  [0, 1],
  [0.3, 2],
  [0.6, 3],
  [0.8, 4],
  [1, 5],
];

/** A level as a number of 1 or more. `call` names the caller in the error. */
export function readLevel(level: Level, call: string): number {
  const number =
    typeof level === 'string' ? LEVEL_NAMES.indexOf(level.toLowerCase() as LevelName) + 1 : level;
  if (typeof number === 'number' && number >= 1) return number;
  const hint =
    typeof level === 'number' && level >= 0 ? `. For a 0..1 value, call ${call}(toLevel(${level}))` : '';
  throw new RangeError(
    mismatch(call, `a level from 1 to 5 or one of ${LEVEL_NAMES.join(', ')}`, level) + hint,
  );
}

/** Converts a level (1 to 5, or its name) to a value (0..1). */
export function toValue(level: Level): number {
  return sampleCurve(VALUE_BY_LEVEL, readLevel(level, 'toValue'));
}

/** Converts a value (0..1, clamped) to a level (1 to 5, with a fraction). */
export function toLevel(value: number): number {
  return sampleCurve(LEVEL_BY_VALUE, expectNumber(value, 'toLevel'));
}

/** How many thresholds the value has reached. Those below `held` let go a little late, so jitter cannot flap. */
export function countReached(thresholds: readonly number[], value: number, held = 0): number {
  let count = 0;
  while (count < thresholds.length && value >= thresholds[count]! - (count < held ? 0.03 : 1e-9)) count++;
  return count;
}

export function phaseOf(value: number): Phase {
  return PHASES[countReached(PHASE_THRESHOLDS, value)]!;
}
