import type { Phase } from '../levels.js';
import type { Seconds } from '../math.js';
import type { Mechanics } from '../profile/types.js';

/** Any letter case. Any other text names an ordinary room. */
export type RoomType = 'COMBAT' | 'ELITE' | 'BOSS' | 'EVENT' | 'TREASURE' | 'REST' | 'SHOP' | (string & {});

/** A room as it was set at the door. */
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
  readonly bpm: number;
  /** The profile's row for `level`. */
  readonly mechanics: Mechanics;
  readonly room: Room;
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

/** The options of `bus.anticipate`. */
export interface AnticipateOptions {
  /** Lands on the first downbeat at least this many bars away. Default 2. */
  bars?: number;
  /** Fired on landing. Default: the room type's cue, else `hit`. */
  cue?: string;
  /** Called on the landing frame, after the events. */
  onLand?: (frame: Frame) => void;
}

/** A change that has been announced and has not landed yet. */
export interface Anticipation {
  readonly level: number;
  readonly roomType: RoomType;
  /** The least value that the landing frame will have, unless an override is on. */
  readonly value: number;
  readonly cue: string;
  /** When it was announced and when it lands, on the count of `bus.bar()`. */
  readonly startBar: number;
  readonly landBar: number;
}

/** Each event and its listener. */
export interface BusEvents {
  frame: (frame: Frame) => void;
  level: (level: number, frame: Frame) => void;
  phase: (phase: Phase, frame: Frame) => void;
  room: (room: Room, frame: Frame) => void;
  cue: (name: string, details: CueDetails) => void;
  error: (error: Error) => void;
}
