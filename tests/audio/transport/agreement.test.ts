// The one promise: what is heard, what is seen and the frame are at the same level.
import fc from 'fast-check';
import { TensionBus } from 'tension-engine';
import { Look } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { LOOK_AHEAD } from '../../../src/audio/transport/transport.js';
import { isShaded } from '../../../src/visual/shader/uniforms.js';
import { useClock } from '../../visual/support/clock.js';
import { metre, onePiece, stepped } from '../support/stepped.js';

const FRAME = 0.02;
const LATENCY = 0.04;
const stemsAt120 = () => onePiece(metre([4], () => 120));
const heardHits = (run) =>
  run.sounds.filter(({ name, time, cancelledAt = Infinity }) => name === 'boss' && cancelledAt > time);

describe('a landing', () => {
  it("is heard at the bus's own value and tempo, with a hurt player", () => {
    const run = stepped();
    let landed;
    run.bus.setPlayer({ health: 0.2 });
    run.bus.anticipate(3, 'ELITE', { onLand: (frame) => (landed = frame) });
    const { landBar } = run.bus.anticipation!;
    run.runTo(12);
    const downbeat = run.steps.find((step) => step.bar === landBar)!;
    expect(landed.bpm).toBeCloseTo(150, 6);
    expect(downbeat.bpm).toBeCloseTo(150, 6);
    expect(run.spans.find((span) => span.time === downbeat.time)!.inputs.value).toBeCloseTo(landed.value, 9);
  });

  it.each([
    ['is not updated', null, false],
    ['is updated with 0', 0, false],
    ['is paused', FRAME, true],
    ['is paused and not updated', null, true],
  ])('waits while the game %s, and then comes with its hit on a downbeat', (_, update, pauses) => {
    const run = stepped();
    let landedAt = NaN;
    run.bus.anticipate(5, 'BOSS', { onLand: () => (landedAt = run.clock.now) });
    run.runTo(3);
    if (pauses) run.bus.pause();
    run.runTo(11.3, update);
    expect([landedAt, heardHits(run)]).toEqual([NaN, []]);
    expect(run.sounds[0]!.cancelledAt).toBeLessThan(3.3);
    expect(new Set(run.spans.map((span) => span.bpm))).toEqual(new Set([60]));
    if (pauses) run.bus.resume();
    run.runTo(25);
    const [hit, ...others] = heardHits(run);
    expect(others).toEqual([]);
    expect(run.steps.find((step) => Math.abs(step.time - hit.time) < 1e-6)).toMatchObject({
      step: 0,
      bpm: expect.closeTo(160),
    });
    expect(landedAt - hit.time).toBeGreaterThan(-1e-6);
    expect(landedAt - hit.time).toBeLessThan(FRAME + 1e-6);
  });
});

it("counts a score's tempo with the sound locked, on, paused and stopped", () => {
  const run = stepped({ planner: stemsAt120(), start: false });
  run.bus.setTension(5);
  run.runTo(4);
  const { transport, bus } = run;
  for (const change of [
    () => {},
    () => transport.start(0),
    () => transport.stop(false),
    () => transport.start(0),
    () => transport.stop(true),
  ]) {
    change();
    run.frame();
    const beat = bus.beat();
    run.runTo(run.clock.now + 60);
    expect([bus.beat() - beat, bus.tempo(), bus.frame.bpm]).toEqual([expect.closeTo(120, 3), 120, 160]);
  }
});

const level = fc.integer({ min: 1, max: 5 });
const share = fc.nat(10).map((tenths) => tenths / 10);
const move = fc.oneof(
  fc.tuple(fc.constant('room'), level, fc.constantFrom('COMBAT', 'SHOP', 'ELITE')),
  { weight: 3, arbitrary: fc.tuple(fc.constant('anticipate'), level, fc.constantFrom(0.5, 1, 2)) },
  fc.tuple(fc.constant('override'), fc.option(level)),
  fc.tuple(fc.constant('player'), share),
  fc.tuple(fc.constant('mood'), fc.constantFrom('underwater', 'lowHealth', 'cave'), share),
  fc.tuple(fc.constant('stall'), fc.constantFrom(0.1, 0.25)),
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constant('game'),
      fc.constantFrom('on', 'on', 'paused', 'pausedIdle', 'idle', 'zero'),
    ),
  },
  fc.tuple(fc.constant('cancel')),
  // The moments just before a landing are where the two can part.
  { weight: 3, arbitrary: fc.tuple(fc.constant('nearLanding'), fc.integer({ min: 0, max: 25 })) },
);
const MOODS = {
  cave: {
    profile: {
      audio: { key: 'F' },
      bpm: [
        [0, 80],
        [1, 140],
      ],
    },
  },
};

