import * as v from 'valibot';
import { expectThat } from '../../core/errors.js';
import { DEFAULT_SOUND } from '../../core/profile/sound.js';
import { isRecord } from '../../core/json.js';
import { childPath, fields, range, validate } from '../../core/schema.js';
import { isSampled, sampledFields } from './sampled/schema.js';
import { commonFields } from '../score/fields.js';
import { builtInStyles } from './built-in/index.js';
import type { FullStyle, Instrument, Style } from './types.js';

/** These always merge by field. Any other name is free for a whole instrument of the user's, such as a `flute`. */
// prettier-ignore
const CORE_INSTRUMENTS = [
  'pad', 'keys', 'bell', 'bass', 'lead', 'horn', 'arp', 'stab', 'kick', 'snare', 'tom', 'hat', 'crash', 'boom', 'smack',
  'air', 'wind', 'roar', 'heart', 'hiss', 'drip', 'creak', 'siren', 'whisper', 'shriek',
];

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

function styleSchema(instruments: string[]): v.GenericSchema {
  const name = v.picklist(instruments);
  const maybe = (min: number, max: number): v.GenericSchema => v.optional(range(min, max));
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
  return fields({
    instruments: v.record(
      v.string(),
      fields({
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
      }),
    ),
    levels: v.tupleWithRest([first], later),
    rooms: v.record(text(/^[^a-z]+$/, 'upper case'), fields({ ...later.entries, minValue: maybe(0, 1) })),
    ambience: patterns,
    stingers,
    chordStingers: stingers,
    reverb: range(0, 1),
    humanize: range(0, 1),
    soundFont: v.optional(commonFields().src),
  });
}

/** Spreading would make something of text or a number, and the schema would never see the mistake. */
function fieldsOf<Fields extends object>(input: Fields | undefined, path: string): Fields {
  expectThat(input === undefined || isRecord(input), path, 'an object', input);
  return input ?? ({} as Fields);
}

/** What an instrument takes from the built-in one of the same name. */
function inherited(
  name: string,
  builtIn: Instrument | undefined,
  given: Partial<Instrument>,
): Partial<Instrument> {
  if (!builtIn || !given.patch) return builtIn ?? {};
  if (given.layer && given.duration && !CORE_INSTRUMENTS.includes(name)) return {};
  // These two suit the built-in patch, and would only dull another.
  const { touch: _touch, sampleRate: _sampleRate, ...rest } = builtIn;
  return rest;
}

function extend(style: Style, path: string): FullStyle {
  const {
    extends: parent,
    instruments: own,
    ambience,
    stingers,
    chordStingers,
    ...rest
  } = fieldsOf(style, path);
  const styles = builtInStyles();
  const base = styles[validate(v.picklist(Object.keys(styles)), parent ?? 'dungeon', `${path}.extends`)]!;
  const instruments = { ...base.instruments };
  for (const [name, changes] of Object.entries(fieldsOf(own, `${path}.instruments`))) {
    const where = childPath(`${path}.instruments`, name);
    const given = fieldsOf(changes, where);
    const needsSoundFont = given.program !== undefined || given.drum !== undefined;
    expectThat(rest.soundFont || !needsSoundFont, `${path}.soundFont`, `a file for ${where}`, rest.soundFont);
    // A sampled instrument is never rendered, so it need not say how.
    instruments[name] = {
      ...(isSampled(given) && { patch() {}, duration: 1 }),
      ...inherited(name, instruments[name], given),
      ...given,
    } as Instrument;
  }
  const merged = {
    ...base,
    ...rest,
    instruments,
    ambience: { ...base.ambience, ...fieldsOf(ambience, `${path}.ambience`) },
    stingers: { ...base.stingers, ...fieldsOf(stingers, `${path}.stingers`) },
    chordStingers: { ...base.chordStingers, ...fieldsOf(chordStingers, `${path}.chordStingers`) },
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
