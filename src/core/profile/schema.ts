import * as v from 'valibot';
import type { Curve } from '../curve.js';
import type { CueName, CurveName, DeclaredPart, GameTypes, MoodName } from '../declared.js';
import { isRecord } from '../json.js';
import type { Seconds } from '../math.js';
import { curve, fields, range } from '../schema.js';
import { lightSchema } from './light.js';
import { modifiersSchema, type MoodModifiers } from './modifiers.js';
import { soundSchema } from './sound.js';

export type Checked = Declared<v.InferOutput<ReturnType<typeof profileSchema>>>;

export type DeepPartial<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;

/** A profile's type with the names from `GameTypes` in it. With nothing declared, it is `Whole` itself. */
type Declared<Whole> = [keyof GameTypes] extends [never]
  ? Whole
  : {
      [Part in keyof Whole]: Part extends 'mechanics'
        ? { [Row in keyof Whole[Part]]: DeclaredRow<Whole[Part][Row]> }
        : Part extends 'rooms'
          ? Record<string, { ceiling?: number; fall?: Seconds; cue?: CueName | null }>
          : Part extends 'audio' | 'visual'
            ? DeclaredCues<Whole[Part]>
            : Part extends 'curves'
              ? Record<CurveName, Curve>
              : Whole[Part];
    };

type DeclaredRow<Row> = {
  [Key in keyof Row as string extends Key ? never : Key]: Row[Key];
} & DeclaredPart<'mechanics', Record<string, unknown>>;

type DeclaredCues<Part> = {
  [Field in keyof Part]: Field extends 'stingers' | 'cues'
    ? Record<CueName, Part[Field][keyof Part[Field]]>
    : Part[Field];
};

/** Something that colours the tension, such as a biome or being under water. `bus.setMood` gives it a weight. */
export interface Mood {
  /** Turning on one mood of a group fades the others of that group out. */
  group?: string;
  /** How long a fade from 0 to 1 takes. Default 1. */
  fade?: Seconds;
  /** Takes the place of the same parts of the profile, by the mood's weight. */
  profile?: DeepPartial<Omit<Checked, '$schema' | 'version' | 'moods'>>;
  /** Combines with whatever the tension gives. */
  modify?: MoodModifiers;
}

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
    curves: curvesSchema(),
    moods: moodsSchema(),
    audio: soundSchema(),
    visual: lightSchema(),
  });
}
