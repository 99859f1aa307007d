import fc from 'fast-check';
import { Recorder, Replay, TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { planned } from '../../audio/support/planned.js';
import { metre, onePiece, stepped } from '../../audio/support/stepped.js';
import { busCall, perform, run } from '../../support/bus.js';

describe('an anticipation in seconds', () => {
  it.each([0.7, 2.6, 5.2, 11])('lands in silence on the beat nearest to %s s, as a downbeat', (seconds) => {
    const bus = new TensionBus();
    bus.setTension(4);
    run(bus, 0.3);
    const recorder = new Recorder(bus);
    let [landed, downbeat] = [NaN, NaN];
    bus.on('bar', (_, { time }) => (downbeat = time));
    bus.anticipate(5, 'BOSS', { seconds, onLand: ({ time }) => (landed = time) });
    while (bus.anticipation) bus.update(1 / 60);
    expect(Math.abs(landed - 0.3 - seconds)).toBeLessThan(0.3);
    expect([downbeat, bus.beat() % 1 < 0.05, bus.bar() % 1 < 0.02]).toEqual([landed, true, true]);

    const replay = new Replay(recorder.recording());
    replay.advance(100);
    expect(replay.bus.frame).toMatchObject({ value: 1, room: { type: 'BOSS' } });
  });

  const score = { version: 1, sections: { one: { bpm: 100, layers: [{ src: 'a.ogg', bars: 4 }] } } };
  it.each([
    ['the built-in music', () => stepped(), 1],
    ['three-four', () => stepped({ planner: onePiece(metre([3])) }), 1],
    ['a score', () => planned(score), 0.6],
  ])('cuts the bar short in %s, with the hit on the new downbeat', (_, start, beat) => {
    for (const seconds of [0.4, 1.7, 4.2, 14.6]) {
      const sound = start();
      sound.runTo(1);
      let landed = NaN;
      sound.bus.anticipate(5, 'BOSS', { seconds, onLand: () => (landed = sound.clock.now) });
      sound.runTo(seconds + 4);
      const { time } = sound.sounds.findLast(({ name }) => name === 'boss');
      expect(Math.abs(time - 1 - seconds)).toBeLessThan(0.62 * beat);
      expect(Math.abs(landed - time)).toBeLessThan(0.04);
      expect(sound.spans.findLast((span) => Math.abs(span.time - time) < 1e-6)).toSatisfy(
        ({ from, bar }) => from === bar.start,
      );
    }
  });

  it('cannot be given in bars as well', () => {
    expect(() => new TensionBus().anticipate(5, 'BOSS', { bars: 1, seconds: 2 })).toThrow('not both');
  });
});

it('exactly one of onLand and onCancel is called, whatever else happens', () => {
  fc.assert(
    fc.property(fc.array(busCall, { maxLength: 40 }), fc.boolean(), (calls, again) => {
      const bus = new TensionBus();
      const ends = [];
      const anticipate = (level, room, options, retries) => {
        const index = ends.push(0) - 1;
        const end = () => {
          ends[index]++;
          if (retries) anticipate(level, room, options, false);
        };
        bus.anticipate(level, room, { ...options, onLand: end, onCancel: end });
      };
      bus.on('error', () => {});
      const memory = {};
      for (const call of [['anticipate', 5, 'BOSS', { seconds: 1 }], ...calls])
        if (call[0] === 'anticipate') anticipate(call[1], call[2], call[3], again);
        else perform(bus, call, memory);
      bus.dispose();
      expect(ends).toEqual(ends.map(() => 1));
    }),
    { seed: 1 },
  );
});

it.each([{ bars: 2 }, { seconds: 6 }])(
  'a save during a build-up of %j lands as the game would have',
  (wait) => {
    const [bus, loaded] = [new TensionBus(), new TensionBus()];
    bus.anticipate(5, 'BOSS', wait);
    run(bus, 2.5);
    bus.pause();
    loaded.restore(JSON.stringify(bus.snapshot()));
    bus.resume();
    const rooms = [];
    for (const each of [bus, loaded]) {
      each.on('room', ({ type }, { time }) => rooms.push([type, time]));
      run(each, 10);
    }
    expect(rooms).toEqual([['BOSS', expect.any(Number)], rooms[0]]);
  },
);

it.each([0.25, 1, 2])('a muted player gets the beats that are heard, at %s times the speed', (speed) => {
  const bus = new TensionBus();
  const port = portOf(bus, 'test');
  port.setClock({ heard: () => null, renderedBar: () => null, tempo: () => null, beatsPerBar: () => 4 });
  let beats = 0;
  bus.on('beat', () => beats++);
  for (let frame = 1; frame <= 60 * 20.5; frame++) {
    bus.update(speed / 60);
    if (frame % 3 === 0) port.tick(frame / 60);
  }
  expect(beats).toBe(20);
  if (speed === 1) expect(bus.beat()).toBeCloseTo(20.5, 9);
});

it('a live level just under 1 is reported, and counts as 1', () => {
  const bus = new TensionBus();
  const errors = [];
  bus.on('error', ({ message }) => errors.push(message));
  bus.setTension(3);
  bus.setBaseline(0.999);
  bus.override(-2);
  expect([bus.explain(), errors.length]).toMatchObject([{ baseline: 0, override: 0 }, 2]);
});
