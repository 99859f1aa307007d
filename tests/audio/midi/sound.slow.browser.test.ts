import { renderAudio } from 'tension-engine/audio';
import { expect, it } from 'vitest';
import themeUrl from '../../../demo/public/theme.mid?url';
import { sineBank } from '../styles/sampled/banks.js';
import { brightness, loudness, onsets, rms, slice, truePeak } from '../support/analysis.js';
import { eventually, live } from '../support/live.js';
import { ALONE, amplitudeAt, timeline } from '../support/stems.js';
import { line, midiFile, name, note, PIECES, program, TUNE } from './files.js';

const urlOf = (bytes) => URL.createObjectURL(new Blob([bytes]));
const scoreOf = (section) => ({
  version: 1,
  builtIn: ALONE,
  sections: { theme: { follow: true, ...section } },
});

it.each([
  ["the demo's theme", 'dungeon', themeUrl],
  ['a bare melody', 'synthwave', urlOf(PIECES['a bare melody']())],
  ['a piano waltz', 'horror', urlOf(PIECES['a piano waltz']())],
  ['a band', 'dungeon', urlOf(PIECES['a band']())],
])('%s, arranged in %s, is louder at each level', async (_, style, midi) => {
  const measured = [];
  for (const level of [1, 2, 3, 4, 5]) {
    const options = {
      sampleRate: 24000,
      profile: { audio: { style } },
      score: scoreOf({ midi, arrange: true }),
    };
    const sound = await renderAudio(
      { duration: (16 * 60) / [60, 80, 100, 130, 160][level - 1], levels: [[0, level]] },
      options,
    );
    measured.push({ loudness: loudness(sound), onsets: onsets(sound).length / sound.duration });
    if (level === 5) expect(truePeak(sound)).toBeLessThan(-1);
  }
  const said = JSON.stringify(measured);
  expect(measured[0].loudness, said).toBeGreaterThan(-33);
  expect(measured[4].loudness, said).toBeLessThan(-16);
  expect(measured[4].onsets, said).toBeGreaterThan(2 * measured[0].onsets);
  for (const [i, level] of measured.slice(1).entries())
    expect(level.loudness, said).toBeGreaterThan(measured[i].loudness + 1);
});

it.each([1, 3, 5])(
  'files that are soft, loud, thin and thick have one loudness at level %i',
  async (level) => {
    const rock = [
      [program(29), line(TUNE, { velocity: 127 })],
      ...[1, 2].map((channel) => [
        program(30, channel),
        line('C3+G3+C4:0.5 '.repeat(64), { channel, velocity: 127 }),
      ]),
      [line('C2+F#2:0.5 F#2:0.5 D2+F#2:0.5 F#2:0.5 '.repeat(16), { channel: 9, velocity: 127 })],
    ];
    const files = [
      midiFile([[program(10), line(TUNE, { velocity: 35 })]]),
      PIECES['a band'](),
      midiFile(rock),
    ];
    const measured = [];
    for (const file of files) {
      const score = scoreOf({ midi: urlOf(file), arrange: true, follow: undefined });
      measured.push(
        loudness(await renderAudio({ duration: 13, levels: [[0, level]] }, { sampleRate: 24000, score })),
      );
    }
    expect(Math.max(...measured) - Math.min(...measured), String(measured)).toBeLessThan(2);
  },
);

it('a reverse cymbal swells, and an overdriven guitar holds its note', async () => {
  const rise = async (number, pitch) => {
    const score = scoreOf({ midi: urlOf(midiFile([[program(number), note(0, 4, pitch)]])) });
    const sound = await renderAudio(
      { duration: 2 },
      { sampleRate: 24000, profile: { bpm: [[0, 120]] }, score },
    );
    return rms(slice(sound, 1.6, 1.9)) - rms(slice(sound, 0.1, 0.4));
  };
  expect(await rise(119, 60)).toBeGreaterThan(12);
  expect(Math.abs(await rise(30, 45))).toBeLessThan(4);
});

it.each([0, 33, 40, 48, 56, 73, 80])(
  'program %i is in tune from the bottom of a piano to the top',
  async (number) => {
    const pitches = [28, 48, 67, 86, 105];
    const midi = urlOf(midiFile([[program(number), ...pitches.map((pitch, i) => note(2 * i, 1.6, pitch))]]));
    const options = {
      sampleRate: 24000,
      styles: { dry: { reverb: 0 } },
      profile: { bpm: [[0, 120]], audio: { style: 'dry' } },
    };
    const sound = await renderAudio({ duration: 5 }, { ...options, score: scoreOf({ midi }) });
    pitches.forEach((pitch, i) => {
      // The first three harmonics, since a low note on a small instrument has little of the first.
      const strength = (semitones) =>
        Math.hypot(
          ...[1, 2, 3].map((harmonic) =>
            amplitudeAt(
              sound,
              harmonic * 440 * 2 ** ((pitch + semitones - 69) / 12),
              i + (pitch < 60 ? 0.3 : 0.08),
              pitch < 60 ? 0.5 : 0.03,
            ),
          ),
        );
      expect(strength(0), `pitch ${pitch}`).toBeGreaterThan(
        Math.max(0.001, 2 * strength(-1), 2 * strength(1)),
      );
    });
  },
);

