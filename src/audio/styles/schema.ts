import * as v from 'valibot';
import { DEFAULT_SOUND } from '../../core/profile/sound.js';
import { fields, range } from '../../core/schema.js';
import { commonFields } from '../score/fields.js';
import { sampledFields } from './sampled/schema.js';

function maybe(min: number, max: number): v.GenericSchema {
  return v.optional(range(min, max));
}

function listOf(item: v.GenericSchema, min = 1): v.GenericSchema {
  return v.pipe(v.array(item), v.minLength(min));
}

function text(form: RegExp, accepted: string): v.GenericSchema<string> {
  return v.pipe(v.string(accepted), v.regex(form, accepted));
}

/** Spaces in a pattern are only for the eye. */
function notation(form: RegExp, accepted: string): v.GenericSchema<string> {
  return v.pipe(
    v.string(accepted),
    v.check((input) => form.test(input.includes('t') ? input : input.replaceAll(' ', '')), accepted),
  );
}

/** All of a style but `extends` and `instruments`, for one that has instruments of these names. */
export function musicSchema(instruments: string[]): v.GenericSchema {
  const name = v.picklist(instruments);
  const bars = (signs: string, count: string, or = ''): RegExp =>
    RegExp(
      `${or}^((?!-)(${[1, 2, 4, 8, 16].map((length) => `[${signs}\\d.-]{${length}}`).join('|')})(\\|(?!$)|$))${count}$`,
    );
  const pattern = notation(bars('XxoCc<?', '+', '^tune$|'), 'bars of 1, 2, 4, 8 or 16 signs');
  const patterns = v.record(
    name,
    v.lazy((input) => (Array.isArray(input) ? listOf(pattern) : pattern)),
  );
  const first = fields({
    scale: listOf(range(0, 12), 7),
    voicing: listOf(v.pipe(range(0, 13), v.integer()), 3),
    progressions: listOf(text(/^[1-7]{4}$/, 'four scale degrees')),
    tunes: v.optional(listOf(notation(bars('', '{4}'), 'four bars of scale degrees'))),
    parts: v.optional(patterns),
    fills: v.optional(patterns),
    dynamics: v.optional(v.record(name, range(0, 1))),
  });
  const later = v.partial(first);
  const stingers = v.record(
    v.string(),
    listOf(v.tupleWithRest([name, range(0, 30), range(0, 30)], range(-24, 48))),
  );
  return v.partial(
    fields({
      levels: v.tupleWithRest([first], later),
      rooms: v.record(text(/^[^a-z]+$/, 'upper case'), fields({ ...later.entries, minValue: maybe(0, 1) })),
      ambience: patterns,
      stingers,
      chordStingers: stingers,
      reverb: range(0, 1),
      humanize: range(0, 1),
      soundFont: commonFields().src,
    }),
  );
}

/** A whole instrument or, for one that `inherits`, the fields that differ. */
export function instrumentSchema(inherits: boolean): v.GenericSchema {
  const whole = fields({
    layer: v.picklist(Object.keys(DEFAULT_SOUND.layers)),
    patch: v.function(),
    duration: range(0.05, 20),
    note: maybe(12, 108),
    decibels: maybe(-60, 12),
    loop: v.optional(v.boolean()),
    attack: maybe(0, 10),
    release: maybe(0.02, 10),
    pan: maybe(-1, 1),
    room: maybe(0, 1),
    reverb: maybe(0, 1),
    touch: maybe(0, 1),
    sampleRate: maybe(8000, 96000),
    ...sampledFields(),
  });
  return inherits ? v.partial(whole) : whole;
}
