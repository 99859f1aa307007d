import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { LOOK_AHEAD } from '../../../src/audio/transport/transport.js';
import { Random } from '../../../src/core/random.js';
import { planned } from '../support/planned.js';
import { instantBus, metre, onePiece, stepped } from '../support/stepped.js';

const count = (step) => step.bar * 16 + step.step;

describe('the step clock', () => {
  it('loses and doubles no step in an hour of per-frame thrashing with 250 ms stalls', () => {
    const run = stepped({ bus: instantBus() });
    const random = new Random(1);
    let late = 0;
    while (run.clock.now < 3600) {
      run.bus.override(random.between(1, 5));
      const before = run.steps.length;
      run.frame(random.next() < 0.01 ? 0.275 : random.between(0.004, 0.03));
      late += run.steps.slice(before).filter((step) => step.time < run.clock.now).length;
    }
    const { steps, spans } = run;
    expect(late).toBe(0);
    expect(steps.at(-1)!.time).toBeGreaterThan(3600);
    expect(
      steps.findIndex((step, i) => count(step) !== i || step.beat !== i >> 2 || spans[i]!.from !== i / 4),
    ).toBe(-1);
    const gaps = steps.slice(1).map((step, i) => Math.abs(step.time - steps[i]!.time - steps[i]!.duration));
    expect(gaps.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-9);
    expect(steps.filter((step) => step.bpm < 60 - 1e-9 || step.bpm > 160 + 1e-9)).toEqual([]);
  });

  it('plays no old notes after a long stall, and keeps its place on the grid', () => {
    const run = stepped();
    run.runTo(1);
    const before = run.steps.length;
    run.frame(5.1);
    expect(run.steps.slice(before).map((step) => [count(step), step.time])).toEqual([[25, 6.25]]);
  });

  it('reaches 60 BPM in a shop within 2 s and the look-ahead', () => {
    const run = stepped();
    run.bus.setTension(5);
    run.runTo(3);
    run.bus.setTension(5, 'SHOP');
    run.runTo(7);
    expect(
      new Set(run.steps.filter((step) => step.time > 5.02 + LOOK_AHEAD).map((step) => step.bpm)),
    ).toEqual(new Set([60]));
  });
});

describe('metre and tempo', () => {
  it('counts bars of any length, with every downbeat on a whole beat and no time lost', () => {
    const run = stepped({ planner: onePiece(metre([1, 3.5, 2 / 3, 4])) });
    run.runTo(10);
    const downbeats = run.steps.filter((step) => step.step === 0);
    expect(
      downbeats.map(({ bar, beat, time, beatsPerBar }) => [bar, beat, +time.toFixed(3), beatsPerBar]),
    ).toEqual([
      [0, 0, 0, 1],
      [1, 1, 1, 3.5],
      [2, 5, 4.5, 2 / 3],
      [3, 6, 5.167, 4],
      [4, 10, 9.167, 1],
      [5, 11, 10.167, 3.5],
    ]);
    expect(run.spans.findIndex((span, i) => i > 0 && span.from !== run.spans[i - 1]!.to)).toBe(-1);
  });

  it('lands on the downbeat through changes of metre and of tempo', () => {
    const slowing = metre([3, 2.5], (beat, busBpm) => busBpm * (2 - (beat % 5.5) / 5));
    const run = stepped({ planner: onePiece(slowing) });
    run.runTo(0.5);
    run.bus.anticipate(5, 'BOSS', { bars: 2 });
    run.runTo(12);
    const at = expect.closeTo(run.steps.find((step) => step.bar === 3)!.time, 6);
    expect(run.sounds).toMatchObject([
      { name: 'riser', end: at },
      { name: 'boss', time: at },
    ]);
  });

  it.each(['step', 'beat', 'bar'] as const)(
    'gives a time for the next %s that comes true in a glide',
    (unit) => {
      const run = stepped();
      const random = new Random(2);
      for (let i = 0; i < 40; i++) {
        run.bus.setBaseline(random.between(1, 5));
        run.runTo(run.clock.now + random.between(0.1, 1));
        const earliest = run.clock.now + 0.03;
        const time = run.transport.nextTime(unit, earliest)!;
        run.runTo(time);
        const every = { step: 1, beat: 4, bar: 16 }[unit];
        expect(run.steps.find((step) => step.time >= earliest && step.step % every === 0)!.time).toBeCloseTo(
          time,
          9,
        );
      }
      expect(new Set(run.steps.map((step) => step.bpm)).size).toBeGreaterThan(20);
    },
  );
});

