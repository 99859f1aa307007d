import type { CueName } from '../declared.js';
import type { CueDetails, Frame, Room, RoomType } from '../kernel/frame.js';
import type { Phase } from '../levels.js';
import type { Seconds } from '../math.js';

export type * from '../kernel/frame.js';

/** The options of `bus.setMood`. */
export interface MoodOptions {
  /** How long a fade from 0 to 1 takes, in place of the mood's own `fade`. 0 is instant. */
  fade?: Seconds;
}

/** The options of `bus.anticipate`. */
export interface AnticipateOptions {
  /** Lands on the first downbeat at least this many bars away. Default 2. */
  bars?: number;
  /** In place of `bars`: lands on the beat nearest to this time, which becomes a downbeat. */
  seconds?: Seconds;
  /** Fired on landing. Default: the room type's cue, else `hit`. */
  cue?: CueName;
  /** Called on the landing frame, after the events. */
  onLand?: (frame: Frame) => void;
  /** Called when it ends without landing. Exactly one of the two is called. */
  onCancel?: () => void;
}

/** A change that has been announced and has not landed yet. */
export interface Anticipation {
  readonly level: number;
  readonly roomType: RoomType;
  /** The least value that the landing frame will have, unless an override is on. */
  readonly value: number;
  readonly cue: CueName;
  /** When it was announced and when it lands, on the count of `bus.bar()`. With `seconds`, that may be inside a bar. */
  readonly startBar: number;
  readonly landBar: number;
}

/** Each event and its listener. */
export interface BusEvents {
  frame: (frame: Frame) => void;
  level: (level: number, frame: Frame) => void;
  phase: (phase: Phase, frame: Frame) => void;
  room: (room: Room, frame: Frame) => void;
  cue: (name: CueName, details: CueDetails) => void;
  /** In the update in which a beat is heard. `count` is `bus.beat()`, rounded down. */
  beat: (count: number, frame: Frame) => void;
  /** The same for each downbeat, with the count of `bus.bar()`. */
  bar: (count: number, frame: Frame) => void;
  /** On each beat while there is a heartbeat. `strength` is above 0 and at most 1. */
  heartbeat: (strength: number, frame: Frame) => void;
  error: (error: Error) => void;
}
