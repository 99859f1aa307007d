import * as v from 'valibot';
import type { Curve } from '../curve.js';
import type { MoodName } from '../declared.js';
import { isRecord } from '../json.js';
import { curve, fields, range } from '../schema.js';
import { lightSchema } from './light.js';
import { modifiersSchema } from './modifiers.js';
import { soundSchema } from './sound.js';
import type { Mood, Profile } from './types.js';

const MAX_MOODS = 256;

/** A mood's `profile` is only an object here: it is checked once it has been merged over the rest. */
function moodsSchema(): v.GenericSchema<Record<MoodName, Mood>> {
  const mood = fields({
    group: v.optional(v.pipe(v.string('a name'), v.nonEmpty('a name'))),
    fade: v.optional(range(0, 600)),
    profile: v.optional(v.custom(isRecord, 'an object')),
    modify: v.optional(modifiersSchema()),
  });
  return v.pipe(
    v.record(v.pipe(v.string(), v.nonEmpty('a name')), mood, 'an object of moods by name'),
    v.maxEntries(MAX_MOODS, `at most ${MAX_MOODS} moods`),
  ) as v.GenericSchema as v.GenericSchema<Record<MoodName, Mood>>;
}

function curvesSchema(): v.GenericSchema<Record<string, Curve>> {
  return v.record(v.string(), curve(-1e15, 1e15), 'an object of curves by name');
}

/** A profile's checks, from which its JSON Schema is made too. */
export function profileSchema(): v.GenericSchema<unknown, Profile> & {
  entries: Record<keyof Profile, v.GenericSchema>;
} {
  const seconds = range(0, 600);
  const count = range(0, 1e6);
  const factor = range(0, 10);
  const below = fields({ below: range(0, 1), factor });
  const above = fields({ above: count, factor });
  // Loose, because games add mechanics of their own.
  const row = v.looseObject({
    difficulty: v.string(),
    enemies: v.pipe(
      fields({ min: count, max: count }),
      v.check(({ min, max }) => min <= max, 'min to be no more than max'),
    ),
    reward: v.string(),
  });
  return fields({
    $schema: v.optional(v.string()),
    version: range(1, 1),
    glide: fields({ rise: seconds, fall: seconds }),
    bpm: curve(30, 240),
    mechanics: fields({ relaxed: row, normal: row, tense: row, crisis: row, extreme: row }),
    rooms: v.record(
      v.string(),
      fields({
        ceiling: v.optional(range(0, 1)),
        fall: v.optional(seconds),
        cue: v.optional(v.nullable(v.string())),
      }),
    ),
    player: fields({
      criticalHealth: below,
      lowHealth: below,
      lowResources: below,
      killStreak: above,
      timeInRoom: above,
    }),
    curves: curvesSchema(),
    moods: moodsSchema(),
    audio: soundSchema(),
    visual: lightSchema(),
  });
}
