import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { renderAudio } from '../../../src/audio/index.js';
import * as measure from '../support/analysis.js';
import { expectRecordedBalance } from './balance.js';
import { SINES, solo, STYLES, visit } from './rig.js';

const TEMPOS = [60, 90, 120, 140, 160];
const { slice, rms } = measure;

function expectRising(figures: number[], by = 0): void {
  figures
    .slice(1)
    .forEach((figure, i) => expect(figure, figures.join(' ')).toBeGreaterThan(figures[i]! + by));
}

describe.each(STYLES)('%s, rendered at the five levels', (style) => {
  const sounds: AudioBuffer[] = [];
  beforeAll(async () => {
    for (const [i, bpm] of TEMPOS.entries()) {
      const duration = Math.min(12, 960 / bpm);
      sounds.push(await renderAudio({ duration, levels: [[0, i + 1]] }, { profile: { audio: { style } } }));
    }
  });

  it('keeps the tempo of each to within 0.5 BPM', () => {
    TEMPOS.forEach((bpm, i) => expect(measure.tempo(sounds[i]!, bpm * 0.8, bpm * 1.25)).toBeCloseTo(bpm, 0));
  });

  it('grows at least 1 LU louder at each, from above -32 LUFS to about -18', () => {
    const loudness = sounds.map(measure.loudness);
    expectRising(loudness, 1);
    expect(loudness[0]).toBeGreaterThan(-32);
    expect(Math.abs(loudness[4]! + 18)).toBeLessThan(1);
  });

  it('grows busier and brighter at each', () => {
    expectRising(sounds.map((sound) => measure.onsets(sound).length / sound.duration));
    // Level 2 opens by adding the bass, so its brightness shows only over minutes, in form.slow.browser.test.ts.
    const [first, second, ...above] = sounds.map(measure.brightness);
    expectRising([Math.max(first!, second!), ...above]);
  });

  it('stays under -1 dBTP and has no clicks', () => {
    for (const sound of sounds) {
      expect(measure.truePeak(sound)).toBeLessThan(-1);
      expect(measure.clicks(sound)).toEqual([]);
    }
  });

  it('has the treble and the width of recorded music, with its bass in the centre', () => {
    sounds.forEach((sound, i) => expectRecordedBalance(sound, style, `at level ${i + 1}`));
  });

  it('leaves no layer on after any path through the levels', async () => {
    const room = fc.tuple(fc.integer({ min: 1, max: 5 }), fc.constantFrom('COMBAT', 'BOSS', 'SHOP', 'REST'));
    const [path] = fc.sample(fc.array(room, { minLength: 8, maxLength: 8 }), {
      seed: style.length,
      numRuns: 1,
    });
    const rooms = path!.map(([level, type], i): [number, number, string] => [1.8 + i * 0.5, level, type]);
    // With the two layers of level 1 off, whatever is left at the end should not be there.
    const layers = solo(
      'bass',
      'motif',
      'arpeggio',
      'percussion',
      'ambientMedium',
      'ambientHigh',
      'heartbeat',
    );
    const sound = await renderAudio(
      { duration: 13, onUpdate: visit([[0, 5], ...rooms, [6, 1]]) },
      { profile: { audio: { style, layers, stingers: { boss: null } } }, sampleRate: 24000 },
    );
    expect(rms(slice(sound, 1, 2))).toBeGreaterThan(-35);
    expect(rms(slice(sound, 12))).toBeLessThan(-90);
  });
});

describe('a shop entered from level 5', () => {
  const script = (duration: number) => ({
    duration,
    onUpdate: visit([
      [0, 5],
      [3, 5, 'SHOP'],
    ]),
  });
  const settled = 3 + 2 + 0.35;

  it('is at 60 BPM within 2 s and the look-ahead', async () => {
    const sound = await renderAudio(script(settled + 8));
    expect(measure.tempo(slice(sound, settled), 48, 75)).toBeCloseTo(60, 0);
  });

  it('has no heartbeat by then', async () => {
    const sound = await renderAudio(script(settled + 2), { volumes: { music: 0, ambient: 0 } });
    expect(rms(slice(sound, 2, 3))).toBeGreaterThan(-35);
    expect(rms(slice(sound, settled))).toBeLessThan(-100);
  });
});

describe('the heartbeat', () => {
  it('is a lub on the beat and a softer dub after it, with a third of its energy above 150 Hz', async () => {
    const beats: number[] = [];
    const sound = await renderAudio(
      { duration: 3, levels: [[0, 4]] },
      { volumes: { music: 0, ambient: 0 }, onStep: ({ step, time }) => step % 4 || beats.push(time) },
    );
    const onsets = measure.onsets(sound);
    for (const beat of beats.slice(1, -1)) {
      const [lub, dub, ...more] = onsets.filter((time) => time > beat - 0.03 && time < beat + 0.39);
      expect(Math.abs(lub! - beat)).toBeLessThan(0.025);
      expect(dub! - lub!).toBeCloseTo(0.143, 1);
      expect(more).toEqual([]);
      expect(rms(slice(sound, lub!, lub! + 0.08))).toBeGreaterThan(rms(slice(sound, dub!, dub! + 0.08)));
    }
    expect(beats.length).toBeGreaterThan(5);
    expect(measure.shareAbove(sound, 150)).toBeGreaterThan(1 / 3);
  });
});

it.each([
  ['heartbeat', [4, 5]],
  ['ambientCalm', [1, 2]],
  ['ambientMedium', [3]],
  ['ambientHigh', [4, 5]],
] as const)('plays %s at levels %j and no other', async (layer, expected) => {
  const levels: number[] = [];
  for (const level of [1, 2, 3, 4, 5]) {
    const profile = { audio: { layers: solo(layer) } };
    const sound = await renderAudio({ duration: 0.8, levels: [[0, level]] }, { profile });
    if (rms(sound) > -100) levels.push(level);
  }
  expect(levels).toEqual(expected);
});

it('makes no click when level, key and layers are thrashed', async () => {
  const moves = fc.sample(fc.tuple(fc.integer({ min: 1, max: 5 }), fc.boolean()), { seed: 4, numRuns: 60 });
  const all = solo('pad', 'bass', 'motif', 'arpeggio', 'percussion');
  let frame = 0;
  const sound = await renderAudio(
    {
      duration: 8,
      onUpdate(bus) {
        if (frame++ % 9) return;
        const [level, flip] = moves.pop()!;
        bus.setBaseline(level);
        const audio = { style: 'sines', key: flip ? 'F#' : 'C', layers: level === 2 ? solo() : all } as const;
        bus.setProfile({ audio, glide: { rise: 0.02, fall: 0.02 } });
      },
    },
    { styles: { sines: SINES }, profile: { audio: { style: 'sines', layers: all } } },
  );
  expect(rms(sound)).toBeGreaterThan(-35);
  expect(measure.clicks(sound)).toEqual([]);
});
