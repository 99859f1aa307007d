import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import {
  BeatSheetPlayer,
  packRecording,
  parseRecording,
  Recorder,
  TensionBus,
  TensionTracker,
} from 'tension-engine';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { portOf } from '../../../src/core/bus/port.js';
import { MOODY_PROFILE, moodyCall, perform, run, watchedBus } from '../../support/bus.js';

describe('saving and loading', () => {
  it.each([0, 1.7, 41])('keeps the place in the bar, on a bus that has run for %s s', (seconds) => {
    const [saved, loaded] = [new TensionBus(), new TensionBus()];
    run(saved, 1);
    run(loaded, seconds);
    const before = loaded.beat();
    loaded.restore(JSON.stringify(saved.snapshot()));
    expect(loaded.beat()).toBeGreaterThanOrEqual(before);
    expect(loaded.beat()).toBeCloseTo(loaded.bar() * 4);
    const onLand = vi.fn();
    loaded.anticipate(5, 'BOSS', { onLand });
    run(loaded, 13);
    expect(onLand.mock.calls[0][0].time).toBeCloseTo(12);
  });

  const sheet = { rows: [{ type: 'tension', level: 3, length: 60 }] };
  function midBoss() {
    const bus = new TensionBus();
    const player = new BeatSheetPlayer(sheet, { bus });
    run(bus, 1);
    bus.setTension(5, 'BOSS');
    run(bus, 3);
    return { bus: bus.snapshot(), player: player.snapshot() };
  }

  it.each([
    ['the bus first', ['bus', 'player']],
    ['the player first', ['player', 'bus']],
    ['the player alone', ['player']],
  ])("keeps a level that the game set over a beat sheet's, with %s", (_name, order) => {
    const saved = midBoss();
    const bus = new TensionBus();
    const loaded = { bus, player: new BeatSheetPlayer(sheet, { bus }) };
    for (const part of order) loaded[part].restore(JSON.stringify(saved[part]));
    expect(run(bus, 5).level).toBe(5);
  });

  it('does so for a stored player, and for one stored with no baseline beside its bus', () => {
    const file = new URL('../../fixtures/v1-additions/beat-sheet-player-baseline.json', import.meta.url);
    const { baseline: _, ...without } = midBoss().player;
    const levels = [readFileSync(file, 'utf8'), without].map((stored) => {
      const bus = new TensionBus();
      if (stored === without) bus.restore(midBoss().bus);
      new BeatSheetPlayer(sheet, { bus }).restore(stored);
      return run(bus, 5).level;
    });
    expect(levels).toEqual([5, 5]);
  });

  it("gives a bus that was only reset the level of a restored player's row", () => {
    const bus = new TensionBus();
    const player = new BeatSheetPlayer(sheet, { bus });
    run(bus, 1);
    const saved = player.snapshot();
    bus.reset();
    player.restore(saved);
    expect(run(bus, 5).level).toBe(3);
  });

  it('works for a snapshot of any length', () => {
    const [saved, loaded] = [new TensionBus(), new TensionBus()];
    saved.addSource('x'.repeat(11e6), 0.5);
    loaded.restore(JSON.stringify(saved.snapshot()));
    expect(loaded.frame.stress).toBe(0.5);
  });

  it('works for whatever the bus accepted', () => {
    fc.assert(
      fc.property(fc.array(moodyCall, { maxLength: 60, size: 'max' }), (calls) => {
        const { bus } = watchedBus({ profile: MOODY_PROFILE });
        const recorder = new Recorder(bus);
        const memory = {};
        for (const call of calls) perform(bus, call, memory);
        const text = JSON.stringify(bus.snapshot());
        bus.restore(text);
        expect(JSON.parse(JSON.stringify(bus.snapshot()))).toEqual(JSON.parse(text));
        const recording = recorder.recording();
        expect(parseRecording(packRecording(recording))).toEqual(JSON.parse(JSON.stringify(recording)));
      }),
      { seed: 1 },
    );
  });
});

describe('nothing vanishes', () => {
  it('when one listener fires hundreds of cues', () => {
    const { bus, errors } = watchedBus();
    const heard = [];
    const off = bus.on('frame', () => {
      off();
      bus.setTension(3, 'ELITE');
      for (let i = 0; i < 300; i++) bus.cue('hit');
    });
    for (const type of ['room', 'cue']) bus.on(type, () => heard.push(type));
    run(bus, 0.1);
    expect([heard, errors]).toEqual([['room', ...Array(300).fill('cue')], []]);
  });

  it('in silence, when cues breed without end', () => {
    const { bus, errors } = watchedBus();
    bus.on('cue', () => [bus.cue('hit'), bus.cue('hit')]);
    bus.cue('hit');
    run(bus, 0.25);
    expect(errors).toEqual([expect.stringContaining('cues in one frame')]);
  });

  it('after hundreds of causes of error', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const [quiet, watched] = [new TensionBus(), watchedBus()];
    for (const bus of [quiet, watched.bus])
      for (let i = 0; i < 1000; i++) portOf(bus, 'test').report(`cause ${i % 500}`, new Error('It failed.'));
    expect([warn.mock.calls.length, watched.errors.length]).toEqual([500, 500]);
  });

  it('when a second tracker joins a bus', () => {
    const { bus, errors } = watchedBus();
    const trackers = [{}, {}, { name: 'squad' }, { name: 'squad' }].map(
      (options) => new TensionTracker({ bus, ...options }),
    );
    for (const tracker of trackers) tracker.addSource('trap', 0.2, { decayRate: 0 });
    expect(bus.update(1).stress).toBeCloseTo(0.8);
    expect(bus.explain().sources.map(({ name }) => name)).toEqual([
      'tracker',
      'tracker 2',
      'squad',
      'squad 2',
    ]);
    expect(errors).toEqual([expect.stringContaining('Another TensionTracker on this bus is named "squad"')]);
    trackers[0].dispose();
    expect(bus.update(1).stress).toBeCloseTo(0.6);
  });

  it('when a live level is NaN: the last good one stands', () => {
    const { bus, errors } = watchedBus();
    bus.setBaseline(3);
    bus.override(4);
    bus.setBaseline(NaN);
    bus.override(NaN);
    expect(bus.explain()).toMatchObject({ baseline: 0.6, override: 0.8 });
    expect(errors).toEqual([
      expect.stringMatching(/^setBaseline.*NaN/),
      expect.stringMatching(/^override.*NaN/),
    ]);
  });
});
