import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseScore } from '../../../src/audio/section-kinds.js';
import { sectionTempo } from '../../../src/audio/score/tempo.js';

const BUS = [30, 60, 90, 120, 140, 160, 240];
const temposOf = (tempo) => BUS.map((bpm) => +tempo.at(bpm).toFixed(6));

it('leans from the written tempo, and no further than its ratios', () => {
  expect(temposOf(sectionTempo(200, { tempo: [0.8, 1.1] }))).toEqual([160, 160, 180, 200, 210, 220, 220]);
});

it("takes its kind's ratios unless it has a field of its own", () => {
  expect(temposOf(sectionTempo(100, {}))).toEqual(BUS.map(() => 100));
  expect(sectionTempo(100, {}, [0.85, 1.15]).at(60)).toBe(85);
  expect(sectionTempo(100, { tempo: [1, 1] }, [0.85, 1.15])).toMatchObject({
    isFixed: true,
    changesSpeed: false,
  });
  expect(sectionTempo(100, { follow: [1.5, 1.5] })).toMatchObject({ isFixed: true, changesSpeed: true });
});

it("follows the bus's tempo within its ratios, or with no limit", () => {
  expect(temposOf(sectionTempo(100, { follow: [0.8, 1.25] }))).toEqual([80, 80, 90, 120, 125, 125, 125]);
  expect(temposOf(sectionTempo(100, { follow: true }, [0.85, 1.15]))).toEqual(BUS);
});

it('takes the tempo of the section that it fades under only if it follows', () => {
  expect(sectionTempo(100, { follow: [0.5, 2] }).at(120, 150)).toBe(150);
  expect(sectionTempo(100, { tempo: [0.5, 2] }).at(120, 150)).toBe(100);
});

it('opens a stored score with each way to set a tempo', () => {
  const text = readFileSync('tests/fixtures/v1-additions/score-tempo.json', 'utf8');
  expect(parseScore(text)).toEqual(JSON.parse(text));
});
