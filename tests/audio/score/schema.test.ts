import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseScore } from '../../../src/audio/section-kinds.js';
import { checkReader, hostileJson } from '../../support/hostile.js';
import { playScore } from '../support/planned.js';

const text = readFileSync(new URL('../../fixtures/v1/score.json', import.meta.url), 'utf8');
const fixture = JSON.parse(text);
const songForm = readFileSync(
  new URL('../../fixtures/v1-additions/score-song-form.json', import.meta.url),
  'utf8',
);
const withFields = (fields) => ({
  version: 1,
  sections: { a: { bpm: 120, layers: [{ src: 'a', bars: 4 }], ...fields } },
});
const withLayer = (layer) => ({ version: 1, sections: { a: { bpm: 120, layers: [layer] } } });

describe('a score', () => {
  it('of version 1 opens with nothing lost', () => {
    expect(parseScore(text)).toEqual(fixture);
    expect(parseScore(songForm)).toEqual(JSON.parse(songForm));
  });

  it.each(['utf8', 'utf16le'] as const)('saved as %s keeps the names of its files', (encoding) => {
    const score = withLayer({ src: 'flûte.ogg', bars: 1 });
    expect(parseScore(Buffer.from(`\uFEFF${JSON.stringify(score)}`, encoding))).toEqual(score);
  });

  it('saved in another encoding says how to save it', () => {
    const bytes = Buffer.from(JSON.stringify(withLayer({ src: 'flûte.ogg', bars: 1 })), 'latin1');
    expect(() => parseScore(bytes)).toThrow('Save it as UTF-8');
  });

  it('of a later version is refused as such', () => {
    expect(() => parseScore({ version: 2, movements: [] })).toThrow(/version 2 is newer/);
  });

  it.each([
    [
      withLayer({ src: 'a.ogg', bars: 1, startBar: 1.5 }),
      'score.sections.a.layers[0].startBar: expected a whole number, received 1.5',
    ],
    [withLayer({ src: [], bars: 1 }), 'score.sections.a.layers[0].src: expected a list of 1 to 8'],
    [
      withLayer({ src: 'a', bars: 1, from: 0.8 }),
      'layers[0].from: expected a number from 1 to 5, received 0.8',
    ],
    [withLayer({ src: 'a', bars: 1, from: [4, 3] }), 'the lower first'],
    [withLayer({ src: 'a', bars: 1, loop: true }), 'layers[0].loop: unknown field'],
    [withLayer({ src: 'a', bars: 0.02 }), 'layers[0].bars: expected a loop of at least a quarter of a beat'],
    [withFields({ tempo: [1.1, 1.2] }), 'a.tempo[0]: expected a number from 0.5 to 1, received 1.1'],
    [
      withFields({ tempo: [1, 1], follow: [1, 1] }),
      'a.tempo: expected nothing, since the section has "follow"',
    ],
    [withFields({ follow: [80, 160] }), 'a.follow[0]: expected a number from 0.5 to 2, received 80'],
    [withFields({ follow: [1.2, 0.8] }), 'the slower first'],
    [withFields({ beatsPerBar: 3.3 }), 'a.beatsPerBar: expected whole, half or quarter beats'],
    [withFields({ introBars: 4 }), "a.introBars: expected fewer than the section's 4 bars"],
    [withFields({ metreChanges: [3, 2].map((bar) => ({ bar, beatsPerBar: 3 })) }), 'in rising order of bar'],
    [withFields({ key: 'H dur' }), 'a.key: expected a key such as'],
    [withFields({ key: 'C', chords: ['C', 'Dmoll'] }), 'a.chords[1]: expected the chords of a bar'],
    [withFields({ chords: ['C'] }), 'a.key: expected a key, since the section has "chords"'],
    [withFields({ once: true, next: 'b' }), 'a.next: expected the name of a section'],
    [withFields({ next: 'a' }), 'a.once: expected true'],
    [{ ...fixture, transitions: [{ to: 'fihgt' }] }, 'transitions[0].to: expected the name of a section'],
    [{ ...fixture, transitions: [{ bridge: '*' }] }, 'transitions[0].bridge'],
    [{ ...fixture, transitions: [{ from: 'toString' }] }, 'transitions[0].from'],
    ['{"version":1,"sections":{"__proto__":{}}}', 'expected an ordinary name'],
    [{ version: 1, sections: [] }, 'score.sections: expected an object'],
    ['<!doctype html>', 'score: not valid JSON'],
  ])('with a mistake is refused with its path (%#)', (score, message) => {
    expect(() => parseScore(score)).toThrow(message);
  });

  it.each([
    ['the first fields', fixture],
    ['song form', JSON.parse(songForm)],
  ])('with %s that is damaged either opens and plays, or gives a clear error', (_, original) => {
    checkReader(hostileJson(original), parseScore, {
      onResult: (score) => expect(playScore(score, [[0.1, 4]], 0.5).steps.length).toBeGreaterThan(1),
    });
  });
});
