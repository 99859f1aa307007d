import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseScore } from '../../../src/audio/score/schema.js';
import { BUILT_IN, layerGain, Sections } from '../../../src/audio/score/sections.js';
import { checkReader, hostileJson } from '../../support/hostile.js';

const text = readFileSync(new URL('../../fixtures/v1/score.json', import.meta.url), 'utf8');
const fixture = JSON.parse(text);
const withLayer = (layer) => ({ version: 1, sections: { a: { bpm: 120, layers: [layer] } } });

describe('a score', () => {
  it('of version 1 opens with nothing lost', () => {
    expect(parseScore(text)).toEqual(fixture);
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
    [{ ...fixture, transitions: [{ to: 'fihgt' }] }, 'transitions[0].to: expected the name of a section'],
    [{ ...fixture, transitions: [{ bridge: '*' }] }, 'transitions[0].bridge'],
    [{ ...fixture, transitions: [{ from: 'toString' }] }, 'transitions[0].from'],
    ['{"version":1,"sections":{"__proto__":{}}}', 'expected an ordinary name'],
    [{ version: 1, sections: [] }, 'score.sections: expected an object'],
    ['<!doctype html>', 'score: not valid JSON'],
  ])('with a mistake is refused with its path (%#)', (score, message) => {
    expect(() => parseScore(score)).toThrow(message);
  });

  it('that is damaged either opens and can be played from, or gives a clear error', () => {
    checkReader(hostileJson(fixture), parseScore, {
      onResult(score) {
        const section = new Sections(score).choose(4, 'COMBAT', BUILT_IN);
        for (const layer of section.layers) {
          expect(layer.loop).toBeGreaterThan(0);
          expect(layerGain(layer, 3.7)).toBeGreaterThanOrEqual(0);
        }
      },
    });
  });
});
