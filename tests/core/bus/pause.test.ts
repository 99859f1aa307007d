import { TensionBus } from 'tension-engine';
import { describe, expect, it, vi } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { run } from '../../support/bus.js';

/** A bus with an output on it: ticks every 25 ms, and a clock at 120 BPM that has rendered 50 ms ahead. */
function withOutput({ sound = true } = {}) {
  const bus = new TensionBus();
  const port = portOf(bus, 'test');
  let now = 0;
  if (sound) {
    const clock = {
      heard: () => ({ beat: now * 2, bar: now / 2, beatsPerBar: 4 }),
      renderedBar: () => (now + 0.05) / 2,
    };
    port.setClock({ ...clock, tempo: () => 120, beatsPerBar: () => 4 });
  }
  /** Lets real time pass. The game passes `delta` to each update, or with null does not update. */
  const pass = (seconds, delta: number | null = 0.025, every = 1) => {
    for (let i = 1; i <= Math.round(seconds / 0.025); i++) {
      port.tick((now = Math.round(now * 40 + 1) / 40));
      if (delta !== null && i % every === 0) bus.update(delta);
    }
  };
  return { bus, port, pass, block: (seconds) => (now += seconds) };
}

const WAYS_TO_STOP = [
  ['pause with updates', true, 0.025],
  ['pause with no updates', true, null],
  ['no updates', false, null],
  ['update(0)', false, 0],
];

describe('a pause', () => {
  it('stops game time, decay, glides, earlier fades and the silent beat', () => {
    const bus = new TensionBus();
    bus.setTension(5);
    bus.impulse('hit', 0.5);
    bus.setMood('lowHealth');
    bus.update(0.2);
    const before = bus.snapshot();
    bus.pause();
    run(bus, 5);
    expect([bus.paused, bus.snapshot(), bus.frame.moods.paused]).toEqual([true, before, 1]);
    bus.resume();
    expect(run(bus, 2)).toMatchObject({
      time: expect.closeTo(2.2),
      value: 1,
      moods: { paused: 0, lowHealth: 1 },
    });
  });

  it.each([0.025, 0, null])(
    'fades its mood, and those of its menu, on real time when the delta is %s',
    (delta) => {
      const { bus, port, pass } = withOutput();
      pass(1);
      bus.pause();
      bus.setMood('underwater');
      pass(0.15, delta);
      expect(bus.frame.moods).toMatchObject({ paused: expect.closeTo(0.5), underwater: expect.closeTo(0.3) });
      pass(0.5, delta);
      expect(port.mappings.modifiers.muffle).toBe(1);
      bus.resume();
      pass(0.3, 0.001);
      expect(bus.frame.moods.paused).toBe(0);
    },
  );

  it.each([0, 0.02])(
    'is heard with no updates when its fade of %s s is over before the next tick',
    (fade) => {
      const { bus, port, pass } = withOutput();
      bus.setProfile({ moods: { paused: { fade } } });
      pass(1);
      bus.pause();
      pass(0.1, null);
      expect([bus.frame.moods.paused, port.mappings.modifiers.muffle]).toEqual([1, 0.7]);
      bus.setMood('lowHealth', 1, { fade });
      pass(0.1, null);
      expect(bus.frame.moods.lowHealth).toBe(1);
    },
  );

  it('is not saved, and outlasts a restore or a reset', () => {
    const [bus, loaded] = [new TensionBus(), new TensionBus()];
    bus.pause();
    run(bus, 1);
    loaded.restore(bus.snapshot());
    bus.reset();
    expect([loaded.paused, loaded.frame.moods.paused, bus.paused, bus.frame.moods.paused]).toEqual([
      false,
      0,
      true,
      1,
    ]);
  });
});

