import type { Seconds } from '../../core/math.js';
import type { Fade } from '../score/fades.js';
import type { ScoreLayer } from '../score/types.js';
import type { Clip } from './clip.js';

export type StemChannel = NonNullable<ScoreLayer['channel']>;

/** Ties the files to the clock. `position` is in seconds of the recording from its first downbeat, and moves at `rate`. */
export interface Pace {
  readonly time: Seconds;
  readonly position: Seconds;
  readonly rate: number;
}

export function timeOf({ time, position, rate }: Pace, at: Seconds): Seconds {
  return time + (at - position) / rate;
}

export function positionAt({ time, position, rate }: Pace, at: Seconds): Seconds {
  return position + (at - time) * rate;
}

/** A clip that has been scheduled. */
export interface Voice {
  /** Replaces its fades from `now` on. */
  setFades(fades: readonly Fade[], now: Seconds): void;
  /** Ends it at a time when it is silent. */
  stop(time: Seconds): void;
}

/** Sounds the clips of one playback: as they are, or stretched. */
export interface ClipOutput<Sound> {
  /** Holds from its time on, in place of any later one. */
  setPace(pace: Pace): void;
  /** `position` is that of the clip's first sample. Nothing of it sounds before the time `earliest`. */
  play(clip: Clip<Sound>, layer: number, position: Seconds, fades: readonly Fade[], earliest: Seconds): Voice;
  /** Arrives within 1% after `seconds`, in place of any later move. The first call sets it at once. */
  setGain(layer: number, gain: number, time: Seconds, seconds: Seconds): void;
  /** Fades out from `time` without a click, and frees everything. */
  dispose(time: Seconds): void;
}
