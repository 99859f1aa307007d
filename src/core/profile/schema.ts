import * as v from 'valibot';
import { curve, fields, range } from '../schema.js';
import { lightSchema } from './light.js';
import { soundSchema } from './sound.js';

/** The one definition of a profile: its checks, its types and its JSON Schema all come from here. */
export function profileSchema() {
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
    audio: soundSchema(),
    visual: lightSchema(),
  });
}
