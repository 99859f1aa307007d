import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Downloader, toUrl } from '../../../src/audio/assets/download.js';
import { GivenFiles } from '../../../src/audio/assets/given-files.js';
import { readHeader } from '../../../src/audio/assets/formats/header.js';

it.each([
  ['pad_C#m.wav', '/music/pad_C%23m.wav'],
  ['F#/pad v1.2 #3.ogg', '/music/F%23/pad%20v1.2%20%233.ogg'],
  ['take.old/C#m.ogg', '/music/take.old/C%23m.ogg'],
  ['why?.ogg', '/music/why%3F.ogg'],
  ['100% wet.ogg', '/music/100%25%20wet.ogg'],
  ['pad%20C%23.ogg', '/music/pad%20C%23.ogg'],
  ['C#.ogg?v=1.20', '/music/C%23.ogg?v=1.20'],
  ['pad.ogg#cached', '/music/pad.ogg#cached'],
  ['get?file=pad.ogg', '/music/get?file=pad.ogg'],
  ['stems\\pad.ogg', '/music/stems/pad.ogg'],
])('the path %s is fetched from %s', (path, url) => {
  expect(toUrl(path, 'http://localhost/music/score.json').href).toBe(`http://localhost${url}`);
});

describe('among the files given', () => {
  const [one, two] = [new Blob(['1']), new Blob(['2'])];

  it.each([
    ['calm/bass.wav', { 'fight/bass.wav': two, 'game/calm/bass.wav': one }],
    ['./bass.wav', { 'game/old/bass.wav': two, 'game/bass.wav': one }],
    ['stems\\bass.wav', { 'bass.wav': one }],
    ['caf\u00e9.wav', { 'cafe\u0301.wav': one }],
  ])('%s finds its own', (path, files) => expect(new GivenFiles(files).find(path)).toBe(one));

  it('two files that fit a path equally well are refused', () => {
    const files = new GivenFiles([new File([one], 'bass.wav'), new File([two], 'bass.wav')]);
    expect(() => files.find('calm/bass.wav')).toThrow('2 of the files given are named bass.wav');
  });

  it('one file for two paths is refused', () => {
    const files = new GivenFiles({ 'bass.wav': one });
    expect([files.find('calm/bass.wav'), files.find('./calm/bass.wav')]).toEqual([one, one]);
    expect(() => files.find('fight/bass.wav')).toThrow('calm/bass.wav has the same name');
  });
});

describe('a download', () => {
  async function serve(answer) {
    let requests = 0;
    const server = createServer((request, response) => answer(response, ++requests, request.url));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close().closeAllConnections());
    return new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  }
  const textOf = ({ blob }) => blob.text();
  const downloader = (timeout, signal = new AbortController().signal) => new Downloader(timeout, signal);

  it.each([
    ['before its answer', () => {}],
    ['part-way', (response) => response.write('so')],
  ])('that hangs %s is tried again, and then fails', async (_, hang) => {
    const flaky = await serve((response, count) => (count === 1 ? hang(response) : response.end('sound')));
    expect(await textOf(await downloader(0.4).get(flaky))).toBe('sound');
    await expect(downloader(0.05).get(await serve(hang))).rejects.toThrow(
      'timed out: nothing arrived for 0.05 s',
    );
  });

  it('that waits for a slow one is not timed out', async () => {
    let finish;
    const slowEnded = new Promise((resolve) => (finish = resolve));
    const url = await serve(async (response, _, path) => {
      if (path === '/queued') return slowEnded.then(() => response.end('queued'));
      for (let i = 0; i < 20; i++)
        await new Promise((resolve) => setTimeout(() => response.write('.', resolve), 50));
      finish(response.end());
    });
    const shared = downloader(0.4);
    const results = await Promise.all(['slow', 'queued'].map((path) => shared.get(new URL(path, url))));
    expect(await Promise.all(results.map(textOf))).toEqual(['.'.repeat(20), 'queued']);
  });

  it('with a status of 0, as Capacitor gives, is taken', async () => {
    const answer = Object.defineProperties(new Response('sound'), {
      ok: { value: false },
      status: { value: 0 },
    });
    const fetching = vi.spyOn(globalThis, 'fetch').mockResolvedValue(answer);
    onTestFinished(() => fetching.mockRestore());
    expect(await textOf(await downloader(10).get(new URL('capacitor://localhost/a.mp3')))).toBe('sound');
  });

  it('that is aborted is not tried again', async () => {
    const life = new AbortController();
    const url = await serve(() => life.abort());
    await expect(downloader(10, life.signal).get(url)).rejects.toMatchObject({ name: 'AbortError' });
  });
});

const fixture = (name) => readFileSync(new URL(`../../fixtures/audio/${name}`, import.meta.url));

describe("a sound file's header", () => {
  const LENGTHS = {
    'sine.ogg': 1.9,
    'sine-gapless.mp3': 1.9,
    'sine-padded.mp3': 1.9,
    'looped.opus': 2,
    'looped.flac': 2,
    'plain.webm': 2,
    'beep.aac': 1,
    'beep.m4a': 1,
  };

  it.each(Object.entries(LENGTHS))('gives the length of %s', (name, seconds) => {
    expect(readHeader(fixture(name)).seconds).toBeCloseTo(seconds, 1);
  });

  it.each(['looped.ogg', 'looped.opus', 'looped.flac'])('gives the loop points of %s', (name) => {
    expect(readHeader(fixture(name)).loop).toEqual({ start: 0.5, end: 1.5 });
  });

  it('that is damaged or cut short is read without an error', () => {
    const files = Object.keys(LENGTHS).map(fixture);
    const changes = fc.array(fc.tuple(fc.nat(400), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff)), {
      maxLength: 8,
    });
    const isRead = (file, changed, length) => {
      const bytes = Uint8Array.from(file.subarray(0, length));
      for (const [at, byte] of changed) bytes[at] = byte;
      expect(readHeader(bytes, file.length).seconds ?? 0).toBeLessThan(Infinity);
    };
    fc.assert(fc.property(fc.constantFrom(...files), changes, fc.nat(20_000), isRead), {
      seed: 1,
      numRuns: 1000,
    });
  });
});

describe('the padding at the start of an MP3', () => {
  const paddingOf = (name) => (decoded) => readHeader(fixture(name)).soundIn?.(decoded).start ?? 0;
  const BAR = 240 / 126.25;

  it('with an Info header is skipped only where the browser has left it', () => {
    const padding = paddingOf('sine-gapless.mp3');
    expect(padding(BAR)).toBe(0);
    // All of its 74 frames, as WebKitGTK decodes it.
    expect(padding((74 * 1152) / 44100)).toBe(1105 / 44100);
  });

  it('with no header is always skipped, and other formats have none', () => {
    expect([paddingOf('sine-padded.mp3')(BAR), paddingOf('sine.ogg')(BAR)]).toEqual([1105 / 44100, 0]);
  });
});
