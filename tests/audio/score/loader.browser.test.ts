import { afterEach, describe, expect, it, vi } from 'vitest';
import { eventually, live } from '../support/live.js';
import { ALONE, amplitudeAt, renderStems, sine, wav } from '../support/stems.js';

const scoreOf = (...layers) => ({
  version: 1 as const,
  sections: { a: { bpm: 240, layers } },
  builtIn: ALONE,
});
const good = wav(1, sine(1000));
const junk = new Blob(['neither sound nor a page']);

afterEach(() => vi.restoreAllMocks());

describe('loading a score', () => {
  it('finds files beside the score, falls back past missing ones, and reports progress', async () => {
    const { audio } = await live();
    const progress: number[] = [];
    const { warnings } = await audio.loadScore('/tests/fixtures/audio/score.json', {
      onProgress: (share) => progress.push(share),
    });
    expect(warnings).toEqual([]);
    expect(progress.length).toBeGreaterThan(2);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect([progress[0]! < 1, progress.at(-1)]).toEqual([true, 1]);
    await eventually(() => audio.section).toBe('tone');
    expect(audio.bpm).toBeCloseTo(126.25, 6);
  });

  it.each([
    ['<!doctype html>', 'got HTML'],
    ['', 'the file is empty'],
    ['MThd\0\0\0\u0006', 'got a song or a MIDI file, not a score. Pass it to play()'],
  ])('says what arrived in place of a score (%#)', async (content, message) => {
    const { audio } = await live();
    const url = URL.createObjectURL(new Blob([content]));
    await expect(audio.loadScore(url)).rejects.toThrow(`Could not load ${url}: ${message}`);
  });

  it('takes dropped files by name, and warns of wrong lengths and of clipping', async () => {
    const { audio } = await live();
    const files = Object.entries({
      'junk.ogg': junk,
      'good.wav': wav(1, sine(1000, 1)),
      'long.wav': wav(1.5, sine(1000)),
      'short.wav': wav(0.9, sine(1000)),
      'hot.wav': wav(1, (time) => Math.max(-1, Math.min(1, sine(100, 1.2)(time)))),
    }).map(([name, blob]) => new File([blob], name));
    const layers = [['junk.ogg', 'stems/good.wav'], 'long.wav', 'short.wav', 'hot.wav'].map((src) => ({
      src,
      bars: 1,
    }));
    const meant = [
      { src: 'short.wav', bars: 2, short: true },
      { src: 'long.wav', bars: 0.5, tail: true },
    ];
    const { warnings } = await audio.loadScore(scoreOf(...layers, ...meant), { files });
    expect(warnings.toSorted((a, b) => a.localeCompare(b))).toEqual([
      expect.stringMatching(/^hot.wav clips/),
      expect.stringMatching(/^long.wav lasts 1.500 s, but its bars take 1.000 s.*"tail": true/),
      expect.stringMatching(/^short.wav lasts 0.900 s.*"short": true/),
    ]);
  });

  it('that fails or is aborted says why, and the music goes on', async () => {
    const { audio, sound, listen, errors } = await live();
    audio.stop();
    await audio.loadScore(scoreOf({ src: 'good', bars: 1 }), { files: { good } });
    await audio.start();
    await expect(
      audio.loadScore(scoreOf({ src: ['gone.ogg', 'junk.mp3'], bars: 1 }), { files: { 'junk.mp3': junk } }),
    ).rejects.toThrow(/gone.ogg \(not among the files given\) or junk.mp3 \(could not decode/);
    await expect(audio.loadScore(scoreOf({ src: '/tests/gone.ogg', bars: 1 }))).rejects.toThrow(
      /gone.ogg \(HTTP 404\)/,
    );
    await expect(audio.loadScore('/tests/gone.json')).rejects.toThrow(/gone.json: HTTP 404/);
    await expect(audio.loadScore('/tests/fixtures/audio/sine.ogg')).rejects.toThrow(
      /sine.ogg: got a song or a MIDI file/,
    );
    await expect(audio.loadScore(scoreOf({ src: 'good' }))).rejects.toThrow(/layers\[0\].bars/);
    const controller = new AbortController();
    const aborted = audio.loadScore('/tests/fixtures/audio/score.json', {
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(aborted).rejects.toMatchObject({ name: 'AbortError' });
    expect(amplitudeAt(sound, 1000, await listen(1.5))).toBeCloseTo(0.2, 2);
    expect(errors).toEqual([]);
  });

  it('keeps a list of files that is emptied after the call, and warns of a mood that the profile lacks', async () => {
    const { audio } = await live();
    const files = [new File([good], 'good')];
    const layers = ['underwater', 'cvae'].map((mood) => ({ src: 'good', bars: 1, mood }));
    const loading = audio.loadScore(scoreOf(...layers), { files });
    files.length = 0;
    expect((await loading).warnings).toEqual([
      expect.stringMatching(/mood "cvae", but the profile has only .*underwater/),
    ]);
  });

  it('says what it was given in place of sound', async () => {
    const load = (text) =>
      renderStems(scoreOf({ src: 'x', bars: 1 }), { x: new Blob([text]) }, { duration: 0.1 });
    await expect(load('')).rejects.toThrow('x (the file is empty)');
    await expect(load('\uFEFF\n<!doctype html>')).rejects.toThrow('x (got HTML)');
    await expect(load('version https://git-lfs.github.com/spec/v1')).rejects.toThrow('Git LFS');
    await expect(load('MThd')).rejects.toThrow('{ "midi": "x" }');
  });

  it('gives two files of one name to their own paths', async () => {
    const file = (folder, hz) =>
      Object.defineProperty(new File([wav(1, sine(hz))], 'bass.wav'), 'webkitRelativePath', {
        value: `game/${folder}/bass.wav`,
      });
    const score = scoreOf({ src: 'calm/bass.wav', bars: 1 }, { src: 'fight/bass.wav', bars: 1, gain: 0.5 });
    const sound = await renderStems(score, [file('fight', 700), file('calm', 400)], { duration: 0.5 });
    expect([400, 700].map((hz) => +amplitudeAt(sound, hz, 0.3).toFixed(2))).toEqual([0.2, 0.1]);
  });

  it('decodes a file once, however many sections and stingers use it', async () => {
    const { audio } = await live();
    const decode = vi.spyOn(audio.context, 'decodeAudioData');
    const section = (bars) => ({ bpm: 240, layers: [{ src: 'good', bars, tail: true }] });
    const sections = { a: section(1), b: section(1), c: section(0.5) };
    await audio.loadScore(
      { version: 1, sections, stingers: { hit: { src: ['good'] } } },
      { files: { good } },
    );
    expect(decode).toHaveBeenCalledOnce();
  });

  it('goes on when onProgress throws, and reports that once', async () => {
    const { audio, errors } = await live();
    const onProgress = () => {
      throw new Error('no progress bar');
    };
    expect(await audio.loadScore('/tests/fixtures/audio/score.json', { onProgress })).toEqual({
      warnings: [],
    });
    await eventually(() => errors).toEqual(['loadScore: onProgress threw: no progress bar']);
  });

  it('gives way to a later call, and null brings the built-in score back', async () => {
    const { audio, bus } = await live();
    bus.setTension(5);
    bus.update(0);
    const overtaken = audio.loadScore('/tests/fixtures/audio/score.json').catch((error) => error.name);
    await audio.loadScore(scoreOf({ src: 'good', bars: 1 }), { files: { good } });
    expect(await overtaken).toBe('AbortError');
    await eventually(() => audio.section).toBe('a');
    await audio.loadScore(null);
    await eventually(() => audio.section).toBeNull();
    await eventually(() => audio.meters().pad).toBeGreaterThan(0);
  });
});

describe('under a memory budget', () => {
  const section = (level, src) => ({ bpm: 240, levels: [level, level], layers: [{ src, bars: 1 }] });
  const score = {
    version: 1 as const,
    sections: {
      a: section(1, 'good'),
      b: section(2, 'other'),
      c: section(3, 'third'),
      d: section(4, 'gone'),
    },
    transitions: [{ at: 'now' as const }],
  };
  const options = { files: { good, other: good, third: good }, memoryBudget: 400_000 };

  it('the music moves on once its section is there, and stays if that cannot be loaded', async () => {
    const { audio, bus, errors, listen } = await live();
    await audio.loadScore(score, options);
    bus.setTension(3);
    bus.update(0);
    await eventually(() => audio.section).toBe('c');
    bus.setTension(4);
    bus.update(0);
    await eventually(() => errors).toEqual([expect.stringMatching(/Could not load gone/)]);
    await listen(0.6);
    expect(audio.section).toBe('c');
  });
});
