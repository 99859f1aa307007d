import fc from 'fast-check';
import { packRecording, parseRecording, Recorder, Replay, TensionBus, traceRecording } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { Random } from '../../../src/core/random.js';
import { busCall, perform, run, watchedBus } from '../../support/bus.js';

/** Records `play`, and returns the recording with every value and cue that the live bus gave. */
function record(play, bus = watchedBus().bus) {
  const recorder = new Recorder(bus);
  const live = follow(bus);
  play(bus, recorder);
  return { ...live, recording: recorder.recording() };
}

function follow(bus) {
  const seen = { values: [], cues: [] };
  bus.on('frame', ({ value }) => seen.values.push(value));
  bus.on('cue', (name, { anticipated }) => seen.cues.push([name, anticipated]));
  return seen;
}

function replayAll(recording, options?) {
  const replay = new Replay(recording, options);
  const seen = follow(replay.bus);
  replay.advance(Infinity);
  return seen;
}

function worstError(a, b) {
  expect(b.length).toBe(a.length);
  return a.reduce((worst, value, i) => Math.max(worst, Math.abs(value - b[i])), 0);
}

function skirmish(bus, recorder) {
  bus.bind('threat', () => 0.2 + 0.2 * Math.sin(bus.frame.time));
  bus.setTension(2);
  run(bus, 40);
  bus.impulse('hit', 0.4);
  bus.cue('hit', { x: 0.5 });
  run(bus, 20);
  bus.anticipate(5, 'BOSS');
  run(bus, 40);
  recorder.mark('death', 'the boss');
  bus.cue('defeat');
}