it("goes on with another style's instruments", async () => {
  const midi = urlOf(midiFile([[line('A4 A4 A4 A4')]]));
  const render = (onUpdate?) =>
    renderAudio(
      { duration: 3, onUpdate },
      {
        sampleRate: 24000,
        styles: { dull: { instruments: { lead: { note: 69, patch: sinePatch } } } },
        score: scoreOf({ midi, layers: [{ track: 1, instrument: 'lead' }] }),
      },
    );
  const sinePatch = async ({ context, output, frequency }) =>
    new (await import('tone')).Oscillator({ context, frequency }).connect(output).start(0);
  const [same, changed] = [
    await render(),
    await render(timeline([1, (bus) => bus.setProfile({ audio: { style: 'dull' } })])),
  ];
  expect(brightness(slice(changed, 0, 1))).toBeCloseTo(brightness(slice(same, 0, 1)), 0);
  expect(amplitudeAt(changed, 440, 2.6, 0.1)).toBeGreaterThan(0.01);
  expect(amplitudeAt(changed, 880, 2.6, 0.1)).toBeLessThan(0.3 * amplitudeAt(same, 880, 2.6, 0.1));
});

it('plays live: with progress, events, mute and solo, and on through a broken file', async () => {
  const { audio, sound, listen, errors } = await live();
  const tracks = [
    [name('Low'), program(73), line('A4:16')],
    [name('High'), program(73, 1), line('C#5:16', { channel: 1 })],
  ];
  const [progress, started] = [[], []];
  audio.on('sectionStart', ({ section }) => started.push(section));
  audio.stop();
  await audio.loadScore(scoreOf({ midi: urlOf(midiFile(tracks)) }), {
    onProgress: (share) => progress.push(share),
  });
  await audio.start();
  await eventually(() => audio.meters()['theme/High']).toBe(1);
  const heard = async () => {
    const time = (await listen(1.5)) - 0.15;
    const levels = [440, 554.4].map((hz) => amplitudeAt(sound, hz, time, 0.1));
    return levels.map((level) => level > Math.max(0.002, 0.2 * Math.max(...levels)));
  };
  expect(await heard()).toEqual([true, true]);
  audio.solo('High');
  expect(await heard()).toEqual([false, true]);
  audio.solo('High', false);
  audio.mute('theme/High');
  await expect(
    audio.loadScore(scoreOf({ midi: 'bad.mid' }), { files: { 'bad.mid': new Blob(['MThd']) } }),
  ).rejects.toThrow('bad.mid');
  expect(await heard()).toEqual([true, false]);
  expect([progress.at(-1), started, errors]).toEqual([1, ['theme'], []]);
});

it("counts a SoundFont's samples in the progress and in the memory budget", async () => {
  const { audio } = await live();
  const files = {
    'a.mid': new Blob([midiFile([[line('A4')], [program(1, 1), line('A4', { channel: 1 })]])]),
    'bank.sf2': new Blob([sineBank()]),
  };
  const score = { ...scoreOf({ midi: 'a.mid' }), soundFont: 'bank.sf2' };
  const progress = [];
  // The two programs in use take 17.6 KB. With the drums it would be 26.4.
  expect(
    await audio.loadScore(score, {
      files,
      memoryBudget: 20_000,
      onProgress: (share) => progress.push(share),
    }),
  ).toEqual({ warnings: [] });
  expect(new Set(progress.filter((share) => share < 0.95)).size).toBeGreaterThan(1);
  expect(await audio.loadScore(score, { files, memoryBudget: 15_000 })).toEqual({
    warnings: [expect.stringContaining('larger than memoryBudget')],
  });
});

it("reports the progress of a style's files, and names one that is missing", async () => {
  const styles = {
    own: { soundFont: urlOf(sineBank()), instruments: { lead: { program: 0 }, kick: { drum: 36 } } },
    broken: { instruments: { lead: { urls: { C4: urlOf('nonsense') } } } },
  };
  const { audio } = await live({ styles });
  const progress = [];
  await audio.prepare('own', { onProgress: (share) => progress.push(share) });
  expect([progress[0] < 1, progress.at(-1)]).toEqual([true, 1]);
  await expect(audio.prepare('broken')).rejects.toThrow(/Instrument "lead": Could not load blob:/);
});
