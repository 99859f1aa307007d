import * as v from 'valibot';
import { anticipationFields, type BusSnapshot, playerSchema, snapshotSchema } from '../kernel/snapshot.js';
import type { Seconds } from '../math.js';
import { PLAYER_FIELDS, type PlayerState } from '../player.js';
import type { ProfileInput } from '../profile/types.js';
import { fields, range } from '../schema.js';

/** Steps are whole microseconds, and tracks count in ten-thousandths. */
export const TICKS_PER_SECOND = 1e6;
export const UNITS = 1e4;
/** On a track: the source was removed, or the override lifted. */
export const ABSENT = -1;
/** About twelve hours of play at 60 Hz with three moving sources. */
export const MAX_NUMBERS = 18_000_000;
export const MAX_EVENTS = 1_000_000;
export const MAX_BYTES = 150_000_000;

/** All that went into a bus, as plain JSON. */
export interface Recording {
  /** 1. */
  version: number;
  /** How the profile differed from the defaults when recording began. */
  profile: ProfileInput;
  /** The bus at that moment. */
  start: BusSnapshot;
  /** The length of each update, in microseconds. */
  steps: number[];
  /** The inputs that may move on every frame. */
  tracks: InputTrack[];
  /** The weights given to `setMood`. One step's are played in this order. */
  moodTracks?: MoodTrack[];
  /** The other inputs, in order. */
  events: RecordedEvent[];
}

/** One input of a recording. At each of `gaps` steps further on, it moves by one of `changes`, in ten-thousandths. */
export interface InputTrack {
  input: 'source' | 'baseline' | 'override' | keyof PlayerState;
  /** Of a source. */
  name?: string;
  decayRate?: number;
  gaps: number[];
  changes: number[];
}

/** The weight of one mood, in the form of an `InputTrack`. */
export interface MoodTrack {
  name: string;
  fade?: Seconds;
  gaps: number[];
  changes: number[];
}

/** An input that comes now and then. `step` is the number of updates before it. */
export type RecordedEvent = { step: number } & (
  | { type: 'room'; level: number; roomType: string }
  | { type: 'cue'; name: string; x?: number; y?: number }
  | { type: 'mark'; kind: string; label?: string }
  | { type: 'anticipate'; level: number; roomType: string; cue: string; bars?: number; seconds?: Seconds }
  | { type: 'cancel' }
  | { type: 'land' }
  | { type: 'mood'; name: string; weight: number; fade?: Seconds }
  | { type: 'pause' }
  | { type: 'resume' }
  | { type: 'wait'; seconds: Seconds }
  | { type: 'player'; player: PlayerState }
  | { type: 'profile'; profile: ProfileInput }
  | { type: 'restore'; snapshot: BusSnapshot }
);

export function recordingSchema(): v.GenericSchema<Recording> {
  // Long columns are checked by a plain loop in the reader, which is far quicker than a schema for each number.
  const column = v.custom<number[]>(Array.isArray, 'a list of numbers');
  const profile = v.custom<ProfileInput>((value) => value !== undefined, 'a profile');
  const snapshot = snapshotSchema();
  const name = v.pipe(v.string(), v.minLength(1, 'text that is not empty'));
  const place = v.optional(range(0, 1));
  const level = range(1, 5);
  const event = <Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
    fields({
      step: v.pipe(range(0, MAX_NUMBERS), v.integer('a whole number')),
      type: v.literal(type),
      ...entries,
    });
  return fields({
    version: range(1, 1),
    profile,
    start: snapshot,
    steps: column,
    tracks: v.array(
      fields({
        input: v.picklist(['source', 'baseline', 'override', ...PLAYER_FIELDS]),
        name: v.optional(name),
        decayRate: v.optional(range(0, Number.MAX_VALUE)),
        gaps: column,
        changes: column,
      }),
    ),
    moodTracks: v.optional(
      v.array(fields({ name, fade: v.optional(range(0, 600)), gaps: column, changes: column })),
    ),
    events: v.array(
      v.variant('type', [
        event('room', { level, roomType: name }),
        event('cue', { name, x: place, y: place }),
        event('mark', { kind: name, label: v.optional(v.string()) }),
        event('anticipate', anticipationFields()),
        event('cancel', {}),
        event('land', {}),
        event('mood', { name, weight: range(0, 1), fade: v.optional(range(0, 600)) }),
        event('pause', {}),
        event('resume', {}),
        event('wait', { seconds: range(0, Number.MAX_VALUE) }),
        event('player', { player: playerSchema() }),
        event('profile', { profile }),
        event('restore', { snapshot }),
      ]),
    ),
  });
}
