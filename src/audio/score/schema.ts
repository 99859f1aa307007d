import * as v from 'valibot';
import { expectThat } from '../../core/errors.js';
import { isRecord, readJson } from '../../core/json.js';
import { childPath, expectVersion, fields, range, validate } from '../../core/schema.js';
import { scoreInstrumentSchema } from '../styles/sampled/schema.js';
import { midiLayersSchema } from '../midi/schema.js';
import { toText } from '../../core/text.js';
import { layerForm, stemForm } from '../stems/form.js';
import { commonFields, list, risingPair, sectionRules, whole } from './fields.js';
import { parseChords, parseKey } from '../theory/harmony.js';
import type { Score, ScoreMidiSection, ScoreSection } from './types.js';

const MAX_SCORE_LENGTH = 1_000_000;

function stemSectionSchema(): v.GenericSchema<ScoreSection> {
  const { text, src, edge, gain, seconds, flag, fadeCurve } = commonFields();
  const bars = range(0.01, 1024);
  const beatsPerBar = v.pipe(range(0.25, 32), v.multipleOf(0.25, 'whole, half or quarter beats'));
  const ratios = 'two ratios of its own tempo from 0.5 to 2, the slower first';
  const layer = fields({
    src,
    bars,
    name: v.optional(text),
    variations: v.optional(list(src, 0, 32)),
    from: edge,
    to: edge,
    mood: v.optional(text),
    fadeCurve,
    gain,
    startBar: v.optional(whole(1, 1024)),
    once: flag,
    short: flag,
    pickupBeats: v.optional(range(0, 32)),
    tail: flag,
    offset: seconds,
    channel: v.optional(v.picklist(['music', 'ambient', 'heartbeat'])),
  });
  return fields({
    bpm: range(20, 400),
    follow: v.optional(risingPair(0.5, 2, ratios)),
    beatsPerBar: v.optional(beatsPerBar),
    metreChanges: v.optional(
      v.pipe(
        list(fields({ bar: whole(1, 2048), beatsPerBar }), 0, 1024),
        v.check(
          (changes) => changes.every(({ bar }, i) => bar > (changes[i - 1]?.bar ?? 0)),
          'changes in rising order of bar',
        ),
      ),
    ),
    bars: v.optional(bars),
    introBars: v.optional(whole(0, 1023)),
    key: v.optional(
      v.pipe(
        text,
        v.check((key) => !!parseKey(key), 'a key such as "D", "F# minor" or "E phrygian"'),
      ),
    ),
    chords: v.optional(
      list(
        v.pipe(
          text,
          v.check((bar) => !!parseChords(bar), 'the chords of a bar, such as "Dm" or "Bb C7"'),
        ),
        1,
        1024,
      ),
    ),
    ...sectionRules(),
    layers: list(layer, 1, 32),
  });
}

function midiSectionSchema(): v.GenericSchema<ScoreMidiSection> {
  const { src, flag } = commonFields();
  return fields({ midi: src, arrange: flag, layers: v.optional(midiLayersSchema()), ...sectionRules() });
}

/** The shape of a score, and the source of its JSON Schema. */
export function scoreSchema(): v.GenericSchema<Score> {
  const { text, src, gain, seconds, flag, fadeCurve } = commonFields();
  const stems = stemSectionSchema();
  const midi = midiSectionSchema();
  // Choosing first names the faulty field, where a union could only say that neither kind fits.
  const section = v.lazy((input) =>
    input === undefined ? v.union([stems, midi]) : isRecord(input) && 'midi' in input ? midi : stems,
  );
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
    soundFont: v.optional(src),
    instruments: v.optional(v.record(text, scoreInstrumentSchema())),
    builtIn: v.optional(fields({ music: flag, ambient: flag, heartbeat: flag, riser: flag })),
  });
}

/** Checks a score (an object, JSON text or a file's bytes), and returns a copy. */
export function parseScore(input: unknown): Score {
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
  const score = validate(scoreSchema(), data, 'score');
  score.transitions?.forEach((transition, i) => {
    for (const field of ['from', 'to', 'bridge'] as const) {
      const name = transition[field];
      const known = !name || Object.hasOwn(score.sections, name) || (name === '*' && field !== 'bridge');
      expectThat(known, `score.transitions[${i}].${field}`, 'the name of a section', name);
    }
  });
  for (const [name, section] of Object.entries(score.sections)) {
    checkSection(score, section, childPath('score.sections', name));
  }
  return score;
}

/** The rules that tie one field to another. */
function checkSection(score: Score, section: ScoreSection | ScoreMidiSection, path: string): void {
  const { next, once } = section;
  expectThat(
    next == null || Object.hasOwn(score.sections, next),
    `${path}.next`,
    'the name of a section',
    next,
  );
  expectThat(next === undefined || once, `${path}.once`, 'true, since the section has a "next"', once);
  if ('midi' in section) return;
  const { key, chords, introBars = 0, layers } = section;
  expectThat(key || !chords, `${path}.key`, 'a key, since the section has "chords"', key);
  const bars = section.bars ?? Math.max(...layers.map(({ startBar = 1, bars }) => startBar - 1 + bars));
  expectThat(introBars < bars, `${path}.introBars`, `fewer than the section's ${bars} bars`, introBars);
  const expectStep = (beats: number, field: string, received: unknown): void =>
    expectThat(beats >= 0.25, `${path}.${field}`, 'a loop of at least a quarter of a beat', received);
  layers.forEach((layer, i) => expectStep(layerForm(section, layer).loop, `layers[${i}].bars`, layer.bars));
  const { beats, loopStart } = stemForm(section, false);
  expectStep(beats - loopStart, 'bars', section.bars);
}
