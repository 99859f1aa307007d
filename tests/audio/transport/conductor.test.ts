import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { LOOK_AHEAD } from '../../../src/audio/transport/conductor.js';
import { Random } from '../../../src/core/random.js';
import { instantBus, stepped } from '../support/stepped.js';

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
    const { steps, notes } = run;
    expect(late).toBe(0);
    expect(steps.at(-1)!.time).toBeGreaterThan(3600);
    expect(
      steps.findIndex((step, i) => count(step) !== i || step.beat !== i >> 2 || notes[i]!.step !== i),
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
    run.conductor.start(0.03);
    expect(run.bus.beat()).toBeCloseTo(6.1, 6);
    run.runTo(7);
    expect(run.bus.beat()).toBeCloseTo(7, 6);
    expect(run.steps[0]).toMatchObject({ bar: 1, beat: 6, step: 9 });
    // The step in progress is played at once, since the next is 150 ms away.
    expect(run.notes[0]).toMatchObject({ step: 8, time: expect.closeTo(6.1, 6) });
    run.conductor.halt(false);
    run.runTo(8);
    expect(run.bus.beat()).toBeCloseTo(8, 6);
  });

  it.each([0, 5])('sounds within 60 ms of starting at %d s, wherever in a step the count stands', (now) => {
    for (let place = 0; place < 0.25; place += 0.01) {
      const run = stepped({ start: false, latency: 0.04 });
      run.bus.update(1 + place);
      run.clock.now = now;
      run.conductor.start(0.03);
      expect(run.notes[0]!.time - now).toBeLessThan(0.0601);
    }
  });

  it('resumes the music at the bar where it was paused, however long the bus counted on', () => {
    const run = stepped();
    run.runTo(9.1);
    run.conductor.halt(false);
    run.runTo(49.1);
    run.notes.length = 0;
    run.conductor.start(0);
    expect(run.notes.slice(0, 2).map((note) => note.step)).toEqual([36, 37]);
    expect(run.steps.at(-1)!.bar).toBe(12);
  });

  it('never runs backwards or sounds an instant twice, whatever happens', () => {
    const layers = [{ src: 'a', bars: 2, pickupBeats: 1 }];
    const score = {
      version: 1,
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
        const run = stepped({ score: scored ? score : undefined, latency: 0.04 });
        const { bus, conductor } = run;
        let beat = 0;
        for (const [kind, level, frames] of moves) {
          if (kind === 'room') bus.setTension(level);
          if (kind === 'anticipate') bus.anticipate(level, 'BOSS', { bars: level / 2 });
          if (kind === 'reset') bus.reset();
          if (kind === 'stall') run.frame(level);
          if (kind === 'pause' || kind === 'stop') conductor.halt(kind === 'stop');
          for (let i = 0; i < frames; i++) {
            run.frame();
            if (bus.beat() < beat) throw new Error('backwards');
            beat = bus.beat();
          }
          if (!conductor.playing) conductor.start(0.03);
        }
        run.runTo(run.clock.now + 25);
        expect(bus.anticipation).toBeNull();
        expect(run.steps.findIndex((step, i) => i > 0 && step.time < run.steps[i - 1]!.time + 0.05)).toBe(-1);
        const heard = conductor.heard!;
        expect(bus.bar()).toBe(heard.bar);
        expect(bus.beat()).toBe(heard.beat);
        if (scored)
          expect(heard.laid.section).toBe([null, 'waltz', 'waltz', 'fight', 'fight'][bus.frame.level - 1]);
      }),
      { seed: 1, numRuns: 120 },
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
      { name: 'riser', time: expect.closeTo(3.32, 6), end: at, cancelled: false },
      { name: 'boss', time: at, cancelled: false },
    ]);
    expect(landedAt - downbeat.time).toBeGreaterThanOrEqual(-1e-6);
    expect(landedAt - downbeat.time).toBeLessThan(0.021);
    const first = run.notes.findIndex((note) => note.mood.value === 1);
    expect(run.notes[first]).toMatchObject({ time: at, mood: { roomType: 'BOSS' } });
    expect(run.notes.slice(first).every((note) => note.mood.value === 1)).toBe(true);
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
    expect(run.sounds.map((sound) => sound.cancelled)).toEqual(time > 7 ? [true, true] : [true]);
    expect(run.notes.filter((note) => note.time > time + LOOK_AHEAD + 0.02 && note.mood.value > 0)).toEqual(
      [],
    );
  });

  it('that was announced before the sound started still builds and lands', () => {
    const run = stepped({ start: false });
    run.bus.anticipate(4, 'ELITE');
    run.runTo(5);
    run.conductor.start(0.03);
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
    expect(Math.max(...run.notes.map((note) => note.mood.value))).toBe(0.3);
  });
});
