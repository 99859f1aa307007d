import {
  BeatSheetPlayer,
  Director,
  parseBeatSheet,
  TensionBus,
  tensionSources,
  TensionTracker,
} from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { run, watchedBus } from '../../support/bus.js';

describe("a director that knows the room's total", () => {
  /** The player kills one enemy a second. */
  function fight(bus, director, seconds = 60) {
    let [alive, spawned] = [0, 0];
    for (let frame = 1; frame <= seconds * 10 && !director.cleared; frame++) {
      bus.update(0.1);
      const { length } = director.takeSpawns(alive);
      spawned += length;
      alive = Math.max(0, alive + length - +(frame % 10 === 0));
    }
    return spawned;
  }

  it('spawns that many, and says once that the room is cleared, in every phase', () => {
    const bus = new TensionBus();
    const director = new Director({ bus });
    const [totals, phases] = [new Set(), new Set()];
    let cleared = 0;
    director.on('cleared', () => cleared++);
    for (let room = 0; room < 30; room++) {
      if (room % 10 === 0) bus.impulse('hit', 1, { decayRate: 0.2 });
      director.startRoom(bus.setTension(3).enemies);
      phases.add(director.phase);
      totals.add(fight(bus, director, 22));
      expect([director.cleared, director.remaining, director.takeSpawns(0)]).toEqual([true, 0, []]);
    }
    expect([cleared, totals]).toEqual([30, new Set([4, 5, 6])]);
    expect(phases).toContain('relax');
  });

  it('keeps it in a snapshot', () => {
    const bus = new TensionBus();
    const [director, loaded] = [new Director({ bus }), new Director({ bus })];
    director.startRoom(7);
    const before = fight(bus, director, 5);
    loaded.restore(JSON.stringify(director.snapshot()));
    expect([before, fight(bus, loaded)]).toEqual([2, 5]);
  });
});

it('a room with its own enemies plays at its own level, and only more of them raise it', () => {
  const levels = [6, 12].map((count) => {
    const bus = new TensionBus();
    const { enemies } = bus.setTension(3);
    bus.bind('crowd', () => tensionSources.crowd(count, enemies.max));
    return run(bus, 3).value;
  });
  expect(levels).toEqual([0.6, 0.76]);
});

describe('a beat sheet', () => {
  const rows = [
    { type: 'relief', length: 2 },
    { type: 'tension', length: 5 },
    { type: 'climax', length: 5 },
  ];

  it.each(['REST', 'SHOP', 'TITLE', 'DEFEAT'])('leaves a %s room at its first tense row', (type) => {
    const bus = new TensionBus();
    bus.setTension(1, type);
    new BeatSheetPlayer({ rows }, { bus });
    expect([run(bus, 1).room.type, run(bus, 4).level]).toEqual([type, 3]);
  });

  it('does not undo a defeat that comes while it runs, until it is started again', () => {
    const bus = new TensionBus();
    const sheet = new BeatSheetPlayer({ rows }, { bus });
    run(bus, 3);
    bus.setTension(1, 'DEFEAT');
    expect(run(bus, 6).level).toBe(1);
    sheet.goTo(1);
    expect(run(bus, 2).level).toBe(3);
  });

  it.each(['#2,,b,30', '#two,,b,30', '#2,,b,'])('names the row %s, which has lost its type', (row) => {
    expect(() => parseBeatSheet(`id,type,action,length\n#1,relief,a,20\n${row}\n`)).toThrow(/row 3.*type/);
  });
});

it('a misspelt option is never taken in silence', () => {
  const { bus, errors } = watchedBus();
  expect(() => new TensionTracker().impulse('hit', 1, { decay: 1 })).toThrow('"decay"');
  expect(() => tensionSources.lowHealth(1, 2, { wieght: 1 })).toThrow('"wieght"');
  new Director({ bus }).setPlayer({ engage: true });
  expect(errors).toEqual([expect.stringContaining('"engage"')]);
});
