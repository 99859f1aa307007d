import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parseNote } from '../../../../src/audio/styles/sampled/notes.js';
import { loadProgram } from '../../../../src/audio/styles/sampled/programs.js';
import { AssetStore } from '../../../../src/audio/assets/store.js';
import { expectClearError } from '../../../support/hostile.js';
import { engineRig } from '../../sampler/rig.js';
import { semitonesAt } from '../../sampler/signals.js';
import { rms, slice } from '../../support/analysis.js';
import { oggBank, sineBank, sineSample, soundFont } from './banks.js';

function open(bytes, memoryBudget?) {
  const life = new AbortController();
  const files = { 'bank.sf2': new Blob([bytes]) };
  const store = new AssetStore({ context: undefined as never, signal: life.signal, files, memoryBudget });
  const warnings: string[] = [];
  const assets = store.open({ warn: (warning) => warnings.push(warning) });
  const load = async (program, notes, more = {}) =>
    (await loadProgram('bank.sf2', { program, notes, ...more }, assets)).zones;
  onTestFinished(() => life.abort());
  return { load, kept: () => store.bytesOf(assets), warnings };
}

const sf3 = () => oggBank(readFileSync('tests/fixtures/audio/sine.ogg'));
const voiced = (zone, velocity = 1) => ({ ...zone, ...zone.atVelocity(velocity) });

/** Plays one note of a bank that has one zone, as a MIDI section does. */
async function play(zone, { velocity = 127, pitch = 69, duration = 1, seconds = 0.3, ...more } = {}) {
  const bytes = soundFont([{ program: 0, zones: [{ sample: sineSample(2000, 69), ...zone }] }]);
  const zones = await open(bytes).load(0, [{ pitch }]);
  const { group, render } = engineRig();
  group.set('reverb', 0, 0, 0);
  group.play({
    instrument: { zones },
    pitch,
    velocity: velocity / 127,
    gain: velocity / 127,
    time: 0,
    duration,
    ...more,
  });
  return render(seconds);
}

