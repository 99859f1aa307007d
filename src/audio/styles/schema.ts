import * as v from 'valibot';
import { DEFAULT_SOUND } from '../../core/profile/sound.js';
import { fields, range } from '../../core/schema.js';
import { MARKS, PLAY_WORD } from '../form/index.js';
import { LINE_WORDS } from '../theory/patterns.js';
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

/** Bars of these signs, besides `.` and `-`, or one of the words. Spaces in a pattern are only for the eye. */
function notation(
  signs: string,
  bars: string,
  accepted: string,
  words: readonly string[] = [],
): v.GenericSchema<string> {
  const lengths = [1, 2, 3, 4, 6, 8, 12, 16].map((length) => `[${signs}.-]{${length}}`);
  const form = RegExp(`^((?!-)(${lengths.join('|')})(\\|(?!$)|$))${bars}$`);
  return v.pipe(
    v.string(accepted),
    v.check((input) => words.includes(input) || form.test(input.replaceAll(' ', '')), accepted),
  );
}

function oneOrList(item: v.GenericSchema): v.GenericSchema {
  return v.lazy((input) => (Array.isArray(input) ? listOf(item) : item));
}

function whole(min: number, max: number): v.GenericSchema {
  return v.pipe(range(min, max), v.integer('a whole number'));
}

/** A number, or the one word that may stand in its place. */
function numberOr(word: string, number: v.GenericSchema): v.GenericSchema {
  return v.lazy((input) => (typeof input === 'string' ? v.picklist([word]) : number));
}

function words(isWord: (word: string) => boolean, least: number, accepted: string): v.GenericSchema {
  const split = (input: string): string[] => input.split(' ').filter(Boolean);
  return v.pipe(
    v.string(accepted),
    v.check((input) => split(input).length >= least && split(input).every(isWord), accepted),
  );
}

function formSchema(): v.GenericSchema {
  const byRound = (item: v.GenericSchema): v.GenericSchema => v.optional(oneOrList(item));
  const passage = fields({
    name: v.string('a name'),
    bars: whole(1, 64),
    dynamics: words((word) => Object.hasOwn(MARKS, word), 1, `marks from ${Object.keys(MARKS).join(', ')}`),
    play: oneOrList(words((word) => PLAY_WORD.test(word), 0, 'all, or roles such as "chords figure bass@5"')),
    tune: byRound(
      v.picklist(['theme', 'second', 'episode', 'contrast', 'fragment', 'sequence', 'slow', 'ending']),
    ),
    soloist: byRound(numberOr('all', whole(1, 16))),
    octave: byRound(whole(-1, 1)),
    key: byRound(numberOr('relative', whole(-11, 11))),
    breath: v.optional(v.boolean()),
    last: v.optional(v.boolean()),
  });
  return v.record(
    text(/^([1-5]|fall|(?!\d+$)[^a-z]+)$/, 'a level, an upper-case room type or "fall"'),
    listOf(passage),
  );
}

function themeSchema(): v.GenericSchema {
  const accepted = 'one bar of x, - and . with a note in it';
  const rhythms = listOf(v.pipe(notation('x', '{1}', accepted), v.includes('x', accepted)));
  return fields({ motifs: rhythms, answers: rhythms, closes: rhythms, leaps: range(0, 1) });
}

/** All of a style but `extends` and `instruments`, for one that has instruments of these names. */
export function musicSchema(instruments: string[]): v.GenericSchema {
  const name = v.picklist(instruments);
  const accepted = `bars of 1, 2, 4, 8 or 16 signs (3, 6 or 12 for triplets), or one of ${LINE_WORDS.join(', ')}`;
  const patterns = v.record(name, oneOrList(notation('\\dXxoCc<?', '+', accepted, LINE_WORDS)));
  const force = range(0, 3);
  const first = fields({
    scale: listOf(range(0, 12), 7),
    voicing: listOf(whole(0, 13), 3),
    progressions: listOf(text(/^[1-7]{4}$/, 'four scale degrees')),
    cadence: v.optional(text(/^[1-7][1-7V]$/, 'two scale degrees')),
    tunes: v.optional(listOf(notation('\\d', '{4}', 'four bars of scale degrees'))),
    parts: v.optional(patterns),
    fills: v.optional(patterns),
    dynamics: v.optional(
      v.record(
        name,
        v.lazy((input) => (Array.isArray(input) ? v.strictTuple([force, force]) : force)),
      ),
    ),
    passages: v.optional(v.record(v.string(), patterns)),
    manner: v.optional(v.picklist(['tender', 'plain', 'bouncy', 'driven'])),
    swing: maybe(0, 1),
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
      form: formSchema(),
      theme: themeSchema(),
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
  const complete = fields({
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
  return inherits ? v.partial(complete) : complete;
}
