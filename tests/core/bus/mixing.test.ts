import { TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { run } from '../../support/bus.js';

describe('a room', () => {
  it.each([
    [1, 0, 60, 'recovery', 'low', 0, 2, 'low'],
    [2, 0.3, 90, 'baseline', 'medium', 2, 4, 'medium'],
    [3, 0.6, 120, 'escalation', 'high', 4, 6, 'high'],
    [4, 0.8, 140, 'spike', 'max', 6, 8, 'very-high'],
    [5, 1, 160, 'spike', 'extreme', 8, 12, 'top'],
  ])(
    'at level %d settles on its row, from above and from below',
    (level, value, bpm, phase, difficulty, min, max, reward) => {
      const mechanics = { difficulty, enemies: { min, max }, reward };
      for (const from of [1, 5]) {
        const bus = new TensionBus();
        bus.setTension(from);
        run(bus, 5);
        expect(bus.setTension(level)).toEqual(mechanics);
        expect(run(bus, 5)).toMatchObject({
          value,
          bpm,
          level,
          phase,
          mechanics,
          stress: 0,
          room: { type: 'COMBAT', level, mechanics },
        });
      }
    },
  );

  it.each(['SHOP', 'rest'])('%s is calm within 2 s, whatever is going on', (type) => {
    const bus = new TensionBus();
    bus.bind('threat', () => 1);
    run(bus, 2);
    expect(bus.setTension(5, type).enemies.max).toBe(2);
    expect(run(bus, 2)).toMatchObject({
      value: 0,
      bpm: 60,
      level: 1,
      stress: 1,
      room: { type: type.toUpperCase(), level: 1 },
    });
  });

  it('keeps the mechanics set at its door while the baseline moves', () => {
    const bus = new TensionBus();
    bus.setTension('normal', 'library');
    bus.setBaseline('extreme');
    expect(run(bus, 2)).toMatchObject({
      level: 5,
      room: { type: 'LIBRARY', level: 2, mechanics: { reward: 'medium' } },
    });
  });

  it('restarts the time in the room', () => {
    const bus = new TensionBus();
    bus.setPlayer({ timeInRoom: 90, health: 0.1 });
    bus.setTension(2);
    expect(bus.explain().playerFactor).toBe(1.5);
  });
});

describe('the target', () => {
  it('is a bound value, alone, scaled either way round', () => {
    const bus = new TensionBus();
    const unbind = bus.bind('health', () => 25, { min: 100, max: 0 });
    expect(run(bus, 2).value).toBe(0.75);
    unbind();
    expect(bus.update(0).target).toBe(0);
  });

  it('has the room as its floor and play in the headroom, and says so', () => {
    const bus = new TensionBus();
    bus.setTension(2);
    bus.addSource('a', 0.25, { decayRate: 0 });
    bus.bind('b', () => 0.25);
    bus.setPlayer({ health: 40, maxHealth: 100 });
    const { target, stress } = bus.update(1);
    expect(target).toBeCloseTo((0.3 + 0.7 * 0.5) * 1.2, 12);
    expect(bus.explain()).toEqual({
      baseline: 0.3,
      moods: [],
      sources: [
        { name: 'a', amount: 0.25 },
        { name: 'b', amount: 0.25 },
      ],
      live: 0.5,
      playerFactor: 1.2,
      stress: 0.6,
      mixed: target,
      ceiling: 1,
      override: null,
      target,
    });
    expect(stress).toBe(0.6);
  });

  it('is never pulled under the baseline by a kill streak', () => {
    const bus = new TensionBus();
    bus.setTension(3);
    bus.setPlayer({ killStreak: 9 });
    expect(bus.update(0).target).toBe(0.6);
  });

  it('obeys an override over a ceiling, until it is lifted', () => {
    const bus = new TensionBus();
    bus.setTension(1, 'SHOP');
    bus.override(4);
    expect(bus.update(0).target).toBe(0.8);
    bus.override(null);
    expect(bus.update(0).target).toBe(0);
  });
});

describe('sources', () => {
  const amounts = (bus) =>
    Object.fromEntries(bus.explain().sources.map(({ name, amount }) => [name, +amount.toFixed(9)]));

  it('decay each at its own rate, apart from one another', () => {
    const bus = new TensionBus();
    bus.addSource('slow', 0.5);
    bus.addSource('held', 0.1, { decayRate: 0 });
    bus.addSource('fast', 0.3, { decayRate: 0.1 });
    run(bus, 2);
    bus.impulse('fast', 0.2);
    bus.update(1);
    expect(amounts(bus)).toEqual({ slow: 0.44, held: 0.1, fast: 0.2 });
    bus.removeSource('slow');
    bus.update(3);
    expect(amounts(bus)).toEqual({ held: 0.1 });
  });

  it('keep their rate for the next impulse after they are spent, across a save too', () => {
    const first = new TensionBus();
    first.addSource('hits', 0, { decayRate: 0.5 });
    first.update(1);
    const bus = new TensionBus();
    bus.restore(first.snapshot());
    bus.impulse('hits', 0.75);
    expect(bus.update(1).stress).toBe(0.25);
  });

  it('cannot be wound up past 1', () => {
    const bus = new TensionBus();
    for (let i = 0; i < 50; i++) bus.impulse('hits', 0.5);
    expect(bus.update(1).stress).toBe(0.98);
  });

  it('survive the unbinding of an earlier binding of their name', () => {
    const bus = new TensionBus();
    const unbindOld = bus.bind('threat', () => 0.2);
    bus.bind('threat', () => 0.7);
    unbindOld();
    expect(bus.update(0).stress).toBe(0.7);
  });

  it('leave a bounded trace, however many come and go', () => {
    const bus = new TensionBus();
    for (let i = 0; i < 2000; i++) {
      bus.addSource(`enemy ${i}`, 0.1, { decayRate: 1 });
      bus.update(1);
    }
    expect(bus.snapshot().sources.length).toBeLessThanOrEqual(256);
  });
});

describe('the glide', () => {
  it.each([10, 30, 60, 240])('rises in 1.5 s, falls in 4 s and lands exactly, at %d Hz', (hz) => {
    const bus = new TensionBus();
    bus.setTension(5);
    expect(run(bus, 1, hz).value).toBeCloseTo(2 / 3, 9);
    expect(run(bus, 0.5, hz).value).toBe(1);
    bus.setTension(1);
    expect(run(bus, 3, hz).value).toBeCloseTo(0.25, 9);
    expect(run(bus, 1, hz).value).toBe(0);
  });

  it.each([0.15, 0.25, 0.45, 0.55, 0.7, 0.8, 0.9])(
    'does not flap level or phase on jitter around %d',
    (threshold) => {
      const bus = new TensionBus();
      let tick = 0;
      bus.bind('jitter', () => threshold + (tick++ % 2 ? 0.01 : -0.01));
      run(bus, 3);
      const changes = [];
      bus.on('level', (level) => changes.push(level));
      bus.on('phase', (phase) => changes.push(phase));
      run(bus, 30, 5);
      expect(changes.length).toBeLessThanOrEqual(1);
    },
  );
});