describe('an anticipation under sound', () => {
  it.each(WAYS_TO_STOP)('waits through %s, and lands on a downbeat afterwards', (_name, pauses, delta) => {
    const { bus, port, pass } = withOutput();
    const landings = [];
    const changes = [];
    port.onLandingChange(() => changes.push(port.landing?.anticipation.landBar));
    bus.anticipate(5, 'BOSS', { onLand: () => landings.push(bus.bar()) });
    pass(1);
    if (pauses) bus.pause();
    pass(8, delta);
    expect([landings, port.landing, bus.frame.value, bus.anticipation.level]).toEqual([[], null, 0, 5]);
    bus.resume();
    pass(6);
    expect([landings, changes]).toEqual([[6], [2, undefined, 6, undefined]]);
  });

  it.each(WAYS_TO_STOP)(
    'lands all the same when %s begins too late to keep it from being heard',
    (_name, pauses, delta) => {
      const { bus, pass } = withOutput();
      const onLand = vi.fn();
      bus.anticipate(5, 'BOSS', { onLand });
      pass(3.975);
      if (pauses) bus.pause();
      pass(0.3, delta);
      expect([onLand.mock.calls.length, bus.frame.value]).toEqual([1, 1]);
    },
  );

  it('keeps its downbeat through a blocked thread, a hit-stop and a slow game', () => {
    const { bus, port, pass, block } = withOutput();
    pass(2, 0.1, 20);
    bus.anticipate(5, 'BOSS', { bars: 3 });
    const { anticipation } = port.landing;
    pass(2, 0.1, 20);
    pass(1);
    block(0.6);
    pass(0.1, 0);
    pass(0.3);
    expect(port.landing.anticipation).toBe(anticipation);
  });

  it('is forecast at the value that it lands on', () => {
    const { bus, port, pass } = withOutput();
    bus.setPlayer({ health: 0.2 });
    bus.anticipate(3, 'ELITE');
    const { bpm } = port.landing.frame;
    pass(4);
    expect([bpm, bus.frame.bpm]).toEqual([150, 150]);
  });

  it('keeps its downbeat through a pause in silence', () => {
    const { bus, pass } = withOutput({ sound: false });
    let landedAt;
    bus.anticipate(5, 'BOSS', { onLand: ({ time }) => (landedAt = time) });
    pass(7.9);
    bus.pause();
    pass(3);
    bus.resume();
    pass(1);
    expect(landedAt).toBeCloseTo(8);
  });
});

describe('beat events', () => {
  function listen(bus) {
    const heard = [];
    for (const type of ['bar', 'beat', 'heartbeat']) bus.on(type, (what) => heard.push(`${type} ${what}`));
    return heard;
  }

  it('fire in the update that hears them, with a heartbeat only where there is one', () => {
    const bus = new TensionBus({ profile: { bpm: [[0, 60]], glide: { rise: 0 } } });
    const heard = listen(bus);
    bus.on('beat', (count, frame) => expect(frame.time).toBeCloseTo(count));
    run(bus, 2.5);
    bus.setMood('lowHealth', 1, { fade: 0 });
    run(bus, 1);
    bus.setTension(5);
    run(bus, 0.5);
    expect(heard).toEqual(['beat 1', 'beat 2', 'beat 3', 'heartbeat 0.8', 'bar 1', 'beat 4', 'heartbeat 1']);
  });

  it('do not burst after a stall', () => {
    const bus = new TensionBus();
    const heard = listen(bus);
    bus.update(30);
    expect(heard).toEqual(['bar 7', 'beat 30']);
  });

  it.each(WAYS_TO_STOP)('keep quiet through %s while the music plays on', (_name, pauses, delta) => {
    const { bus, pass } = withOutput();
    pass(0.6);
    const heard = listen(bus);
    if (pauses) bus.pause();
    pass(5, delta);
    expect(heard).toEqual([]);
    bus.resume();
    pass(0.5);
    expect(heard).toEqual(['bar 3', 'beat 12']);
  });

  it("count at a silent score's tempo and metre", () => {
    const bus = new TensionBus();
    const silent = () => null;
    portOf(bus, 'test').setClock({
      heard: silent,
      renderedBar: silent,
      tempo: () => 120,
      beatsPerBar: () => 3,
    });
    bus.setTension(5);
    run(bus, 60);
    expect([bus.tempo(), bus.frame.bpm, bus.beat(), bus.bar()]).toEqual([
      120,
      160,
      expect.closeTo(120),
      expect.closeTo(40),
    ]);
  });
});
