import * as v from 'valibot';
import { expectThat } from '../../core/errors.js';
import { isRecord, readJson } from '../../core/json.js';
import { childPath, expectVersion, fields, range, validate } from '../../core/schema.js';
import type { Score } from './types.js';

export const MAX_SCORE_LENGTH = 1_000_000;

function whole(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(range(min, max), v.integer('a whole number'));
}

function list<Item>(item: v.GenericSchema<Item>, min: number, max: number): v.GenericSchema<Item[]> {
  const accepted = `a list of ${min} to ${max}`;
  return v.pipe(v.array(item, accepted), v.minLength(min, accepted), v.maxLength(max, accepted));
}

/** The shape of a recorded score, and the source of its JSON Schema. */
export function scoreSchema(): v.GenericSchema<Score> {
  const text = v.pipe(v.string('text'), v.minLength(1, 'text that is not empty'));
  const src = v.union([text, list(text, 1, 8)], 'a path or a list of 1 to 8 paths');
  const pair = 'two levels from 1 to 5, the lower first';
  const levels = v.pipe(
    v.strictTuple([range(1, 5), range(1, 5)], pair),
    v.check(([low, high]) => low <= high, pair),
  );
  const edge = v.optional(v.union([range(1, 5), levels], `a level, or ${pair}`));
  const gain = v.optional(range(0, 4));
  const seconds = v.optional(range(0, 600));
  const flag = v.optional(v.boolean());
  const layer = fields({
    src,
    bars: whole(1, 1024),
    name: v.optional(text),
    variations: v.optional(list(src, 0, 32)),
    from: edge,
    to: edge,
    gain,
    pickupBeats: v.optional(range(0, 32)),
    tail: flag,
    offset: seconds,
    channel: v.optional(v.picklist(['music', 'ambient', 'heartbeat'])),
  });
  const section = fields({
    bpm: range(20, 400),
    beatsPerBar: v.optional(whole(1, 32)),
    levels: v.optional(levels),
    rooms: v.optional(list(text, 1, 64)),
    layers: list(layer, 1, 32),
  });
  const transition = fields({
    from: v.optional(text),
    to: v.optional(text),
    at: v.optional(v.picklist(['now', 'beat', 'bar', 'end'])),
    fade: seconds,
    fadeIn: seconds,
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
    builtIn: v.optional(fields({ music: flag, ambient: flag, heartbeat: flag, riser: flag })),
  });
}

/** Checks a score (an object or JSON text), and returns a copy. */
export function parseScore(input: unknown): Score {
  const data = readJson(input, 'score', MAX_SCORE_LENGTH);
  expectThat(isRecord(data), 'score', 'an object', data);
  expectVersion(data, 'score');
  for (const table of ['sections', 'stingers']) {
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
  const score = validate(scoreSchema(), data, 'score');
  score.transitions?.forEach((transition, i) => {
    for (const field of ['from', 'to', 'bridge'] as const) {
      const name = transition[field];
      const known = !name || Object.hasOwn(score.sections, name) || (name === '*' && field !== 'bridge');
      expectThat(known, `score.transitions[${i}].${field}`, 'the name of a section', name);
    }
  });
  return score;
}
