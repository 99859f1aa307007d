import { TensionBus, tensionSources, TensionTracker } from 'tension-engine';
import { describe, expect, test } from 'vitest';
import { play, watchedBus } from '../support.js';

describe('TensionTracker', () => {
  test('sums and decays its sources as the bus does', () => {
    const [tracker, bus] = [new TensionTracker(), new TensionBus()];
    for (const target of [tracker, bus]) {
      target.addSource('dark', 0.3, { decayRate: 0 });
      target.addSource('hit', 0.5);
      target.impulse('hit', 0.4);
    }
    expect(tracker.value).toBe(1);
    for (let i = 0; i < 60; i++) expect(tracker.update(1)).toBe(bus.update(1).stress);
    expect(tracker.value).toBe(0.3);
    tracker.removeSource('dark');
    expect(tracker.value).toBe(0);
  });

  test('names the phase of its value', () => {
    const tracker = new TensionTracker();
    const phaseAt = (amount) => (tracker.addSource('x', amount), tracker.getPhase());
    expect([0.24, 0.25, 0.55, 0.79, 0.8].map(phaseAt)).toEqual([
      'recovery',
      'baseline',
      'escalation',
      'escalation',
      'spike',
    ]);
  });

  test('keeps only the latest samples', () => {
    const tracker = new TensionTracker({ historySize: 3, historyStep: 1 });
    tracker.addSource('x', 1, { decayRate: 0.001 });
    play(tracker, 100);
    expect(tracker.history.map(({ time }) => time)).toEqual([97.25, 98.25, 99.25]);
    expect(tracker.history[2].value).toBeCloseTo(0.90075, 9);
  });

  test('is one source of its bus until it is disposed, and keeps its value through a NaN', () => {
    const { bus, errors } = watchedBus();
    const tracker = new TensionTracker({ bus, name: 'squad' });
    tracker.addSource('pinned', 0.4, { decayRate: 0 });
    tracker.addSource('pinned', NaN);
    bus.update(1);
    expect(bus.explain().sources).toEqual([{ name: 'squad', amount: 0.4 }]);
    expect(errors).toEqual([expect.stringMatching(/addSource: amount.*NaN/)]);
    tracker.dispose();
    expect(bus.update(1).stress).toBe(0);
  });
});

describe('tensionSources', () => {
  test.each([
    ['lowHealth', 70, 0, 0.35],
    ['resourceDepletion', 50, 0, 0.2],
    ['spatialPressure', 100, 0, 0.25],
    ['timePressure', 50, 0, 0.3],
    ['missingInformation', 0, 100, 0.15],
    ['simultaneousThreats', 0, 100, 0.4],
  ])('%s grows steadily from nothing to its weight', (name, safe, dire, weight) => {
    const source = tensionSources[name];
    const at = (share) => source(safe + (dire - safe) * share, 100);
    expect([-1, 0, 0.5, 1, 2].map(at)).toEqual(
      [0, 0, weight / 2, weight, weight].map((x) => expect.closeTo(x, 9)),
    );
    for (let i = 0; i < 20; i++) expect(at((i + 1) / 20)).toBeGreaterThan(at(i / 20));
    expect(source(dire, 100, { weight: 0.9 })).toBe(0.9);
    expect(source(0, 0)).toBe(0);
  });

  test('an onset moves the start, and no threat in reach adds nothing', () => {
    expect(tensionSources.lowHealth(40, 100, { onset: 0.4 })).toBe(0);
    expect(tensionSources.simultaneousThreats(3, 10, { onset: 0.3 })).toBe(0);
    expect(tensionSources.spatialPressure(Infinity, 10)).toBe(0);
  });

  test('low health lifts a value of 0, and a NaN reaches the bus to be reported', () => {
    const { bus, errors } = watchedBus();
    let health = 10;
    bus.bind('health', () => tensionSources.lowHealth(health, 100));
    expect(bus.update(5).value).toBeGreaterThan(0.3);
    health = NaN;
    expect(bus.update(5).value).toBeGreaterThan(0.3);
    expect(errors).toHaveLength(1);
  });
});
