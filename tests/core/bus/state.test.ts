import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { LEVEL_NAMES, sampleCurve, TensionBus, toValue } from 'tension-engine';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { busCall, perform, run, watchedBus } from '../../support/bus.js';
import { checkReader, hostileJson } from '../../support/hostile.js';

const fixture = readFileSync(new URL('../../fixtures/v1/bus-snapshot.json', import.meta.url), 'utf8');

describe('a snapshot', () => {
  it('lets another bus carry on with the very same frames', () => {
    const calls = fc.array(
      busCall.filter(([method]) => !/bind|anticipate|Profile|rewind/.test(method)),
      { maxLength: 40, size: 'max' },
    );
    fc.assert(
      fc.property(calls, calls, (before, after) => {
        const [first, second] = [watchedBus().bus, watchedBus().bus];
        for (const call of before) perform(first, call, {});
        first.update(0.5);
        second.restore(JSON.stringify(first.snapshot()));
        for (const call of after) for (const bus of [first, second]) perform(bus, call, {});
        expect(JSON.stringify(second.update(0.1))).toBe(JSON.stringify(first.update(0.1)));
      }),
      { seed: 1 },
    );
  });

  it('leaves bound sources to the game', () => {
    const bus = new TensionBus();
    bus.bind('threat', () => 0.5);
    bus.update(1);
    expect(bus.snapshot().sources).toEqual([]);
    bus.reset();
    expect(bus.frame).toMatchObject({ value: 0, time: 0 });
    expect(run(bus, 1).value).toBe(0.5);
  });

  it('of version 1 opens whole', () => {
    const bus = new TensionBus();
    bus.restore(fixture);
    expect(bus.snapshot()).toEqual(JSON.parse(fixture));
    expect(bus.frame).toMatchObject({
      time: 93.5,
      value: 0.68,
      level: 4,
      stress: expect.closeTo(0.45),
      room: { type: 'ELITE' },
    });
  });

  it('of a later version is refused', () => {
    expect(() => new TensionBus().restore('{"version":2}')).toThrow(/version 2 is newer than this release/);
  });

  it('that is damaged gives a sound bus, or a clear error and no change', () => {
    const { bus } = watchedBus();
    let before = bus.snapshot();
    checkReader(hostileJson(JSON.parse(fixture)), (text) => bus.restore(text), {
      onResult() {
        const { value } = bus.update(0.1);
        expect(value >= 0 && value <= 1).toBe(true);
        before = bus.snapshot();
      },
      onError: () => expect(bus.snapshot()).toEqual(before),
    });
  });
});

describe('any sequence of calls', () => {
  it('leaves frames that are in range and agree with themselves, from inside listeners and after dispose too', () => {
    // An error raised inside an error listener goes to the console.
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => void vi.restoreAllMocks());
    const place = fc.constantFrom(
      'outside',
      'outside',
      'outside',
      'outside',
      'frame',
      'level',
      'room',
      'cue',
      'error',
      'getter',
    );
    const call = fc.oneof({ weight: 60, arbitrary: busCall }, fc.constant(['dispose']));
    fc.assert(
      fc.property(fc.array(fc.tuple(place, call), { maxLength: 120, size: 'max' }), (script) => {
        const { bus, errors } = watchedBus();
        const memory = {};
        const frames = [];
        let profile = bus.profile;
        let beat = 0;

        bus.on('frame', (frame) => frames.push([frame, frame === bus.frame, profile]));
        for (const [where, step] of script) {
          if (where === 'outside') {
            profile = bus.profile;
            perform(bus, step, memory);
          } else {
            const once = () => {
              off();
              perform(bus, step, memory);
              if (where === 'getter') profile = bus.profile;
              return 0;
            };
            const off = where === 'getter' ? bus.bind('writer', once) : bus.on(where, once);
          }
          expect(bus.beat()).toBeGreaterThanOrEqual(beat);
          beat = bus.beat();
        }
        expect(errors.filter((text) => /threw|is not a function|Cannot/.test(text))).toEqual([]);
        for (const [frame, committed, inForce] of frames) {
          expect(committed).toBe(true);
          expect([frame.value, frame.target, frame.stress].every((share) => share >= 0 && share <= 1)).toBe(
            true,
          );
          expect(Math.abs(toValue(frame.level) - frame.value)).toBeLessThan(0.181);
          expect(frame.mechanics).toEqual(inForce.mechanics[LEVEL_NAMES[frame.level - 1]]);
          expect(frame.bpm).toBe(sampleCurve(inForce.bpm, frame.value));
        }
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});
