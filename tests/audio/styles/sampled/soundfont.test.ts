import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { EmptySample } from 'spessasynth_core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parseNote } from '../../../../src/audio/styles/sampled/notes.js';
import { loadProgram } from '../../../../src/audio/styles/sampled/programs.js';
import { SharedValues } from '../../../../src/audio/assets/shared-values.js';
import { expectClearError } from '../../../support/hostile.js';
import { sineBank, sineSample, soundFont } from './banks.js';

function open(bytes) {
  const shared = new SharedValues();
  const warnings = [];
  const loader = {
    signal: new AbortController().signal,
    read: async (path, read) => read(bytes, path),
    share: (key, make, bytesOf) => shared.get(shared, key, make, bytesOf),
    warn: (warning) => warnings.push(warning),
  };
  const load = async (program, notes, more = {}) =>
    (await loadProgram('bank.sf2', { program, notes, ...more }, loader)).zones;
  return { load, shared, warnings };
}

describe('a SoundFont', () => {
  const layered = () =>
    soundFont([
      {
        program: 5,
        zones: [
          { sample: sineSample(110, 45), keys: [0, 59] },
          { sample: sineSample(440, 69), keys: [60, 127], velocities: [0, 63] },
          { sample: sineSample(880, 81), keys: [60, 127], velocities: [64, 127] },
        ],
      },
      { program: 6, zones: [{ sample: sineSample(220, 57) }] },
    ]);

  it('decodes only the samples that the notes reach, each once', async () => {
    const { load, shared } = open(layered());
    const zones = await load(
      5,
      [60, 62, 90].map((pitch) => ({ pitch, velocity: 64 / 127 })),
    );
    expect(zones.map(({ keys, root }) => [keys[0], root])).toEqual([
      [60, 81],
      [62, 81],
      [90, 81],
    ]);
    expect(new Set(zones.map(({ sample }) => sample)).size).toBe(1);
    const one = shared.bytes;
    expect(one).toBeCloseTo(2 * 4400, -2);
    expect((await load(5, [{ pitch: 60 }])).map(({ root }) => root)).toEqual([69, 81]);
    expect(shared.bytes).toBe(2 * one);
  });

  it('keeps tuning, loop, envelope, pan and level', async () => {
    const generators = {
      coarseTune: 2,
      fineTune: -50,
      overridingRootKey: 60,
      pan: -250,
      attackVolEnv: -1200,
      releaseVolEnv: 0,
      sustainVolEnv: 200,
    };
    const { load } = open(
      soundFont([{ program: 0, zones: [{ sample: sineSample(440, 69), ...generators }] }]),
    );
    const [zone] = await load(0, [{ pitch: 72 }]);
    expect(zone).toMatchObject({ root: 58.5, pan: -0.5, attack: 0.5, release: 0.6, sustain: 0.1 });
    expect(zone.sample).toMatchObject({ loopStart: 0, length: 4400, sampleRate: 44000 });
  });

  it('decodes the Ogg Vorbis of an SF3', async () => {
    const sample = Object.assign(new EmptySample(), { name: 'Ogg', originalKey: 69 });
    sample.setCompressedData(new Uint8Array(readFileSync('tests/fixtures/audio/sine.ogg')));
    const [zone] = await open(soundFont([{ program: 0, zones: [{ sample, sampleModes: 0 }] }])).load(0, [
      { pitch: 69 },
    ]);
    expect(zone.sample.length / 44100).toBeCloseTo(240 / 126.25, 1);
    expect(zone.sample.scale * 32767).toBeCloseTo(0.4, 1);
  });

  it('says so when it lacks a program', async () => {
    const { load, warnings } = open(layered());
    expect(await load(40, [{ pitch: 50 }])).not.toEqual([]);
    await load(0, [{ pitch: 36 }], { isDrums: true });
    expect(warnings).toEqual([
      'bank.sf2 has no program 40, so "Preset 5" plays instead.',
      'bank.sf2 has no drums, so "Preset 5" plays instead.',
    ]);
  });

  it.each([
    ['a WAV file', new TextEncoder().encode('RIFF....WAVEfmt ').buffer, 'not a SoundFont'],
    ['cut short', sineBank().slice(0, 9000), 'damaged SoundFont: it is cut short'],
  ])('that is %s is refused', async (_, bytes, cause) => {
    await expect(open(bytes).load(0, [{ pitch: 60 }])).rejects.toThrow(cause);
  });

  it('gives a clear error or playable zones, whichever of its tables is damaged', async () => {
    // The library warns of what it finds odd.
    const warn = vi.spyOn(console, 'warn').mockReturnValue();
    onTestFinished(() => warn.mockRestore());
    const good = new Uint8Array(sineBank());
    const place = fc.oneof(fc.nat(200), fc.integer({ min: good.length - 800, max: good.length - 1 }));
    const outcomes = new Set();
    const property = fc.asyncProperty(
      fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }),
      async (changes) => {
        const { buffer } = changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), good);
        const zones = await open(buffer)
          .load(0, [{ pitch: 60 }])
          .catch(expectClearError);
        outcomes.add(!zones);
        for (const { root, gain, sample } of zones ?? []) {
          expect([root, gain, sample.scale].every(Number.isFinite)).toBe(true);
          expect(sample.sampleRate).toBeGreaterThan(0);
          expect(sample.length).toBeGreaterThan(0);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 400 });
    expect(outcomes.size).toBe(2);
  });
});

it('notes are named as Tone names them', () => {
  expect(['C4', '60', 'F#3', 'Bb2', 'a0', 'C-1', 'G9', 'Cb4'].map(parseNote)).toEqual([
    60, 60, 54, 46, 21, 0, 127, 59,
  ]);
  expect(['H4', 'C', '128', '', 'Cs4', '6.5'].map(parseNote)).toEqual(Array(6).fill(undefined));
});
