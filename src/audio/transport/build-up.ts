import type { Seconds } from '../../core/math.js';
import type { Landing } from './bus-reader.js';
import { type Cursor, findStep, STEPS_PER_BEAT } from './cursor.js';
import { startsA, type TempoMap } from './tempo-map.js';
import { type Cancel, EPSILON, type StepEvent } from './types.js';

/** The riser's longest run. The tempo is held for as long, which is what fixes the time of the landing. */
const LONGEST_BARS = 3;

/** The run-up to a landing. The sound has to know its time before the bus does, and to the sample. */
export class BuildUp {
  /** The latest forecast. Its value may move until the end. */
  landing: Landing;
  /** Infinity until the build-up begins, and in a replay of an anticipation that never landed. */
  time: Seconds = Infinity;
  /** The bus's tempo as it is held, once the build-up has begun. */
  heldBpm: number | undefined;
  hasHit = false;
  /** These take back the riser and the hit. */
  readonly cancels: (Cancel | undefined)[] = [];

  constructor(landing: Landing) {
    this.landing = landing;
  }

  /** Begins if the landing is near and no change of section comes first. Returns when the riser should end. */
  begin(
    cursor: Cursor,
    map: TempoMap,
    busBpm: number,
    now: Seconds,
    nextChange: Seconds,
  ): Seconds | undefined {
    const { bar, recordedIn } = this.landing;
    const downbeat = (count: number): Seconds =>
      findStep(cursor, busBpm, (step) => step.downbeat.bar >= count).time;
    const first = cursor.downbeat.bar + +(cursor.beatInBar > EPSILON);
    const isRecorded = recordedIn !== undefined && recordedIn < Infinity;
    if (!isRecorded && bar - cursor.countAt(cursor.beat).bar > LONGEST_BARS + EPSILON) return undefined;
    const lands = (step: StepEvent): boolean =>
      startsA('beat', step) && step.bar + step.step / STEPS_PER_BEAT / step.beatsPerBar > bar - EPSILON;
    const time = isRecorded
      ? now + recordedIn
      : (map.find(lands)?.event ?? findStep(cursor, busBpm, (step) => lands(step.toEvent(0, 0, null)))).time;
    if (nextChange < time - EPSILON) return undefined;
    this.heldBpm = busBpm;
    if (isRecorded) {
      // The tempo is bent so that the nearest downbeat falls on the recorded time.
      const downbeats = Array.from({ length: LONGEST_BARS + 1 }, (_, i) => downbeat(first + i));
      if (time > downbeats[LONGEST_BARS - 1]! + EPSILON) return (this.heldBpm = undefined);
      const nearest = downbeats.reduce((a, b) => (Math.abs(b - time) < Math.abs(a - time) ? b : a));
      const ratio = (nearest - cursor.time) / (time - cursor.time);
      if (ratio > EPSILON && ratio < 2) this.heldBpm *= ratio;
    }
    if (recordedIn !== Infinity) this.time = time;
    return time;
  }

  /** Whether it lands on this step and inside a bar, as one that was given in seconds may. The bar then ends here. */
  cutsBarAt({ time, beatInBar, entry }: Cursor): boolean {
    if (entry.timing?.keepsBars) return false;
    return Math.abs(time - this.time) < EPSILON && beatInBar > EPSILON && !Number.isInteger(this.landing.bar);
  }

  cancel(time: Seconds): void {
    for (const cancel of this.cancels.splice(0)) cancel?.(time);
  }
}
