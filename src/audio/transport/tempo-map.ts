import type { Count } from '../../core/bus/port.js';
import { clamp, type Seconds } from '../../core/math.js';
import type { Cursor } from './cursor.js';
import { type Beats, EPSILON, type StepEvent } from './types.js';

/** A step that has been given its time. */
export interface ScheduledStep {
  /** Its start as the step before left it. That differs from `start` where an entry begins. */
  readonly before: Cursor;
  readonly start: Cursor;
  readonly to: Beats;
  readonly event: StepEvent;
  readonly style: string | null;
}

/** The boundaries that a sound can wait for. */
export type GridUnit = 'step' | 'beat' | 'bar';

export function startsA(unit: GridUnit, { step }: { readonly step: number }): boolean {
  return unit === 'step' || (unit === 'bar' ? step : step % 4) === 0;
}

/**
 * The steps from the one being heard to the latest, laid end to end, each at the tempo of its turn. Nothing is derived
 * from a tempo curve afterwards, so no change of tempo can lose a step or count one twice.
 */
export class TempoMap {
  #steps: ScheduledStep[] = [];

  get isEmpty(): boolean {
    return this.#steps.length === 0;
  }

  get latest(): ScheduledStep | undefined {
    return this.#steps.at(-1);
  }

  add(step: ScheduledStep): void {
    this.#steps.push(step);
  }

  /** The step that sounds at a time, or the nearest one. */
  at(time: Seconds): ScheduledStep | undefined {
    const steps = this.#steps;
    let i = 0;
    while (i + 1 < steps.length && steps[i + 1]!.event.time <= time + EPSILON) i++;
    return steps[i];
  }

  /** The bus's fractional counts at a time, and the metre there. */
  countAt(time: Seconds): (Count & { beatsPerBar: number }) | null {
    const step = this.at(time);
    if (!step) return null;
    const { start, to, event } = step;
    const share = clamp((time - event.time) / event.duration);
    const { beat, bar } = start.countAt(start.beat + (to - start.beat) * share);
    return { beat, bar, beatsPerBar: event.beatsPerBar };
  }

  find(test: (event: StepEvent) => boolean): ScheduledStep | undefined {
    return this.#steps.find(({ event }) => test(event));
  }

  /** Drops the steps from a time on, and returns the first of them. */
  cutFrom(time: Seconds): ScheduledStep | undefined {
    const first = this.#steps.findIndex(({ event }) => event.time > time - EPSILON);
    return first < 0 ? undefined : this.#steps.splice(first)[0];
  }

  forgetBefore(time: Seconds): void {
    while (this.#steps[1] && this.#steps[1].event.time <= time) this.#steps.shift();
  }
}
