import { expectThat } from '../../errors.js';
import { clamp } from '../../math.js';
import { numberOption, readOptions } from '../options.js';

/** The names of the built-in run curves. */
export const RUN_CURVES = ['linear', 'ascending', 'mountain', 'step', 'wave', 'spike'] as const;

/** A curve's name, or a function from progress through the run (0..1) to a value (0..1). */
export type RunCurve = (typeof RUN_CURVES)[number] | ((progress: number) => number);

/** When `RunPacer.getAdvice` stops saying `hold`. */
export interface RunPacerOptions {
  /** The adjustment above which to press harder. Default 0.2. */
  pressAbove?: number;
  /** The adjustment below which to throttle spawns. Default -0.3. */
  throttleBelow?: number;
}

const SHAPES: Record<(typeof RUN_CURVES)[number], (t: number) => number> = {
  linear: (t) => t,
  ascending: (t) => t ** 1.5,
  mountain: (t) => Math.sin(Math.PI * t),
  step: (t) => Math.floor(4 * t) / 4,
  wave: (t) => (Math.sin(3 * Math.PI * t) + t) / 2,
  spike: (t) => t ** 3,
};

export function readCurve(curve: RunCurve, field: string): (progress: number) => number {
  if (typeof curve === 'function') return curve;
  expectThat(RUN_CURVES.includes(curve), field, `a function or one of ${RUN_CURVES.join(', ')}`, curve);
  return SHAPES[curve];
}

/** These are asked every frame, so a NaN counts as 0 and does not throw. */
function unit(value: number): number {
  return typeof value === 'number' && value > 0 ? clamp(value) : 0;
}

/** Says how tense a run should be at each point, and whether play is above or below that. Advice only. */
export class RunPacer {
  readonly #curve: (progress: number) => number;
  readonly #limits: Required<RunPacerOptions>;

  constructor(curve: RunCurve = 'ascending', options: RunPacerOptions = {}) {
    this.#curve = readCurve(curve, 'RunPacer: curve');
    this.#limits = readOptions('RunPacer', options, {
      pressAbove: numberOption(0.2, 0, 1),
      throttleBelow: numberOption(-0.3, -1, 0),
    });
  }

  /** The curve's value at `progress`. Both are clamped to 0..1. */
  getTargetTension(progress: number): number {
    return unit(this.#curve(unit(progress)));
  }

  /** The target less `current`, which is usually `bus.frame.stress`. Positive means that play is too calm. */
  getPacingAdjustment(current: number, progress: number): number {
    return this.getTargetTension(progress) - unit(current);
  }

  /** The adjustment in a word. */
  getAdvice(current: number, progress: number): 'press' | 'hold' | 'throttle' {
    const adjustment = this.getPacingAdjustment(current, progress);
    // The margin keeps 0.8 - 0.6 from counting as more than 0.2.
    if (adjustment > this.#limits.pressAbove + 1e-9) return 'press';
    return adjustment < this.#limits.throttleBelow - 1e-9 ? 'throttle' : 'hold';
  }
}
