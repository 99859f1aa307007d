import * as v from 'valibot';
import { range } from '../../core/schema.js';
import type { TempoOptions } from './tempo.js';
import type { FadeCurve, ScoreSource, SectionRules } from './types.js';

type Optional<Value> = v.OptionalSchema<v.GenericSchema<Value>, undefined>;

const LEVEL_PAIR = 'two levels from 1 to 5, the lower first';

export function whole(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(range(min, max), v.integer('a whole number'));
}

export function list<Item>(item: v.GenericSchema<Item>, min: number, max: number): v.GenericSchema<Item[]> {
  const accepted = `a list of ${min} to ${max}`;
  return v.pipe(v.array(item, accepted), v.minLength(min, accepted), v.maxLength(max, accepted));
}

export function risingPair(min: number, max: number, accepted: string): v.GenericSchema<readonly number[]> {
  return v.pipe(
    v.strictTuple([range(min, max), range(min, max)], accepted),
    v.check(([low, high]) => low <= high, accepted),
  );
}

/** The checks that several parts of a score share. */
export function commonFields(): {
  text: v.GenericSchema<string>;
  src: v.GenericSchema<ScoreSource>;
  /** A layer's `from` or `to`. */
  edge: Optional<number | readonly number[]>;
  gain: Optional<number>;
  seconds: Optional<number>;
  flag: Optional<boolean>;
  fadeCurve: Optional<FadeCurve>;
} {
  const text = v.pipe(v.string('text'), v.minLength(1, 'text that is not empty'));
  return {
    text,
    src: v.union([text, list(text, 1, 8)], 'a path or a list of 1 to 8 paths'),
    edge: v.optional(v.union([range(1, 5), risingPair(1, 5, LEVEL_PAIR)], `a level, or ${LEVEL_PAIR}`)),
    gain: v.optional(range(0, 4)),
    seconds: v.optional(range(0, 600)),
    flag: v.optional(v.boolean()),
    fadeCurve: v.optional(v.picklist(['equalPower', 'linear'])),
  };
}

/** The entries that a section of any kind has. */
export function sectionRules(): { [Field in keyof SectionRules]-?: Optional<Required<SectionRules>[Field]> } {
  const { text, flag } = commonFields();
  return {
    levels: v.optional(risingPair(1, 5, LEVEL_PAIR)),
    rooms: v.optional(list(text, 1, 64)),
    moods: v.optional(list(text, 1, 64)),
    once: flag,
    next: v.optional(v.nullable(text)),
  };
}

/** The entries by which a section of any kind sets its tempo. */
export function tempoFields(): {
  [Field in keyof TempoOptions]-?: v.OptionalSchema<v.GenericSchema<readonly number[]>, undefined>;
} {
  const ratios = 'two ratios of its own tempo';
  return {
    tempo: v.optional(v.strictTuple([range(0.5, 1), range(1, 2)], `${ratios}, such as [0.85, 1.15]`)),
    follow: v.optional(risingPair(0.5, 2, `${ratios} from 0.5 to 2, the slower first`)),
  };
}