describe('a replay', () => {
  it('gives every frame its value within 0.001, and every cue, whatever was called', () => {
    const calls = fc.array(busCall, { maxLength: 150, size: 'max' });
    fc.assert(
      fc.property(calls, calls, (before, during) => {
        const { bus } = watchedBus();
        const memory = {};
        for (const call of before.slice(0, 20)) perform(bus, call, memory);
        bus.update(1);
        const live = record(
          () => [...during, ['update', 0.5]].forEach((call) => perform(bus, call, memory)),
          bus,
        );
        const again = replayAll(parseRecording(JSON.stringify(live.recording)));
        expect(worstError(live.values, again.values)).toBeLessThan(0.001);
        expect(again.cues).toEqual(live.cues);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('stays within 0.001 with a hundred small sources under the largest player factor', () => {
    const live = record((bus) => {
      bus.setProfile({ glide: { rise: 0, fall: 0 } });
      bus.setPlayer({ health: 0, resources: 0, timeInRoom: 99 });
      for (let i = 0; i < 100; i++) bus.bind(`rat ${i}`, () => 0.002 + 0.001 * Math.sin(bus.frame.time));
      run(bus, 3);
    });
    expect(worstError(live.values, replayAll(live.recording).values)).toBeLessThan(0.001);
  });

  it('includes what listeners wrote', () => {
    const live = record((bus) => {
      bus.on('level', (level) => level === 3 && bus.setTension(1, 'SHOP'));
      bus.setTension(5);
      run(bus, 4);
    });
    expect(Math.max(...live.values)).toBeLessThan(0.5);
    expect(worstError(live.values, replayAll(live.recording).values)).toBeLessThan(0.001);
  });

  it('lands an anticipation where it was heard, not where the bus would count it', () => {
    const live = record((bus) => {
      const heard = () => ({ beat: bus.frame.time * 3.1, bar: (bus.frame.time * 3.1) / 4, beatsPerBar: 4 });
      portOf(bus, 'test').setClock({ heard, tempo: () => null, beatsPerBar: () => 4 });
      bus.anticipate(5, 'BOSS');
      run(bus, 10);
    });
    expect(live.values.indexOf(1)).toBeLessThan(180);
    expect(replayAll(live.recording)).toEqual({ values: live.values, cues: [['boss', true]] });
  });

  it('runs the same inputs under another profile, as a live bus would', () => {
    const profile = { glide: { rise: 6 }, rooms: { COMBAT: { ceiling: 0.5 } } };
    const play = (bus) => {
      bus.setTension(5);
      run(bus, 5);
    };
    const wanted = record(play, new TensionBus({ profile })).values;
    expect(worstError(wanted, replayAll(record(play).recording, { profile }).values)).toBeLessThan(0.001);
    expect(wanted.at(-1)).toBe(0.5);
  });

  it('seeks to any frame in any order, silently, and plays on from there', () => {
    const live = record(skirmish);
    const replay = new Replay(live.recording);
    const { cues } = follow(replay.bus);
    for (const time of [95, 10, 70, 41, 0.5, 62]) {
      replay.seek(time);
      expect(replay.bus.frame.value).toBeCloseTo(live.values[time * 60 - 1], 3);
    }
    expect(cues).toEqual([]);
    expect(replay.bus.anticipation?.roomType).toBe('BOSS');
    replay.advance(100);
    expect([replay.time, replay.bus.frame.value, cues]).toEqual([
      replay.duration,
      1,
      [
        ['boss', true],
        ['defeat', false],
      ],
    ]);
  });

  it('explains any moment without moving', () => {
    const replay = new Replay(record(skirmish).recording);
    expect(replay.explain(45)).toMatchObject({
      baseline: 0.3,
      sources: [
        { name: 'threat', amount: expect.closeTo(0.2 + 0.2 * Math.sin(45), 2) },
        { name: 'hit', amount: expect.closeTo(0.3, 3) },
      ],
    });
    expect([replay.time, replay.bus.frame.time]).toEqual([0, 0]);
    expect(replay.marks).toEqual([{ time: 100, kind: 'death', label: 'the boss' }]);
  });
});

describe('a trace', () => {
  it('lays out samples, rooms, cues and sources', () => {
    const live = record(skirmish);
    const { samples, rooms, cues, sourceNames, duration } = traceRecording(live.recording, { step: 0.5 });
    expect(samples.map(({ time }) => time)).toEqual(Array.from({ length: 201 }, (_, i) => i / 2));
    expect(samples[90].value).toBeCloseTo(live.values[45 * 60 - 1], 3);
    const landing = live.values.indexOf(1) / 60;
    expect(rooms).toEqual([
      { time: 0, end: expect.closeTo(landing), type: 'COMBAT', level: 2 },
      { time: expect.closeTo(landing), end: duration, type: 'BOSS', level: 5 },
    ]);
    expect(cues.map(({ name }) => name)).toEqual(['hit', 'boss', 'defeat']);
    expect(sourceNames).toEqual(['threat', 'hit']);
  });

  it('of no frames at all has its start', () => {
    expect(traceRecording(record(() => {}).recording)).toMatchObject({
      duration: 0,
      samples: [{ time: 0, value: 0 }],
    });
  });
});

describe('a recording', () => {
  it('of an hour at a jittery 60 Hz, with three sources of pure noise, packs to under 2 MB and replays', () => {
    const random = new Random(1);
    const live = record((bus) => {
      bus.bind('a', () => random.next() / 3);
      bus.bind('b', () => random.next() / 3);
      for (let i = 0; i < 216_000; i++) {
        bus.addSource('c', random.next() / 3);
        bus.update(1 / 60 + random.between(-0.001, 0.001));
      }
    });
    const packed = packRecording(live.recording);
    expect(packed.length).toBeLessThan(2_000_000);
    expect(worstError(live.values, replayAll(parseRecording(packed)).values)).toBeLessThan(0.001);
  });

  it('ends at dispose, and is not changed by later play', () => {
    const bus = new TensionBus();
    const recorder = new Recorder(bus);
    run(bus, 1);
    const early = recorder.recording();
    run(bus, 1);
    recorder.dispose();
    recorder.mark('quit');
    run(bus, 1);
    expect([early.steps.length, recorder.recording().steps.length, recorder.recording().events]).toEqual([
      60,
      120,
      [],
    ]);
  });
});
