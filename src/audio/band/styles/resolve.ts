import * as v from 'valibot';
import { expectThat } from '../../../core/errors.js';
import { DEFAULT_SOUND } from '../../../core/profile/sound.js';
import { isRecord } from '../../../core/json.js';
import { childPath, fields, range, validate } from '../../../core/schema.js';
import { isPattern } from '../score/pattern.js';
import { dungeon } from './dungeon.js';
import { horror } from './horror.js';
import { synthwave } from './synthwave.js';
import type { FullStyle, Style } from './types.js';

let builtIn: Record<string, FullStyle> | undefined;

/** Built once, because recordings are cached by patch. */
export function builtInStyles(): Record<string, FullStyle> {
  return (builtIn ??= { dungeon: dungeon(), synthwave: synthwave(), horror: horror() });
}

function listOf(item: v.GenericSchema, min: number, max: number): v.GenericSchema {
  const accepted = `a list of ${min < max ? `${min} to ` : ''}${max}`;
  return v.pipe(v.array(item, accepted), v.minLength(min, accepted), v.maxLength(max, accepted));
}

function styleSchema(instruments: string[]): v.GenericSchema {
  const { optional, record } = v;
  const name = v.picklist(instruments);
  const text = (test: (text: string) => boolean, accepted: string): v.GenericSchema =>
    v.custom((input) => typeof input === 'string' && test(input), accepted);
  const pattern = text(
    (input) => input === 'tune' || isPattern(input),
    '"tune", or bars of 1, 2, 4, 8 or 16 of the signs 0-9 X x o C c < ? - . joined by |',
  );
  const patterns = record(
    name,
    v.lazy((input) => (Array.isArray(input) ? listOf(pattern, 1, 64) : pattern)),
  );
  const whole = (max: number): v.GenericSchema => v.pipe(range(0, max), v.integer('a whole number'));
  const harmony = {
    scale: listOf(range(0, 12), 7, 7),
    voicing: listOf(whole(13), 3, 6),
    progressions: listOf(
      text((input) => /^[1-7]{4}$/.test(input), 'four scale degrees, such as "1645"'),
      1,
      64,
    ),
  };
  const tune = text(
    (input) => isPattern(input) && /^([\d.-]+\|){3}[\d.-]+$/.test(input),
    'four bars of 0-9 - . joined by |',
  );
  const parts = {
    tunes: optional(listOf(tune, 1, 64)),
    parts: optional(patterns),
    fills: optional(patterns),
  };
  const arrangement = v.partial(fields({ ...harmony, ...parts }));
  return fields({
    extends: optional(v.string()),
    instruments: record(
      v.string(),
      fields({
        layer: v.picklist(Object.keys(DEFAULT_SOUND.layers)),
        patch: v.function('a function'),
        duration: range(0.05, 20),
        note: optional(whole(108)),
        decibels: optional(range(-60, 12)),
        loop: optional(v.boolean()),
        attack: optional(range(0, 10)),
        release: optional(range(0, 10)),
        pan: optional(range(-1, 1)),
        room: optional(range(0, 1)),
      }),
    ),
    levels: v.intersect([listOf(arrangement, 1, 5), v.looseTuple([fields({ ...harmony, ...parts })])]),
    rooms: record(
      v.pipe(
        v.string(),
        v.check((type) => type === type.toUpperCase(), 'a room type in upper case'),
      ),
      fields({ ...arrangement.entries, minValue: optional(range(0, 1)) }),
    ),
    ambience: patterns,
    stingers: record(
      v.string(),
      v.array(v.tupleWithRest([name, range(0, 30), range(0, 30), range(-24, 48)], range(-24, 48))),
    ),
    reverb: range(0, 1),
  });
}

/** Spreading would make something of text or a number, and the schema would never see the mistake. */
function fieldsOf<Fields extends object>(input: Fields | undefined, path: string): Fields {
  expectThat(input === undefined || isRecord(input), path, 'an object', input);
  return input ?? ({} as Fields);
}

function extend(style: Style, path: string): FullStyle {
  const { extends: parent, instruments: own, ambience, stingers } = fieldsOf(style, path);
  const styles = builtInStyles();
  const base = styles[validate(v.picklist(Object.keys(styles)), parent ?? 'dungeon', `${path}.extends`)]!;
  const instruments = { ...base.instruments };
  for (const [name, changes] of Object.entries(fieldsOf(own, `${path}.instruments`))) {
    instruments[name] = {
      ...instruments[name]!,
      ...fieldsOf(changes, childPath(`${path}.instruments`, name)),
    };
  }
  const merged = {
    ...base,
    ...style,
    instruments,
    ambience: { ...base.ambience, ...fieldsOf(ambience, `${path}.ambience`) },
    stingers: { ...base.stingers, ...fieldsOf(stingers, `${path}.stingers`) },
  };
  return validate(styleSchema(Object.keys(instruments)), merged, path) as FullStyle;
}

/** The built-in styles and the user's own, completed and checked. */
export function resolveStyles(own: Record<string, Style> = {}): Map<string, FullStyle> {
  const styles = new Map(Object.entries(builtInStyles()));
  for (const [name, style] of Object.entries(fieldsOf(own, 'styles'))) {
    styles.set(name, extend(style, childPath('styles', name)));
  }
  return styles;
}
