import { readFileSync } from 'node:fs';
import { toValue } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { Chooser } from '../../../src/audio/score/chooser.js';
import { layerGain } from '../../../src/audio/score/fades.js';
import { parseScore, SECTION_KINDS } from '../../../src/audio/section-kinds.js';
import { BUILT_IN, SectionGraph } from '../../../src/audio/score/section-graph.js';

const graphOf = (score) => new SectionGraph(score, SECTION_KINDS);
const sections = graphOf(
  parseScore(readFileSync(new URL('../../fixtures/v1/score.json', import.meta.url), 'utf8')),
);
const named = (name) => sections.named.get(name)!;
const choose = (among, level, roomType, playing, activeMoods: string[] = []) =>
  new Chooser(among).choose({ level, roomType, activeMoods }, playing);
const layers = [{ src: 'a.ogg', bars: 1 }];

describe('the choice of section', () => {
  it.each([
    [1, 'COMBAT', 'explore'],
    [3, 'COMBAT', 'fight'],
    [5, 'CRYPT', 'fight'],
    [1, 'BOSS', 'boss'],
    [5, 'BOSS', 'boss'],
  ])('at level %d in a %s room is %s', (level, room, name) => {
    expect(choose(sections, level, room, named('fight')).name).toBe(name);
  });

  it('is never a bridge, even while it plays', () => {
    expect(choose(sections, 3, 'COMBAT', named('aftermath')).name).toBe('fight');
  });

  it('goes by the most specific, and needs all of its moods', () => {
    const byMood = graphOf({
      version: 1,
      sections: {
        plain: { bpm: 90, layers },
        cave: { bpm: 90, moods: ['cave'], layers },
        lake: { bpm: 90, moods: ['cave', 'underwater'], layers },
      },
    });
    const chosen = (...moods) => choose(byMood, 1, 'COMBAT', byMood.named.get('plain'), moods).name;
    expect([chosen('underwater'), chosen('cave'), chosen('underwater', 'cave')]).toEqual([
      'plain',
      'cave',
      'lake',
    ]);
  });

  it('stays put where ranges overlap, and is none outside them all', () => {
    const overlapping = graphOf({
      version: 1,
      sections: { a: { bpm: 90, levels: [2, 3], layers }, b: { bpm: 120, levels: [3, 5], layers } },
    });
    expect(choose(overlapping, 3, 'COMBAT', BUILT_IN).name).toBe('a');
    expect(choose(overlapping, 3, 'COMBAT', overlapping.named.get('b')!).name).toBe('b');
    expect(choose(overlapping, 1, 'COMBAT', BUILT_IN)).toMatchObject({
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
    [1, 3, 3.5, 4, 5].map(
      (level) => +layerGain(fields, { value: toValue(level), moods: { wet: 0.5 } }).toFixed(2),
    );

  it('fades in and out over its range of levels', () => {
    expect(gains({})).toEqual([1, 1, 1, 1, 1]);
    expect(gains({ from: 4 })).toEqual([0, 0, 0, 1, 1]);
    expect(gains({ from: [3, 4], gain: 0.5 })).toEqual([0, 0, 0.35, 0.5, 0.5]);
    expect(gains({ from: [4, 4] })).toEqual([0, 0, 0, 1, 1]);
    expect(gains({ from: 3, to: [3, 4] })).toEqual([0, 1, 0.71, 0, 0]);
    expect(gains({ from: [3, 4], fadeCurve: 'linear' })).toEqual([0, 0, 0.5, 1, 1]);
  });

  it("follows a mood's weight", () => {
    expect(gains({ mood: 'wet', from: 4 })).toEqual([0, 0, 0, 0.71, 0.71]);
    expect(gains({ mood: 'wet', fadeCurve: 'linear' })[0]).toBe(0.5);
    expect(gains({ mood: 'toString' })[0]).toBe(0);
  });
});
