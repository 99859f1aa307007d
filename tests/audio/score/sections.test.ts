import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseScore } from '../../../src/audio/score/schema.js';
import { BUILT_IN, layerGain, Sections } from '../../../src/audio/score/sections.js';

const sections = new Sections(
  parseScore(readFileSync(new URL('../../fixtures/v1/score.json', import.meta.url), 'utf8')),
);
const named = (name) => sections.named.get(name)!;
const layers = [{ src: 'a.ogg', bars: 1 }];

describe('the choice of section', () => {
  it.each([
    [1, 'COMBAT', 'explore'],
    [3, 'COMBAT', 'fight'],
    [5, 'CRYPT', 'fight'],
    [1, 'BOSS', 'boss'],
    [5, 'BOSS', 'boss'],
  ])('at level %d in a %s room is %s', (level, room, name) => {
    expect(sections.choose(level, room, named('fight')).name).toBe(name);
  });

  it('is never a bridge, even while it plays', () => {
    expect(sections.choose(3, 'COMBAT', named('aftermath')).name).toBe('fight');
  });

  it('stays put where ranges overlap, and is none outside them all', () => {
    const overlapping = new Sections({
      version: 1,
      sections: { a: { bpm: 90, levels: [2, 3], layers }, b: { bpm: 120, levels: [3, 5], layers } },
    });
    expect(overlapping.choose(3, 'COMBAT', BUILT_IN).name).toBe('a');
    expect(overlapping.choose(3, 'COMBAT', overlapping.named.get('b')!).name).toBe('b');
    expect(overlapping.choose(1, 'COMBAT', BUILT_IN)).toMatchObject({
      name: null,
      parts: { music: false, ambient: true },
    });
  });
});

it('the most specific transition applies, wherever it is listed', () => {
  expect(sections.transition(named('fight'), named('explore')).bridge).toBe('aftermath');
  expect(sections.transition(named('boss'), named('fight')).at).toBe('beat');
  expect(sections.transition(BUILT_IN, named('fight')).at).toBe('beat');
  expect(sections.transition(named('boss'), named('explore')).fade).toBe(1);
});

describe('a layer', () => {
  const gains = (fields) =>
    [1, 3, 3.5, 4, 5].map((level) => +layerGain({ ...layers[0]!, ...fields }, level).toFixed(2));

  it('fades in and out over its range of levels', () => {
    expect(gains({})).toEqual([1, 1, 1, 1, 1]);
    expect(gains({ from: 4 })).toEqual([0, 0, 0, 1, 1]);
    expect(gains({ from: [3, 4], gain: 0.5 })).toEqual([0, 0, 0.35, 0.5, 0.5]);
    expect(gains({ from: [4, 4] })).toEqual([0, 0, 0, 1, 1]);
    expect(gains({ from: 3, to: [3, 4] })).toEqual([0, 1, 0.71, 0, 0]);
  });
});
