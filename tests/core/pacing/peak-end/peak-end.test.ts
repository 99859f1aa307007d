import fc from 'fast-check';
import { PeakEndManager } from 'tension-engine';
import { expect, test } from 'vitest';
import { play, watchedBus } from '../support.js';

function after(values, gap = 20, options = {}) {
  const manager = new PeakEndManager(options);
  for (const [index, value] of values.entries()) {
    if (gap) manager.update(gap);
    manager.record(value, index);
  }
  return manager;
}
const heights = (...given) =>
  after(...given)
    .generateSummary('victory')
    .peaks.map(({ intensity }) => intensity);

test('a later, lower peak counts, and three samples of one climb do not', () => {
  expect(after([0.1, 0.8, 0.9, 1, 0.2, 0.6, 0.1, 0.5, 0.3]).generateSummary('victory')).toEqual({
    outcome: 'victory',
    duration: 180,
    peaks: [
      { time: 80, intensity: 1, context: 3 },
      { time: 120, intensity: 0.6, context: 5 },
      { time: 160, intensity: 0.5, context: 7 },
    ],
    end: { time: 180, intensity: 0.3, context: 8 },
    rewards: { multiplier: 1.3 },
  });
});

test('a prominent peak beats a higher shoulder of another', () => {
  expect(heights([1, 0.8, 0.95, 0, 0.5, 0, 0.6, 0])).toEqual([1, 0.6, 0.5]);
});

test('of peaks that all reach the top, the finale is kept', () => {
  const contexts = (values) =>
    after(values)
      .generateSummary('victory')
      .peaks.map(({ context }) => context);
  expect(contexts([0.8, 0, 0.7, 0, 1, 0.6, 1])).toEqual([6, 0, 2]);
  expect(contexts([1, 0, 1, 0, 1, 0, 1])).toEqual([2, 4, 6]);
});

test('a ragged crest, a plateau and peaks too near each other are each one peak', () => {
  expect(heights([0.9, 0.85, 0.92, 0.86, 0.91, 0])).toEqual([0.92]);
  expect(heights([0.5, 0.5, 0.5])).toEqual([0.5]);
  expect(heights([0.8, 0, 0.9, 0, 0.7, 0.6, 0.5, 0.4, 0.3], 2)).toEqual([0.9]);
  expect(heights([0.8, 0, 0.9, 0, 0.7], 2, { separation: 3, peaks: 2 })).toEqual([0.9, 0.8]);
});

test('a final climb is a peak, and a clock that never moves still tells peaks apart', () => {
  expect(heights([0.5, 0.1, 0.4, 0.9])).toEqual([0.9, 0.5]);
  expect(heights([0.9, 0.1, 0.7, 0.1, 0.8], 0)).toEqual([0.9, 0.8, 0.7]);
});

test('in any run the first peak is the highest value, and the peaks are well apart', () => {
  const runs = fc.array(
    fc.integer({ min: 1, max: 100 }).map((n) => n / 100),
    { minLength: 1, maxLength: 600, size: 'max' },
  );
  fc.assert(
    fc.property(runs, (values) => {
      const { peaks, rewards } = after(values, 3).generateSummary('victory');
      expect(rewards.multiplier).toBe(1 + 0.3 * Math.max(...values));
      for (const peak of peaks) {
        expect(values[peak.context]).toBe(peak.intensity);
        expect(peaks.filter(({ time }) => Math.abs(time - peak.time) < 10)).toEqual([peak]);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('memory is bounded, and an early peak outlasts thousands of smaller ones', () => {
  const values = Array.from({ length: 6000 }, (_, i) => (i % 2 ? 0.1 : 0.3 + ((i * 37) % 100) / 500));
  Object.assign(values, { 2: 0.8, 3000: 0.95, 5000: 0.7 });
  expect(heights(values)).toEqual([0.95, 0.8, 0.7]);
  expect(after(values).snapshot().summits.length).toBeLessThanOrEqual(48);
});

test('a defeat always gives a consolation, and a hint that fits how it ended', () => {
  const rewards = [[], [0.9], [0.9, 0.6]].map((values) => after(values).generateSummary('defeat').rewards);
  expect(rewards.map(({ consolation }) => consolation)).toEqual([10, 19, 19]);
  expect(new Set(rewards.map(({ hint }) => hint)).size).toBe(3);
  const own = after([1], 1, { consolation: 50, hints: { overwhelmed: 'Run.' } });
  expect(own.generateSummary('defeat').rewards).toEqual({ multiplier: 1, consolation: 100, hint: 'Run.' });
  expect(() => own.generateSummary('draw')).toThrow(/victory or defeat, received "draw"/);
});

test("on a bus it follows the frames, with the room's type or a copy of the game's context", () => {
  const { bus, errors } = watchedBus();
  const manager = new PeakEndManager({ bus });
  const context = { foe: 'keeper' };
  for (const [level, type] of [
    [3, 'ELITE'],
    [1, 'REST'],
    [5, 'BOSS'],
  ]) {
    if (type === 'BOSS') manager.setContext(context);
    bus.setTension(level, type);
    play(bus, 20);
  }
  context.foe = context;
  expect(manager.generateSummary('victory').peaks).toEqual([
    { time: 41.5, intensity: 1, context: { foe: 'keeper' } },
    { time: 1, intensity: 0.6, context: 'ELITE' },
  ]);
  expect(errors).toEqual([expect.stringMatching(/context: expected plain JSON/)]);
});