/** How a new look shows this frame, with none of the history of the one under test. */
function freshLook(bus) {
  const twin = new TensionBus({ profile: bus.profile });
  twin.restore(bus.snapshot());
  const look = new Look(twin, { flashes: false, motion: false });
  look.refresh();
  twin.dispose();
  return look.uniforms;
}

it('hears, sees and reads one level, whatever the calls, pauses, stalls, players and moods', () => {
  const realTime = useClock();
  let landings = 0;
  let takenBack = 0;
  const property = fc.property(
    fc.boolean(),
    fc.array(fc.tuple(move, fc.nat(40)), { minLength: 6, maxLength: 16 }),
    (scored, moves) => {
      const bus = new TensionBus({ profile: { moods: MOODS } });
      bus.update(0);
      const run = stepped({ bus, latency: LATENCY, planner: scored ? stemsAt120() : undefined });
      const look = new Look(bus, { flashes: false, motion: false });
      const frames = [{ time: 0, frame: bus.frame }];
      const landed: { time: number; frame }[] = [];
      let game = 'on';
      let cancel = () => {};

      const pass = (seconds = FRAME) => {
        realTime.advance(seconds);
        run.clock.now += seconds;
        if (game === 'on' || game === 'paused') bus.update(seconds);
        if (game === 'zero') bus.update(0);
        // The look tells the bus the real time.
        look.refresh();
        run.transport.tick();
        frames.push({ time: run.clock.now, frame: bus.frame });
      };
      const onLand = (frame) => landed.push({ time: run.clock.now, frame });
      const MOVES = {
        room: (to, type) => bus.setTension(to, type),
        anticipate: (to, bars) => (cancel = bus.anticipate(to, 'BOSS', { bars, onLand })),
        override: (to) => bus.override(to),
        player: (health) => bus.setPlayer({ health }),
        mood: (name, weight) => bus.setMood(name, weight),
        stall: (seconds) => pass(seconds),
        cancel: () => cancel(),
        game: (to) => ((game = to).startsWith('paused') ? bus.pause() : bus.resume()),
        nearLanding(framesBefore) {
          const left = () => ((bus.anticipation!.landBar - bus.bar()) * 240) / bus.tempo();
          while (game === 'on' && bus.anticipation && left() > LATENCY + (framesBefore + 1) * FRAME) pass();
        },
      };
      for (const [[name, ...values], count] of moves) {
        MOVES[name](...values);
        run.transport.tick();
        for (let i = 0; i < count; i++) pass();
      }
      MOVES.game('on');
      while (bus.anticipation) pass();
      for (let i = 0; i < 100; i++) pass(0.1);

      // Each hit that is heard is a landing of the bus, and each landing is heard.
      const hits = heardHits(run);
      expect(hits.length).toBe(landed.length);
      landings += hits.length;
      takenBack += run.sounds.filter(
        ({ name, time, cancelledAt }) => name === 'boss' && cancelledAt! <= time,
      ).length;
      hits.forEach(({ time }, i) => {
        expect(landed[i]!.time - time).toBeGreaterThan(-1e-6);
        // At worst, the time that it takes to see that the updates have stopped.
        expect(landed[i]!.time - time).toBeLessThan(0.75);
      });

      // Notes are those of a frame within the look-ahead. The layers' gains are those of the latest frame.
      const agrees = ({ inputs, time }, lookAhead) => {
        const landing = hits.findIndex(
          (hit, i) => time > hit.time - 0.031 && time < landed[i]!.time + lookAhead + 1e-6,
        );
        const near = frames.filter(
          (each, i) =>
            each.time <= time + 1e-6 && (frames[i + 1]?.time ?? Infinity) >= time - lookAhead - 1e-6,
        );
        const same = near.some(({ frame }) => frame.value === inputs.value && frame.level === inputs.level);
        return same || (landing >= 0 && inputs.level === landed[landing]!.frame.level);
      };
      expect(run.spans.filter((span) => span.time < run.clock.now && !agrees(span, LOOK_AHEAD))).toEqual([]);
      for (const { time } of frames.slice(1)) {
        const { inputs } = run.followed.findLast((each) => each.time <= time + 1e-6)!;
        if (!agrees({ inputs, time }, 0)) throw new Error(`The layers are at ${inputs.value} at ${time} s`);
      }

      expect(bus.tempo()).toBeCloseTo(scored ? 120 : bus.frame.bpm, 1);
      freshLook(bus).forEach((value, i) => isShaded(i) && expect(look.uniforms[i]).toBeCloseTo(value, 2));
      bus.dispose();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
  expect(landings).toBeGreaterThan(30);
  expect(takenBack).toBeGreaterThan(3);
});
