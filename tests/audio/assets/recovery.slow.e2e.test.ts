import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import fc from 'fast-check';
import { chromium } from 'playwright';
import { build } from 'vite';
import { afterAll, beforeAll, describe, it } from 'vitest';
import { AUTOPLAY, launchOptions } from '../../../scripts/browser.mjs';
import { alias, root } from '../../../scripts/entries.mjs';
import { worklets } from '../../../scripts/worklets.mjs';
import { midiFile, note, program } from '../../../scripts/write-midi.mjs';
import { sineBank } from '../styles/sampled/banks.js';
import { sine, wav } from '../support/stems.js';

// What the page puts on its window.
declare const audio, begin, music, problems;

const builtIn = { ambient: false, heartbeat: false, riser: false };
const layers = ['low.wav', 'high.wav'].map((src) => ({ src, bars: 1 }));
const SCORE = {
  version: 1,
  builtIn,
  sections: { stems: { bpm: 120, follow: [0.5, 2], layers } },
  stingers: { ping: { src: 'ping.wav' } },
};
const withPad = (pad, more = {}) => ({ style: 'mine', styles: { mine: { instruments: { pad }, ...more } } });

/** What each game asks for, and what it plays once all of it has arrived. */
const GAMES = {
  'a built-in style': [{ style: 'horror' }, { style: 'horror' }],
  "a style's sound file": [withPad({ urls: { C4: 'low.wav' } }), { style: 'mine' }],
  "a style's SoundFont": [withPad({ program: 0 }, { soundFont: 'bank.sf2' }), { style: 'mine' }],
  'stretched stems and a stinger': [
    { score: 'score.json' },
    { section: 'stems', bpm: 160, 1000: true, 2000: true, 3000: true },
  ],
  'MIDI with a SoundFont': [
    { score: { version: 1, builtIn, soundFont: 'bank.sf2', sections: { tune: { midi: 'tune.mid' } } } },
    { section: 'tune', 880: true },
  ],
  'a song': [{ song: 'low.wav' }, { section: 'low', 1000: true }],
};

const FAILURES = {
  busy: (response) => response.writeHead(503).end(),
  missing: (response) => response.writeHead(404).end(),
  'front page': (response) => response.setHeader('content-type', 'text/html').end('<!doctype html>'),
  'hangs up': (response) => response.destroy(),
  'breaks off': (response, body) => {
    response.setHeader('content-length', body.length);
    response.write(body.subarray(0, body.length >> 1), () => response.destroy());
  },
  // The game shortens the time-out of a score's files. Others' would take long to test.
  'never answers': () => {},
};

const files = new Map<string, Buffer>();
/** By the folder that the page is served from, which keeps the browser's caches apart too. */
const visits: { asked: string[]; fault?: { file: string; failure: string; times: number } }[] = [];
let browser;

const server = createServer(({ url }, response) => {
  const [, id, file] = /^\/(\d+)\/([^?]*)/.exec(url!)!;
  const { asked, fault } = visits[id!];
  const body = files.get(file!);
  asked.push(file);
  response.setHeader('content-type', file!.endsWith('.js') ? 'text/javascript' : '');
  if (fault && fault.file === file && fault.times-- > 0) FAILURES[fault.failure](response, body);
  else response.writeHead(body ? 200 : 404).end(body);
});

beforeAll(async () => {
  const built = await build({
    root: `${root}tests/audio/assets/page`,
    base: './',
    configFile: false,
    logLevel: 'error',
    plugins: [worklets()],
    resolve: { alias },
    build: { write: false },
  });
  for (const { fileName, code, source } of built['output']) files.set(fileName, Buffer.from(code ?? source));
  for (const [name, seconds, hz] of [
    ['low', 2, 1000],
    ['high', 2, 2000],
    ['ping', 0.4, 3000],
  ] as const)
    files.set(`${name}.wav`, Buffer.from(await wav(seconds, sine(hz), 16000).arrayBuffer()));
  files.set('score.json', Buffer.from(JSON.stringify(SCORE)));
  files.set('tune.mid', Buffer.from(midiFile([[program(1), note(0, 4, 69)]])));
  files.set('bank.sf2', Buffer.from(sineBank()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  browser = await chromium.launch(launchOptions(AUTOPLAY));
});

afterAll(async () => {
  await browser?.close();
  server.close();
});

/** Plays a game until `check` is done with it. Returns the files that it asked for after the page had loaded. */
async function visit(game, fault, check): Promise<string[]> {
  const asked: string[] = [];
  const id = visits.push({ asked, fault }) - 1;
  const page = await browser.newPage();
  const uncaught: string[] = [];
  page.on('pageerror', (error) => uncaught.push(error.message));
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${id}/index.html`);
    asked.length = 0;
    await page.evaluate((options) => begin(options), game);
    await check(page, uncaught);
    return [...new Set(asked)].sort();
  } finally {
    await page.close();
  }
}

describe.concurrent('after any failure of any file, the music comes back by itself', () => {
  it.for(Object.entries(GAMES))(
    'for %s',
    { timeout: 300_000 },
    async ([name, [game, wanted]], { expect }) => {
      const plays = (fault?) =>
        visit(game, fault && { ...fault }, async (page, uncaught) => {
          const patiently = { timeout: 40_000, interval: 200, message: JSON.stringify(fault) };
          await expect.poll(() => page.evaluate(() => music()), patiently).toMatchObject(wanted!);
          expect(uncaught).toEqual([]);
          if (!fault) expect(await page.evaluate(() => problems)).toEqual([]);
        });
      const asked = await plays();
      const faultsOf = (list: string[], numRuns: number) => {
        const fault = fc.record({
          file: fc.constantFrom(...list),
          failure: fc.constantFrom(...Object.keys(FAILURES)),
          times: fc.integer({ min: 1, max: 3 }),
        });
        const isQuick = ({ file, failure }) =>
          failure !== 'never answers' || ('score' in game! && !file.endsWith('.js'));
        const seed = Number(process.env.SEED ?? 0) + name.length + list[0]!.length;
        return fc.sample(fault.filter(isQuick), { seed, numRuns, unbiased: true });
      };
      const scripts = asked.filter((file) => file.endsWith('.js'));
      const others = asked.filter((file) => !scripts.includes(file));
      const faults = [...others.flatMap((file) => faultsOf([file], 1)), ...faultsOf(scripts, 2)];
      for (const fault of faults) expect(await plays(fault)).toContain(fault.file);
    },
  );
});

it('dispose aborts the download of a style and of a score', async ({ expect }) => {
  for (const name of ["a style's SoundFont", 'MIDI with a SoundFont']) {
    const fault = { file: 'bank.sf2', failure: 'never answers', times: Infinity };
    await visit(GAMES[name][0], fault, async (page) => {
      await page.waitForRequest(/bank.sf2/);
      const aborted = page.waitForEvent('requestfailed', { timeout: 1500 });
      await page.evaluate(() => audio.dispose());
      expect((await aborted).failure().errorText).toBe('net::ERR_ABORTED');
    });
  }
});
