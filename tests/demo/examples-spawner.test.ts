import { TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { Spawner } from '../../demo/examples/phaser/spawner.js';

/** A whole run under a steady stress. With `lifetime` Infinity, no enemy ever dies. */
function run(stress: number, lifetime = 0) {
  const bus = new TensionBus();
  bus.bind('stress', () => stress);
  const spawns: { time: number; wave: number; type: string; advice: string; level: number }[] = [];
  const types: string[] = [];
  const arena = {
    get alive() {
      return spawns.filter(({ time }) => bus.frame.time - time < lifetime).length;
    },
    spawn() {
      const { wave, encounter, advice } = spawner;
      spawns.push({ time: bus.frame.time, wave, type: encounter.type, advice, level: bus.frame.room.level });
    },
  };
  const spawner = new Spawner(bus, arena);
  while (!spawner.done) {
    bus.update(0.05);
    spawner.update(0.05);
    types[spawner.wave] = spawner.encounter.type;
  }
  return { spawns, types, count: (wave: number) => spawns.filter((spawn) => spawn.wave === wave).length };
}

describe("the Phaser example's spawner", () => {
  it('spawns faster while play is below the run curve, and slower while it is above', () => {
    const [bored, strained] = [run(0), run(0.7)];
    expect(bored.types).toEqual(strained.types);
    expect(strained.spawns[1]!.advice).toBe('throttle');
    expect(strained.count(0)).toBeLessThan(bored.count(0) / 2);
    expect(bored.spawns.at(-1)!.advice).toBe('press');
    expect(bored.count(6)).toBeGreaterThan(strained.count(6) * 1.5);
  });

  it("follows the pacer's spikes with recovery, which has fewer enemies and a calm room", () => {
    const { types, count, spawns } = run(0);
    const spike = types.indexOf('spike');
    expect(spike).toBeGreaterThanOrEqual(2);
    expect(types[spike + 1]).toBe('recovery');
    expect(count(spike + 1)).toBeGreaterThan(0);
    expect(count(spike + 1)).toBeLessThan(count(spike) / 2);
    expect(spawns.findLast(({ wave }) => wave === spike)!.level).toBeGreaterThanOrEqual(3);
    expect(spawns.findLast(({ wave }) => wave === spike + 1)!.level).toBe(1);
  });

  it("never passes the rooms' enemy counts, however tense play gets", () => {
    expect(run(1, Infinity).count(0)).toBeLessThanOrEqual(2);
    expect(run(0, Infinity).spawns).toHaveLength(12);
  });
});
