import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { MAX_VOICES } from '../../../src/audio/sampler/commands.js';
import { Feed } from '../../../src/audio/sampler/dsp/feed.js';
import { createSample } from '../../../src/audio/sampler/sample.js';
import { slice } from '../support/analysis.js';
import { engineRig } from './rig.js';
import { fit, RATE, sine, wave } from './signals.js';

const note = (zones, more = {}) => ({ instrument: { zones }, pitch: 69, velocity: 1, time: 0, ...more });

it.each([
  [1000, 44100, 3, false, -70],
  [1000, 48000, -30, false, -70],
  [4000, 48000, 7, false, -50],
  [20, 48000, 80, false, -70],
  [440, 24000, 5, true, -65],
  [2000, 24000, -5, true, -50],
])('plays %d Hz recorded at %d, %d semitones away, with no noise', (hz, rate, by, halfRate, floor) => {
  const { group, render } = engineRig();
  group.play(note([sine(hz, rate, { halfRate })], { pitch: 69 + by }));
  const { amplitude, error } = fit(slice(render(0.6), 0.05), hz * 2 ** (by / 12));
  expect(amplitude).toBeCloseTo(0.5, 2);
  expect(error).toBeLessThan(floor);
});

it('writes out any loop, whatever the pieces that are asked for', () => {
  const pieces = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
  const property = fc.property(
    fc.nat(30),
    fc.integer({ min: 3, max: 40 }),
    pieces,
    (start, length, sizes) => {
      const sample = createSample([Float32Array.from({ length: 80 }, (_, i) => i)], RATE, [
        start,
        start + length,
      ]);
      const [feed, memory] = [new Feed(sample, 0), new Int16Array(2000)];
      const count = sizes.reduce((at, size) => at + feed.write(memory, at, size, false), 0);
      const expected = (i: number) =>
        i >= count ? 0 : sample.frames[i < start ? i : start + ((i - start) % length)];
      expect(memory.findIndex((value, i) => value !== expected(i))).toBe(-1);
    },
  );
  fc.assert(property, { seed: 1 });
});

it('gives the same sound in blocks of any size', () => {
  const [usual, ...others] = [128, 37, 480].map((size) => {
    const { group, render } = engineRig();
    group.play(
      note([sine(700, 24000, { reverb: 1, halfRate: true }), sine(300)], { time: 0.011, duration: 0.05 }),
    );
    return render(0.2, size).getChannelData(1).slice(0, 9000).join();
  });
  expect(others.map((other) => other === usual)).toEqual([true, true]);
});

it('keeps the edge of an attack that is shorter than a block', () => {
  const { group, render } = engineRig();
  const sample = createSample([new Float32Array(999).fill(0.5)], RATE);
  group.play(note([{ sample, root: 69, attack: 0.001, linear: true }], { time: 3 / RATE }));
  expect(render(0.01).getChannelData(0)[56]).toBeCloseTo(0.5, 3);
});

it('takes no more memory for a flood of notes on new samples, and gets every voice back', () => {
  const exported = vi.spyOn(WebAssembly.Instance.prototype, 'exports', 'get');
  const { engine, group, now, render } = engineRig();
  const { memory } = exported.mock.results[0]!.value;
  exported.mockRestore();
  const { byteLength } = memory.buffer;
  for (let round = 0; round < 3; round++) {
    const sample = createSample([wave(100, RATE, 20_000), wave(200, RATE, 20_000)], RATE, [0, 19_200]);
    for (let i = 0; i < 1000; i++)
      group.play(note([{ sample, root: 69 }], { time: now() + i / 1e5, duration: 0.1 }));
    render(0.08);
    expect(engine.sounding).toHaveLength(MAX_VOICES);
    render(0.2);
    expect(engine.sounding).toHaveLength(0);
  }
  expect(memory.buffer.byteLength).toBe(byteLength);
  expect(byteLength).toBeLessThan(5e6);
});

it('stays finite and bounded under any modulation, at any sample rate', () => {
  const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const [time, semitones, octaves] = [between(0, 0.05), between(-120, 120), between(-10, 10)];
  const zone = fc.record({
    cutoff: between(1, 30000),
    resonance: fc.option(between(0, 20), { nil: undefined }),
    attack: time,
    decay: time,
    release: time,
    linear: fc.boolean(),
    halfRate: fc.boolean(),
    vibrato: fc.record({ semitones, hz: between(0, 100) }),
    lfo: fc.record({ hz: between(0, 100), semitones, octaves, decibels: between(-6, 6) }),
    sweep: fc.record({ attack: time, decay: time, release: time, semitones, octaves }),
  });
  const rates = fc.constantFrom(8000, 22050, 44100, 96000, 192000);
  const property = fc.property(zone, rates, fc.nat(127), time, (more, rate, pitch, duration) => {
    const { group, render } = engineRig(rate);
    group.play(note([sine(440, 24000, { ...more, reverb: 1 })], { pitch, duration, time: 0.003 }));
    expect(
      render(0.1)
        .getChannelData(0)
        .every((x) => Math.abs(x) < 30),
    ).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
