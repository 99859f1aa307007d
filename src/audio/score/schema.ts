import * as v from 'valibot';
import { expectThat } from '../../core/errors.js';
import { isRecord, readJson } from '../../core/json.js';
import { childPath, expectVersion, fields, validate } from '../../core/schema.js';
import { toText } from '../../core/text.js';
import { commonFields, list } from './fields.js';
import { kindOf, type SectionFormat } from './section-kind.js';
import type { Score } from './types.js';

const MAX_SCORE_LENGTH = 1_000_000;

/** The shape of a score that may hold these kinds of section. */
export function schemaFor(kinds: readonly SectionFormat[]): v.GenericSchema<Score> {
  const { text, src, gain, seconds, flag, fadeCurve } = commonFields();
  const schemas = new Map(kinds.map((kind) => [kind, kind.schema()]));
  // Choosing first names the faulty field, where a union could only say that no kind fits.
  const section = v.lazy((input) =>
    input === undefined
      ? v.union([...schemas.values()].reverse())
      : schemas.get(kindOf(kinds, isRecord(input) ? input : {}))!,
  );
  const ofKinds = Object.fromEntries(kinds.flatMap((kind) => Object.entries(kind.scoreFields?.() ?? {})));
  const transition = fields({
    from: v.optional(text),
    to: v.optional(text),
    at: v.optional(v.picklist(['now', 'beat', 'bar', 'end'])),
    fade: seconds,
    fadeIn: seconds,
    fadeCurve,
    enter: v.optional(v.picklist(['start', 'same', 'resume'])),
    bridge: v.optional(text),
    minStay: seconds,
  });
  const stinger = fields({
    src,
    quantize: v.optional(v.picklist(['now', 'beat', 'bar'])),
    cooldown: seconds,
    gain,
  });
  return fields({
    $schema: v.optional(v.string()),
    version: v.literal(1),
    sections: v.record(text, section),
    transitions: v.optional(list(transition, 0, 1024)),
    stingers: v.optional(v.record(text, stinger)),
    ...ofKinds,
    builtIn: v.optional(fields({ music: flag, ambient: flag, heartbeat: flag, riser: flag })),
  });
}

/** Checks a score (an object, JSON text or a file's bytes), and returns a copy. */
export function readScore(input: unknown, kinds: readonly SectionFormat[]): Score {
  const data = readJson(toText(input, 'score'), 'score', MAX_SCORE_LENGTH);
  expectThat(isRecord(data), 'score', 'an object', data);
  expectVersion(data, 'score');
  for (const table of ['sections', 'stingers', 'instruments']) {
    const entries = data[table] ?? {};
    expectThat(isRecord(entries), `score.${table}`, 'an object', entries);
    const keys = Object.keys(entries);
    expectThat(keys.length <= 256, `score.${table}`, 'at most 256 entries', keys.length);
    // The validator would drop the reserved ones without a word.
    for (const key of keys) {
      const reserved = /^(\*|__proto__|constructor|prototype)$/.test(key);
      expectThat(!reserved, childPath(`score.${table}`, key), 'an ordinary name', key);
    }
  }
  const score = validate(schemaFor(kinds), data, 'score');
  score.transitions?.forEach((transition, i) => {
    for (const field of ['from', 'to', 'bridge'] as const) {
      const name = transition[field];
      const known = !name || Object.hasOwn(score.sections, name) || (name === '*' && field !== 'bridge');
      expectThat(known, `score.transitions[${i}].${field}`, 'the name of a section', name);
    }
  });
  for (const [name, section] of Object.entries(score.sections)) {
    const path = childPath('score.sections', name);
    const { next, once, tempo, follow } = section;
    const isKnown = next == null || Object.hasOwn(score.sections, next);
    expectThat(isKnown, `${path}.next`, 'the name of a section', next);
    expectThat(next === undefined || once, `${path}.once`, 'true, since the section has a "next"', once);
    expectThat(!tempo || !follow, `${path}.tempo`, 'nothing, since the section has "follow"', tempo);
    kindOf(kinds, section).check?.(section, path);
  }
  return score;
}
