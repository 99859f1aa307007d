import { Director } from 'tension-engine';
import { describe, expect, test } from 'vitest';
import { play, watchedBus } from '../support.js';

function until(director, phase, clock = director, step = 0.05) {
  let time = 0;
  for (; director.phase !== phase && time < 200; time += step) clock.update(step);
  return time;
}

function relaxing(options = {}) {
  const director = new Director(options);
  director.setPlayer({ stress: 1 });
  until(director, 'fade');
  director.setPlayer({ stress: 0 });
  until(director, 'relax');
  return director;
}

describe('the cycle', () => {
  test('builds up until the threshold, sustains 3-5 s, fades, and relaxes 30-45 s', () => {
    const relaxes = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const director = new Director({ seed });
      const heard = [];
      director.on('phase', (phase) => heard.push(phase));
      director.setPlayer({ stress: 0.69 });
      expect(director.update(500)).toBe('build-up');
      director.setPlayer({ stress: 0.7 });
      expect(director.update(0.05)).toBe('sustain');
      expect(Math.abs(until(director, 'fade') - 4)).toBeLessThanOrEqual(1.05);
      director.setPlayer({ stress: 0 });
      until(director, 'relax');
      const relax = until(director, 'build-up');
      expect(Math.abs(relax - 37.5)).toBeLessThanOrEqual(7.55);
      expect(heard).toEqual(['sustain', 'fade', 'relax', 'build-up']);
      relaxes.add(relax);
    }
    expect(relaxes.size).toBeGreaterThan(15);
  });

  test('the fade waits both for intensity to fall and for a break in the fight', () => {
    const director = new Director();
    director.setPlayer({ stress: 1 });
    play(director, 60);
    expect(director.phase).toBe('fade');
    director.setPlayer({ stress: 0 });
    director.setPlayer({ id: 'ally', engaged: true });
    play(director, 60);
    expect([director.phase, director.intensity]).toEqual(['fade', 0]);
    director.setPlayer({ id: 'ally', engaged: false });
    expect(director.update(0.1)).toBe('relax');
  });

  test('travel during a relax ends it early, and travel before it does not count', () => {
    const director = new Director({ relaxDistance: 100 });
    director.travel(1000);
    director.setPlayer({ stress: 1 });
    until(director, 'fade');
    director.setPlayer({ stress: 0 });
    until(director, 'relax');
    director.travel(99);
    expect(director.update(0.1)).toBe('relax');
    director.travel(1);
    expect(director.update(0.1)).toBe('build-up');
  });

  test('a boss is exempt: it ends a relax, and no fade starts until it is over', () => {
    const director = relaxing();
    director.setBossFight(true);
    expect(director.update(0.1)).toBe('build-up');
    director.setPlayer({ stress: 1 });
    play(director, 100);
    expect(director.phase).toBe('sustain');
    director.setBossFight(false);
    expect(director.update(0.1)).toBe('fade');
  });
});

describe('intensity', () => {
  test("holds while its player is engaged, and the team's is the highest", () => {
    const director = new Director();
    director.setPlayer({ id: 'a', stress: 0.6 });
    director.setPlayer({ id: 'b', stress: 0.5, engaged: true });
    director.update(1);
    expect(director.intensity).toBe(0.6);
    for (const id of ['a', 'b']) director.setPlayer({ id, stress: 0 });
    play(director, 10);
    expect([director.getIntensity('a'), director.intensity]).toEqual([expect.closeTo(0.3, 9), 0.5]);
    director.removePlayer('b');
    expect(director.intensity).toBeCloseTo(0.3, 9);
  });

  test("comes from a bus's stress and not its value, and a BOSS room is a boss fight", () => {
    const { bus } = watchedBus();
    const director = new Director({ bus });
    bus.setTension(5, 'boss');
    play(bus, 30);
    expect([director.phase, director.intensity]).toEqual(['build-up', 0]);
    bus.addSource('threat', 0.9, { decayRate: 0 });
    play(bus, 30);
    expect([director.phase, director.intensity]).toEqual(['sustain', 0.9]);
    bus.setTension(1, 'REST');
    bus.update(0.1);
    expect(director.phase).toBe('fade');
    expect(bus.explain().sources).toHaveLength(1);
  });
});

describe('the spawn budget', () => {
  const enemies = [
    { name: 'rat', cost: 1, weight: 3 },
    { name: 'ogre', cost: 6 },
    { name: 'unused', cost: 99, weight: 0 },
  ];
  const spawned = (director, seconds, step = 0.25) => {
    const names = [];
    play(director, seconds, step, () => names.push(...director.takeSpawns(0)));
    return names;
  };

  test('is spent as it accrues, by weight, and the same at any frame rate', () => {
    const names = spawned(new Director({ enemies }), 2000);
    const ogres = names.filter((name) => name === 'ogre').length;
    expect(Math.abs(names.length + 5 * ogres - 997)).toBeLessThanOrEqual(3);
    expect(ogres / names.length).toBeCloseTo(0.25, 1);
    expect(spawned(new Director({ enemies }), 100, 1 / 60)).toEqual(spawned(new Director({ enemies }), 100));
  });

  test('pressure changes how often threats come, and not which', () => {
    const pressed = new Director({ enemies });
    pressed.setPressure(2);
    const [usual, more] = [spawned(new Director({ enemies }), 300), spawned(pressed, 300)];
    expect(more.length).toBeGreaterThan(usual.length * 1.6);
    expect(more.slice(0, usual.length)).toEqual(usual);
  });

  test('never passes the population cap, and only so much can be saved up', () => {
    const director = new Director({ populationCap: 5 });
    play(director, 1000);
    expect(director.budget).toBe(4);
    const counts = [[5], [9], [4, 100], [0, 2], [0]].map((given) => director.takeSpawns(...given).length);
    expect(counts).toEqual([0, 0, 1, 2, 1]);
  });

  test('gives nothing in a fade and little in a relax', () => {
    const director = new Director();
    director.setPlayer({ stress: 1 });
    until(director, 'fade');
    expect(spawned(director, 60)).toEqual([]);
    expect(spawned(relaxing(), 29)).toEqual(['enemy']);
  });
});

test('bad per-frame input and a listener that throws are reported, and change nothing', () => {
  const { bus, errors } = watchedBus();
  const director = new Director({ bus });
  play(bus, 10);
  const before = director.snapshot();
  for (const player of [null, { id: 7 }, { stress: NaN }]) director.setPlayer(player);
  director.travel(-1);
  director.setPressure(Infinity);
  expect(director.takeSpawns(NaN)).toEqual([]);
  expect(director.snapshot()).toEqual(before);
  director.on('phase', () => {
    throw new Error('boom');
  });
  director.setPlayer({ stress: 1 });
  bus.update(1);
  expect(director.phase).toBe('sustain');
  expect(errors).toHaveLength(7);
  expect(errors.at(-1)).toMatch(/phase threw: boom/);
});

test.each([
  [{ enemies: [] }, /enemies: expected a list of 1 to/],
  [{ enemies: [{ name: 'rat', cost: 0 }] }, /enemies\[0\].cost/],
  [{ enemies: [{ name: 'rat', cost: 1, weight: 0 }] }, /a weight above 0/],
  [{ enemies: [{ name: 'ogre', cost: 9 }], maxBudget: 5 }, /maxBudget.*\(9\)/],
  [{ relax: [45, 30] }, /relax: expected a \[shortest, longest\]/],
  [{ budgetRates: { peak: 1 } }, /budgetRates.peak: unknown field/],
])('%j is refused by name', (options, message) => expect(() => new Director(options)).toThrow(message));
