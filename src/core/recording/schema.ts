import * as v from 'valibot';
import { snapshotSchema } from '../kernel/snapshot.js';
import { PLAYER_FIELDS } from '../player.js';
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

export function recordingSchema() {
  // Long columns are checked by a plain loop in the reader, which is far quicker than a schema for each number.
  const column = v.custom<number[]>(Array.isArray, 'a list of numbers');
  const profile = v.custom<ProfileInput>((value) => value !== undefined, 'a profile');
  const snapshot = snapshotSchema();
  const name = v.pipe(v.string(), v.minLength(1, 'text that is not empty'));
  const place = v.optional(range(0, 1));
  const level = range(1, 5);
  /** `step` is the number of updates that came before the event. */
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
    /** The length of each update. */
    steps: column,
    /** Inputs that may move every frame. At each of `gaps` steps further on, the input moves by one of `changes`. */
    tracks: v.array(
      fields({
        input: v.picklist(['source', 'baseline', 'override', ...PLAYER_FIELDS]),
        name: v.optional(name),
        decayRate: v.optional(range(0, Number.MAX_VALUE)),
        gaps: column,
        changes: column,
      }),
    ),
    /** The weights given to `setMood`, in the form of `tracks`. One step's are played in this order. */
    moodTracks: v.optional(
      v.array(fields({ name, fade: v.optional(range(0, 600)), gaps: column, changes: column })),
    ),
    events: v.array(
      v.variant('type', [
        event('room', { level, roomType: name }),
        event('cue', { name, x: place, y: place }),
        event('mark', { kind: name, label: v.optional(v.string()) }),
        event('anticipate', { level, roomType: name, cue: name, bars: range(0, 66) }),
        event('cancel', {}),
        event('land', {}),
        event('mood', { name, weight: range(0, 1), fade: v.optional(range(0, 600)) }),
        event('pause', {}),
        event('resume', {}),
        event('wait', { seconds: range(0, Number.MAX_VALUE) }),
        event('player', { player: snapshot.entries.player }),
        event('profile', { profile }),
        event('restore', { snapshot }),
      ]),
    ),
  });
}

/** All that went into a bus, as plain JSON. */
export type Recording = v.InferOutput<ReturnType<typeof recordingSchema>>;
export type RecordedEvent = Recording['events'][number];
export type Track = Recording['tracks'][number];
export type MoodTrack = NonNullable<Recording['moodTracks']>[number];