/** Against the zone played plainly at full velocity. */
const level = (sound, time = 0.2) => Math.round(rms(slice(sound, time - 0.005, time + 0.005)) + 24.95) + 0;
const [VELOCITY, KEY, BREATH, NEGATIVE, CONCAVE] = [2, 3, 0x82, 0x100, 0x400];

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
    const { load, kept } = open(layered());
    const zones = await load(
      5,
      [60, 62, 90].map((pitch) => ({ pitch, velocity: 64 / 127 })),
    );
    expect(zones.map((zone) => voiced(zone)).map(({ keys, root }) => [keys[0], root])).toEqual([
      [60, 81],
      [62, 81],
      [90, 81],
    ]);
    expect(new Set(zones.map(({ sample }) => sample)).size).toBe(1);
    const one = kept();
    expect(one).toBeCloseTo(2 * 4400, -2);
    expect((await load(5, [{ pitch: 60 }])).map((zone) => voiced(zone).root)).toEqual([69, 81]);
    expect(kept()).toBe(2 * one);
  });

  it('plays a note that is softer or harder than written on the nearest layer that is loaded', async () => {
    const zones = await open(layered()).load(5, [{ pitch: 60, velocity: 0.9 }]);
    expect(zones.map(({ velocities: [low, high] }) => [low, high >= 1])).toEqual([[0, true]]);
  });

  it('keeps tuning and pan', async () => {
    const sound = await play(
      { coarseTune: 2, fineTune: -50, overridingRootKey: 60, scaleTuning: 50, pan: -250 },
      { pitch: 64 },
    );
    expect(semitonesAt(sound, 0.2, 2000)).toBeCloseTo(3.5, 2);
    const [left, right] = [0, 1].map((side) => Math.max(...sound.getChannelData(side)));
    expect(right / left).toBeCloseTo(Math.tan(Math.PI / 8), 3);
  });

  it('keeps the whole volume envelope, with a straight attack and falls of 96 dB', async () => {
    const quarter = -2400;
    const envelope = {
      delayVolEnv: quarter,
      attackVolEnv: quarter,
      holdVolEnv: quarter,
      decayVolEnv: 0,
      sustainVolEnv: 250,
      releaseVolEnv: 1200,
    };
    const sound = await play(envelope, { duration: 1.25, seconds: 1.6 });
    expect([0.2, 0.375, 0.7, 0.875, 1.2, 1.5].map((time) => level(sound, time))).toEqual([
      -Infinity,
      -6,
      0,
      -12,
      -24,
      -36,
    ]);
  });

  it('squares the velocity, unless it has a curve of its own', async () => {
    const halved = [[VELOCITY | NEGATIVE | CONCAVE, 'initialAttenuation', 480]];
    expect(level(await play({}, { velocity: 32 }))).toBe(-24);
    expect(level(await play({ modulators: halved }, { velocity: 32 }))).toBe(-12);
    expect(level(await play({ modulators: halved }))).toBe(0);
  });

  it('opens its filter by key and by velocity, and not by a controller at rest', async () => {
    // 500 Hz, two octaves under the sample.
    const closed = { initialFilterFc: 7121, scaleTuning: 0 };
    const by = (source) => ({ ...closed, modulators: [[source, 'initialFilterFc', 4800]] });
    expect(level(await play(by(BREATH)))).toBe(-24);
    for (const [pitch, expected] of [
      [0, -24],
      [64, -3],
      [127, 0],
    ])
      expect(level(await play(by(KEY), { pitch }))).toBe(expected);
    expect(level(await play(by(VELOCITY), { velocity: 64 }))).toBe(-12 - 3);
  });

  it('starts as far into its sample as the velocity says, to the frame', async () => {
    const modulators = [[VELOCITY | NEGATIVE, 'startAddrsOffset', -1280]];
    const zones = [{ sample: sineSample(440, 69), startAddrsOffset: 2000, modulators }];
    const [zone] = await open(soundFont([{ program: 0, zones }])).load(0, [{ pitch: 69 }]);
    expect(voiced(zone, 110 / 127).offset * 44000).toBeCloseTo(2000 - 180);
  });

  it('keeps resonance, vibrato, tremolo, and the envelope of pitch and filter', async () => {
    expect(level(await play({ initialFilterFc: 9521, initialFilterQ: 120 }))).toBe(12 - 3 - 6);
    // 2 Hz from a quarter of a second on, so the first peak is at 0.375 s.
    const vibrato = await play(
      { vibLfoToPitch: 100, freqVibLFO: -2438, delayVibLFO: -2400 },
      { seconds: 0.4 },
    );
    expect([0.2, 0.375].map((time) => Math.abs(semitonesAt(vibrato, time, 2000)).toFixed(1))).toEqual([
      '0.0',
      '1.0',
    ]);
    expect(level(await play({ modLfoToVolume: -60, freqModLFO: -2438 }), 0.125)).toBe(-6);
    const falling = { decayModEnv: -1200, sustainModEnv: 1000 };
    expect(semitonesAt(await play({ ...falling, modEnvToPitch: 400 }), 0.25, 2000)).toBeCloseTo(2, 1);
    const swept = await play({ ...falling, initialFilterFc: 7121, modEnvToFilterFc: 4800 }, { seconds: 0.7 });
    expect([0.02, 0.25, 0.6].map((time) => level(swept, time))).toEqual([0, -3, -24]);
  });

  it.each([
    [0, 0.2],
    [1, Infinity],
    [2, 0.2],
    [3, 0.6],
  ])('with loop mode %d, of a note that is held for 0.45 s, sounds until %d', async (sampleModes, end) => {
    const sample = Object.assign(sineSample(2000, 69, 0.2), { loopEnd: 4400 });
    const sound = await play({ sample, sampleModes, releaseVolEnv: 7000 }, { duration: 0.45, seconds: 1 });
    const last = sound.getChannelData(0).findLastIndex((x) => Math.abs(x) > 0.01) / sound.sampleRate;
    expect(last).toBeCloseTo(Math.min(1, end), 1);
  });

  it('decodes the Ogg Vorbis of an SF3', async () => {
    const [zone] = await open(sf3()).load(0, [{ pitch: 69 }]);
    expect(zone.sample.length / 44100).toBeCloseTo(240 / 126.25, 1);
    expect(zone.sample.scale * 32767).toBeCloseTo(0.4, 1);
  });

  it.each([
    ['an SF2', sineBank],
    ['an SF3', sf3],
  ])('knows before it decodes %s whether the samples fit the memory budget', async (_, bank) => {
    const roomy = open(bank());
    await roomy.load(0, [{ pitch: 69 }]);
    await expect(open(bank(), 1.02 * roomy.kept()).load(0, [{ pitch: 69 }])).resolves.toHaveLength(1);
    const tight = open(bank(), 0.98 * roomy.kept());
    await expect(tight.load(0, [{ pitch: 69 }])).rejects.toThrow(/bank.sf2 .*would take more than/);
    expect(tight.kept()).toBe(0);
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
    ['a DLS bank', new TextEncoder().encode('RIFF....DLS colh').buffer, 'Convert it to SF2'],
    ['zipped', zipSync({ 'bank.sf2': new Uint8Array(sineBank()) }), 'Unpack it first'],
    ['cut short', sineBank().slice(0, 9000), 'damaged SoundFont: it is cut short'],
  ])('that is %s is refused', async (_, bytes, cause) => {
    await expect(open(bytes).load(0, [{ pitch: 60 }])).rejects.toThrow(cause);
  });

  it('gives a clear error or playable zones, whichever of its tables is damaged', async () => {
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
        for (const { root, gain, sample } of zones?.map((zone) => voiced(zone)) ?? []) {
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
