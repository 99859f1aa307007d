import { EncounterPacer, TensionBus } from 'tension-engine';
import { expect, test } from 'vitest';

function spikeShare(rooms, options = {}) {
  const pacer = new EncounterPacer(options);
  const types = Array.from({ length: 4000 }, () => pacer.decideNextEncounter(rooms).type);
  return types.filter((type) => type === 'spike').length / types.length;
}

test('no spike comes before 2 rooms, one is due at 5, and the chance grows toward 0.4 in between', () => {
  expect([0, 1, 2, 5, 9].map((rooms) => spikeShare(rooms))).toEqual([0, 0, 0, 1, 1]);
  expect(Math.abs(spikeShare(3) - 0.4 / 3)).toBeLessThan(0.02);
  expect(Math.abs(spikeShare(4) - 0.8 / 3)).toBeLessThan(0.02);
  expect(spikeShare(2, { minRooms: 0, dueRooms: 4, spikeChance: 1 })).toBeCloseTo(0.5, 1);
});

test('a spike is hard and short, and the recovery after it keeps minor threats and has the reward', () => {
  const pacer = new EncounterPacer();
  expect([pacer.decideNextEncounter(5), pacer.decideNextEncounter(), pacer.decideNextEncounter()]).toEqual([
    { type: 'spike', difficulty: 'hard', duration: 15, threat: 1.5, reward: false },
    { type: 'recovery', difficulty: 'easy', duration: null, threat: 0.4, reward: true },
    { type: 'baseline', difficulty: 'normal', duration: null, threat: 1, reward: false },
  ]);
});

test('a player in the spike phase gets recovery first, but a due spike is put off only twice', () => {
  const pacer = new EncounterPacer();
  const types = Array.from({ length: 16 }, () => pacer.decideNextEncounter(undefined, 0.8).type[0]);
  expect(types.join('')).toBe('rrrrrrrsrrrrrrrs');
  expect([5, 5, 5].map((rooms) => pacer.decideNextEncounter(rooms, 1).type)).toEqual([
    'recovery',
    'recovery',
    'spike',
  ]);
});

test("it reads a bus's stress, not its value, so a kill streak brings the spike on", () => {
  const bus = new TensionBus();
  const next = () => (bus.update(3), new EncounterPacer({ bus }).decideNextEncounter(5).type);
  bus.setTension(5);
  expect(next()).toBe('spike');
  bus.addSource('threat', 0.9, { decayRate: 0 });
  expect(next()).toBe('recovery');
  bus.setPlayer({ killStreak: 6 });
  expect(next()).toBe('spike');
});

test('its own count spaces the spikes unevenly, and by the seed', () => {
  const run = (seed) => {
    const pacer = new EncounterPacer({ seed });
    return Array.from({ length: 200 }, () => pacer.decideNextEncounter().type[0]).join('');
  };
  expect(
    new Set(
      run(1)
        .split('s')
        .slice(0, -1)
        .map((gap) => gap.length),
    ),
  ).toEqual(new Set([3, 4, 5]));
  expect(run(1)).toBe(run(1));
  expect(run(1)).not.toBe(run(2));
});

test('bad input is named', () => {
  expect(() => new EncounterPacer({ minRooms: 6 })).toThrow(/dueRooms: expected at least minRooms \(6\)/);
  expect(() => new EncounterPacer().decideNextEncounter(-1)).toThrow(/roomsSinceLastSpike.*-1/);
  expect(() => new EncounterPacer().decideNextEncounter(1, 4)).toThrow(/stress.*0 to 1/);
});
