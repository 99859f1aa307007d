import type { TensionBus } from '../../core/bus/bus.js';
import type { Anticipation } from '../../core/bus/types.js';
import { countReached, LEVEL_THRESHOLDS } from '../../core/levels.js';
import type { Seconds } from '../../core/math.js';
import { EPSILON, type Grid } from './grid.js';
import type { Situation } from '../score/router.js';
import type { Cancel } from './stage.js';

/** The riser's longest run. The tempo is held for as long, which is what fixes the time of the landing. */
const BUILD_UP_BARS = 3;

/** An anticipation, as the sound has to know it: before the bus does, and to the sample. */
export class Landing {
  readonly anticipation: Anticipation;
  /** Infinity until the build-up begins. */
  time: Seconds = Infinity;
  /** The length of a step during the build-up. */
  stepDuration: Seconds | undefined;
  hit = false;
  /** These take back the riser and the hit. */
  readonly cancels: (Cancel | undefined)[] = [];
  readonly #recordedTime: Seconds | undefined;

  /** A replay says when it landed, and the downbeat is moved to meet it. */
  constructor(anticipation: Anticipation, recordedTime: Seconds | undefined) {
    this.anticipation = anticipation;
    this.#recordedTime = recordedTime;
  }

  /**
   * Begins the build-up if it is near enough and no bridge or transition comes first. Returns when the riser should
   * end.
   */
  arm(grid: Grid, duration: Seconds, beatsPerBar: number, nextChange: Seconds): Seconds | undefined {
    const stepsPerBar = beatsPerBar * 4;
    let steps = (this.anticipation.landBar - grid.bar) * stepsPerBar - grid.step;
    const recorded = this.#recordedTime;
    const time = recorded !== undefined && recorded < Infinity ? recorded : grid.time + steps * duration;
    const stepsAway = (time - grid.time) / duration;
    if (stepsAway > BUILD_UP_BARS * stepsPerBar + EPSILON || nextChange < time - EPSILON) return undefined;
    if (time === recorded)
      steps = Math.max(1, Math.round((stepsAway + grid.step) / stepsPerBar)) * stepsPerBar - grid.step;
    this.stepDuration = stepsAway > steps / 2 && steps > 0 ? (time - grid.time) / steps : duration;
    this.time = recorded ?? time;
    return time;
  }

  /** The bus's state just after the landing, as far as it can be foreseen. */
  situation(bus: TensionBus): Situation {
    const { value, roomType } = this.anticipation;
    const { override, stress } = bus.explain();
    const ceiling = bus.profile.rooms[roomType]?.ceiling ?? 1;
    const target = override ?? Math.min(ceiling, value + (1 - value) * stress);
    return { level: 1 + countReached(LEVEL_THRESHOLDS, target), target, roomType };
  }

  cancel(time: Seconds): void {
    for (const cancel of this.cancels.splice(0)) cancel?.(time);
  }
}