describe('the heard beat', () => {
  it('is behind the scheduled one by the output latency', () => {
    const run = stepped({ latency: 0.2 });
    run.runTo(3);
    expect(run.bus.beat()).toBeCloseTo(2.8, 6);
    expect(run.bus.bar()).toBeCloseTo(0.7, 6);
  });

  it("carries on from the bus's own count without a jump, and hands it back", () => {
    const run = stepped({ start: false, latency: 0.05 });
    run.runTo(6.1);
    run.transport.start(0.03);
    expect(run.bus.beat()).toBeCloseTo(6.1, 6);
    run.runTo(7);
    expect(run.bus.beat()).toBeCloseTo(7, 6);
    expect(run.steps[0]).toMatchObject({ bar: 1, beat: 6, step: 9 });
    // What is left of the step in progress is played at once.
    expect(run.spans[0]).toMatchObject({
      from: expect.closeTo(2.15, 6),
      time: expect.closeTo(6.1, 6),
      joins: true,
    });
    run.transport.stop(false);
    run.runTo(8);
    expect(run.bus.beat()).toBeCloseTo(8, 6);
  });

  it.each([0, 5])('sounds within 60 ms of starting at %d s, wherever in a step the count stands', (now) => {
    for (let place = 0; place < 0.25; place += 0.01) {
      const run = stepped({ start: false, latency: 0.04 });
      run.bus.update(1 + place);
      run.clock.now = now;
      run.transport.start(0.03);
      expect(run.spans[0]!.time - now).toBeLessThan(0.0601);
    }
  });

  it('resumes the music at the bar where it was paused, however long the bus counted on', () => {
    const run = stepped();
    run.runTo(9.1);
    run.transport.stop(false);
    run.runTo(49.1);
    run.spans.length = 0;
    run.transport.start(0);
    expect(run.spans.slice(0, 2).map((span) => span.to)).toEqual([9.25, 9.5]);
    expect(run.steps.at(-1)!.bar).toBe(12);
  });

  it('announces no step twice when the bus and the music pause together just before a downbeat', () => {
    const run = stepped();
    run.runTo(3.7);
    expect(run.steps.at(-1)).toMatchObject({ bar: 1, step: 0 });
    run.bus.pause();
    run.transport.stop(false);
    run.runTo(5);
    run.bus.resume();
    run.transport.start(0.03);
    run.runTo(7);
    expect(run.steps.length).toBeGreaterThan(20);
    expect(run.steps.map(count)).toEqual(run.steps.map((_, i) => i));
  });

  it('never runs backwards or sounds an instant twice, whatever happens', () => {
    const layers = [{ src: 'a', bars: 2, pickupBeats: 1 }];
    const score = {
      sections: {
        waltz: { bpm: 90, beatsPerBar: 3, levels: [2, 3], layers },
        fight: { bpm: 171.3, beatsPerBar: 7, levels: [4, 5], layers },
        fill: { bpm: 100, layers },
      },
      transitions: [
        { to: 'fight', at: 'now', fade: 1 },
        { from: 'fight', at: 'beat', bridge: 'fill' },
      ],
    };
    const move = fc.tuple(
      fc.constantFrom('room', 'room', 'anticipate', 'pause', 'stop', 'reset', 'stall'),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(150),
    );
    fc.assert(
      fc.property(fc.boolean(), fc.array(move, { maxLength: 12 }), (scored, moves) => {
        const options = { bus: new TensionBus(), latency: 0.04 };
        const run = scored
          ? planned(score, options)
          : stepped({ ...options, planner: onePiece(metre([3, 3.5, 1])) });
        const { bus, transport } = run;
        let beat = 0;
        for (const [kind, level, frames] of moves) {
          if (kind === 'room') bus.setTension(level);
          if (kind === 'anticipate') bus.anticipate(level, 'BOSS', { bars: level / 2 });
          if (kind === 'reset') bus.reset();
          if (kind === 'stall') run.frame(level);
          if (kind === 'pause' || kind === 'stop') transport.stop(kind === 'stop');
          for (let i = 0; i < frames; i++) {
            run.frame();
            if (bus.beat() < beat) throw new Error('backwards');
            beat = bus.beat();
          }
          if (!transport.playing) transport.start(0.03);
        }
        run.runTo(run.clock.now + 25);
        expect(bus.anticipation).toBeNull();
        expect(run.steps.findIndex((step, i) => i > 0 && step.time < run.steps[i - 1]!.time + 0.05)).toBe(-1);
        expect(transport.map.countAt(run.clock.now - 0.04)).toMatchObject({
          bar: bus.bar(),
          beat: bus.beat(),
        });
        if (scored)
          expect(transport.heardStep!.event.section).toBe(
            [null, 'waltz', 'waltz', 'fight', 'fight'][bus.frame.level - 1],
          );
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('a stinger', () => {
  const stingers = {
    now: { sound: 'now', cooldown: 1 },
    beat: { sound: 'beat', quantize: 'beat' },
    bar: { sound: 'bar', quantize: 'bar' },
    typo: { sound: 'unheard-of' },
    hit: null,
  };
  const setUp = () => stepped({ bus: new TensionBus({ profile: { audio: { stingers } } as never }) });
  const times = (run) => run.sounds.map(({ name, time }) => [name, +time.toFixed(6)]);

  it('plays at once or on the grid, also when several come in one tick', () => {
    const run = setUp();
    run.runTo(0.9);
    for (const name of ['bar', 'now', 'beat', 'reward']) run.bus.cue(name);
    run.runTo(5);
    expect(times(run)).toEqual([
      ['now', 0.9],
      ['beat', 1],
      ['reward', 0.9],
      ['bar', 4],
    ]);
  });

  it('keeps its cooldown, and is not stacked on itself', () => {
    const run = setUp();
    for (let i = 0; i < 8; i++) {
      run.runTo(0.3 * i + 0.1);
      run.bus.cue('now');
      run.bus.cue('bar');
    }
    run.runTo(5);
    expect(times(run)).toEqual([
      ['now', 0.1],
      ['now', 1.3],
      ['bar', 4],
    ]);
  });

  it('is silent for a cue that has none, and reported if its sound does not exist', () => {
    const run = setUp();
    const errors: Error[] = [];
    run.bus.on('error', (error) => errors.push(error));
    for (const name of ['hit', 'constructor', 'door', 'typo']) run.bus.cue(name);
    expect(run.sounds).toEqual([]);
    expect(errors.map((error) => error.message)).toEqual([
      expect.stringMatching(/stingers\.typo\.sound.*"unheard-of"/),
    ]);
  });
});

describe('an anticipation', () => {
  it('ends its riser, plays one hit, changes the notes and lands the bus on the same downbeat', () => {
    const run = stepped({ latency: 0.06 });
    run.bus.setTension(2);
    run.runTo(3.3);
    let landedAt = 0;
    run.bus.anticipate(5, 'BOSS', { onLand: () => (landedAt = run.clock.now - 0.06) });
    const { landBar } = run.bus.anticipation!;
    run.runTo(5);
    run.bus.addSource('threat', 0.5);
    run.runTo(15);
    const downbeat = run.steps.find((step) => step.bar === landBar)!;
    const at = expect.closeTo(downbeat.time, 6);
    expect(run.sounds).toEqual([
      { name: 'riser', time: expect.closeTo(3.32, 6), end: at },
      { name: 'boss', time: at },
    ]);
    expect(landedAt - downbeat.time).toBeGreaterThanOrEqual(-1e-6);
    expect(landedAt - downbeat.time).toBeLessThan(0.021);
    const first = run.spans.findIndex((span) => span.inputs.value === 1);
    expect(run.spans[first]).toMatchObject({ time: at, inputs: { roomType: 'BOSS' } });
    expect(run.spans.slice(first).every((span) => span.inputs.value === 1)).toBe(true);
    expect(downbeat.bpm).toBeCloseTo(160, 6);
  });

  it('lets the tempo move until its last three bars', () => {
    const run = stepped();
    run.bus.anticipate(5, 'BOSS', { bars: 8 });
    run.bus.setBaseline(3);
    run.runTo(30);
    const [riser] = run.sounds;
    expect(run.steps.find((step) => step.bar === 4)!.bpm).toBeCloseTo(120, 6);
    expect(riser!.end).toBeCloseTo(run.steps.find((step) => step.bar === 8)!.time, 6);
    expect(riser!.end! - riser!.time).toBeLessThan(6 + LOOK_AHEAD + 0.15);
  });

  it.each([4, 7.9])('that is cancelled at %d s takes back its riser and its hit', (time) => {
    const run = stepped();
    const cancel = run.bus.anticipate(5, 'BOSS');
    run.runTo(time);
    cancel();
    run.runTo(12);
    expect(run.sounds.map((sound) => sound.cancelledAt! < 8)).toEqual(time > 7 ? [true, true] : [true]);
    expect(run.spans.filter((span) => span.inputs.value > 0)).toEqual([]);
  });

  it('that was announced before the sound started still builds and lands', () => {
    const run = stepped({ start: false });
    run.bus.anticipate(4, 'ELITE');
    run.runTo(5);
    run.transport.start(0.03);
    run.runTo(10);
    expect(run.sounds).toMatchObject([
      { name: 'riser', end: expect.closeTo(8, 6) },
      { name: 'hit', time: expect.closeTo(8, 6) },
    ]);
  });

  it('whose downbeat falls in a stall gets its hit when the bus lands, once', () => {
    const run = stepped();
    run.bus.anticipate(5, 'BOSS');
    run.runTo(7);
    run.frame(2);
    run.runTo(12);
    expect(run.sounds.filter((sound) => sound.name === 'boss')).toMatchObject([
      { time: expect.closeTo(9.02, 6) },
    ]);
  });

  it('leaves the notes at an override', () => {
    const run = stepped({ bus: instantBus() });
    run.bus.override(2);
    run.bus.anticipate(5, 'BOSS');
    run.runTo(12);
    expect(Math.max(...run.spans.map((span) => span.inputs.value))).toBe(0.3);
  });
});
