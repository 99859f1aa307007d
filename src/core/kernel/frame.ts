import type { CurveName, MoodName } from '../declared.js';
import type { Phase } from '../levels.js';
import type { Seconds } from '../math.js';
import type { Mechanics } from '../profile/types.js';

/** Any letter case. Any other text names an ordinary room. */
export type RoomType =
  | 'COMBAT'
  | 'ELITE'
  | 'BOSS'
  | 'EVENT'
  | 'TREASURE'
  | 'REST'
  | 'SHOP'
  | 'TITLE'
  | 'VICTORY'
  | 'DEFEAT'
  | (string & {});

/** A room as `setTension` started it. */
export interface Room {
  /** In upper case. */
  readonly type: RoomType;
  /** 1 to 5, no higher than the room type's ceiling allows. */
  readonly level: number;
  readonly mechanics: Mechanics;
}

/** What music, light and mechanics all read. Immutable, and safe to keep. */
export interface Frame {
  /** Game time: the sum of all updates. */
  readonly time: Seconds;
  /** The tension, 0..1. It glides to `target`. */
  readonly value: number;
  readonly target: number;
  /** What play alone adds, 0..1, without the room's baseline. Directors and pacers read this. */
  readonly stress: number;
  /** The nearest whole level, 1 to 5. */
  readonly level: number;
  readonly phase: Phase;
  /** The profile's tempo, with the moods. A score may play at another: see `bus.tempo()`. */
  readonly bpm: number;
  /** The profile's row for `level`. */
  readonly mechanics: Mechanics;
  readonly room: Room;
  /** The weight of each of the profile's moods, from 0 (off) to 1. */
  readonly moods: Readonly<Record<MoodName, number>>;
  /** Each of the profile's `curves`, read at `value`. */
  readonly curves: Readonly<Record<CurveName, number>>;
}

/** Why the target is what it is. All figures are values (0..1) except the factor. */
export interface Explanation {
  baseline: number;
  sources: { name: string; amount: number }[];
  /** The sum of the sources, at most 1. */
  live: number;
  playerFactor: number;
  stress: number;
  /** The target before the ceiling and the override. */
  mixed: number;
  ceiling: number;
  override: number | null;
  target: number;
  /** The moods that are on or fading, from the bottom to the top. `target` is where the weight is heading. */
  moods: { name: MoodName; weight: number; target: number }[];
}

/** Where on the screen a cue happened, from 0 to 1 across and down. */
export interface CueOptions {
  x?: number;
  y?: number;
}

/** What a `cue` listener is told beside the name. */
export interface CueDetails extends Readonly<CueOptions> {
  /** True when the cue is the landing of an anticipation. */
  readonly anticipated: boolean;
}
