import { TensionBus } from '../../core/bus/bus.js';
import { sampleCurve } from '../../core/curve.js';
import { expectNumber, expectThat } from '../../core/errors.js';
import { isRecord } from '../../core/json.js';
import { type Level, readLevel } from '../../core/levels.js';
import type { Seconds } from '../../core/math.js';
import type { ProfileInput } from '../../core/profile/index.js';
import { Replay } from '../../core/recording/replay.js';
import type { Recording } from '../../core/recording/schema.js';

/** Tension written out by hand, to render in place of a recording. */
export interface RenderScript {
  duration: Seconds;
  /** The baseline, as `[time, level]` points joined by straight lines. The first one needs no glide. */
  levels?: readonly (readonly [Seconds, Level])[];
  /** Called before each of the 60 updates a second, to set rooms, fire cues or anticipate. */
  onUpdate?: (bus: TensionBus, time: Seconds) => void;
}

/** A bus that can be moved through time. */
export interface BusDriver {
  readonly bus: TensionBus;
  readonly duration: Seconds;
  advance(seconds: Seconds, time: Seconds): void;
}

export function openDriver(input: Recording | RenderScript, profile: ProfileInput | undefined): BusDriver {
  expectThat(isRecord(input), 'renderAudio', 'a recording, or a script with a duration', input);
  if ('version' in input) return new Replay(input as Recording, { profile });
  const { duration, levels = [], onUpdate } = input as RenderScript;
  expectNumber(duration, 'renderAudio: duration', 0);
  expectThat(Array.isArray(levels), 'renderAudio: levels', 'a list of [time, level] pairs', levels);
  let earliest = 0;
  const curve = (levels as NonNullable<RenderScript['levels']>).map((point, i) => {
    const field = `renderAudio: levels[${i}]`;
    return [
      (earliest = expectNumber(point?.[0], `${field}[0]`, earliest)),
      readLevel(point[1], field),
    ] as const;
  });
  const bus = new TensionBus({ profile });
  if (curve[0]) {
    bus.setBaseline(curve[0][1]);
    // Starting from a saved state spares the first level its glide.
    bus.restore({ ...bus.snapshot(), value: bus.explain().target });
    bus.update(0);
  }
  return {
    bus,
    duration,
    advance(seconds, time) {
      if (curve[0]) bus.setBaseline(sampleCurve(curve, time));
      onUpdate?.(bus, time);
      bus.update(seconds);
    },
  };
}
