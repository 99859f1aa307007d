import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { packRecording, parseRecording, Recorder, Replay, TensionBus, traceRecording } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { MOODY_PROFILE, moodyCall, perform, run, watchedBus } from '../../support/bus.js';

function follow(bus) {
  const seen = { numbers: [], words: [] };
  bus.on('frame', ({ value, bpm, moods, curves, room }) => {
    seen.numbers.push(value, bpm / 200, curves.speed / 200, ...Object.values(moods));
    seen.words.push(`${room.type} ${room.mechanics.reward} ${bus.paused}`);
  });
  bus.on('cue', (name) => seen.words.push(name));
  return seen;
}

describe('a recording with moods and pauses', () => {
  it('replays every frame and cue, from wherever it began', () => {
    const calls = fc.array(moodyCall, { maxLength: 120, size: 'max' });
    fc.assert(
      fc.property(calls, calls, (before, during) => {
        const { bus } = watchedBus({ profile: MOODY_PROFILE });
        const memory = {};
        for (const call of [...before.slice(0, 15), ['update', 0.26]]) perform(bus, call, memory);
        // The one thing that a snapshot does not hold: how long ago the room began.
        bus.restore(bus.snapshot());
        const recorder = new Recorder(bus);
        const live = follow(bus);
        for (const call of [...during, ['update', 0.5]]) perform(bus, call, memory);
        const replay = new Replay(parseRecording(JSON.stringify(recorder.recording())));
        const again = follow(replay.bus);
        replay.advance(Infinity);
        expect(again.words).toEqual(live.words);
        expect(
          Math.max(...live.numbers.map((number, i) => Math.abs(number - again.numbers[i]))),
        ).toBeLessThan(0.001);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it('grows by under 10 KB for a minute of a mood set to noise on every frame', () => {
    const [plain, moody] = [false, true].map((setsMood) => {
      const bus = new TensionBus();
      const recorder = new Recorder(bus);
      const random = new Random(1);
      for (let frame = 0; frame < 3600; frame++) {
        if (setsMood) bus.setMood('underwater', random.next());
        bus.cue('hit');
        bus.update(1 / 60);
      }
      return packRecording(recorder.recording()).length;
    });
    expect(moody - plain).toBeGreaterThan(3000);
    expect(moody - plain).toBeLessThan(10_000);
  });

  it('stays as small when moods of no common group are set in another order than at first', () => {
    const bus = new TensionBus();
    const recorder = new Recorder(bus);
    const random = new Random(1);
    for (let frame = 0; frame < 3600; frame++) {
      if (frame > 0) bus.setMood('lowHealth', random.next());
      bus.setMood('underwater', random.next());
      bus.update(1 / 60);
    }
    expect(packRecording(recorder.recording()).length).toBeLessThan(20_000);
  });

  it('finishes a fade from a pause under a profile that makes it longer', () => {
    const bus = new TensionBus();
    const recorder = new Recorder(bus);
    bus.pause();
    bus.setMood('underwater');
    run(bus, 1);
    bus.resume();
    run(bus, 10);
    const replay = new Replay(recorder.recording(), { profile: { moods: { underwater: { fade: 4 } } } });
    replay.advance(Infinity);
    expect(replay.bus.frame.moods).toMatchObject({ underwater: 1, paused: 0 });
  });

  it('opens as it was stored, and counts no time for its pause', () => {
    const file = new URL('../../fixtures/v1-additions/recording-moods.json', import.meta.url);
    const replay = new Replay(parseRecording(readFileSync(file)));
    expect(replay.duration).toBe(2);
    replay.seek(1);
    expect([replay.bus.paused, replay.bus.frame.moods]).toEqual([
      true,
      { cave: 1, underwater: 0.8, lowHealth: 0, paused: 1 },
    ]);
    replay.advance(1);
    expect([replay.bus.paused, replay.bus.frame.moods.paused, replay.explain().moods.length]).toEqual([
      false,
      0,
      2,
    ]);
  });
});

describe('a room that is asked for again at once', () => {
  it('is traced at the level that was asked for last', () => {
    const bus = new TensionBus();
    const recorder = new Recorder(bus);
    bus.setTension(1);
    bus.update(1 / 60);
    bus.setTension(4);
    run(bus, 10);
    bus.setTension(2);
    run(bus, 1);
    expect(traceRecording(recorder.recording()).rooms.map(({ level }) => level)).toEqual([4, 2]);
  });
});
