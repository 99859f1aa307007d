// What loading costs a game's main thread while it plays, from a Chromium trace. A task's length is its CPU time, and it
// loses a frame for each whole 60th of a second. The SoundFonts are Debian's timgm6mb-soundfont and
// musescore-general-soundfont-small, where they are installed.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { chromium } from 'playwright';
import puppeteer from 'puppeteer-core';
import { AUTOPLAY, launchOptions } from '../scripts/browser.mjs';
import { median } from '../scripts/median.mjs';
import { servePages } from './live/harness.mjs';
import { bandFile } from './live/midi-files.mjs';

const PAGE = 'bench/live/frames.ts';
const FRAME_MS = 1000 / 60;
const BANKS = ['sf2/TimGM6mb.sf2', 'sf3/MuseScore_General_Lite.sf3']
  .map((path) => `/usr/share/sounds/${path}`)
  .filter(existsSync);
const JOBS = {
  'first start': ['start'],
  "a biome's style": ['biome'],
  'arranging a MIDI file of 100 KB': ['midi', 'long.mid'],
  ...Object.fromEntries(BANKS.map((path) => [basename(path), ['soundFont', basename(path)]])),
  'eight stereo stems of a minute, stretched': ['stems', 'stem.wav'],
};

function minuteOfStereo() {
  const data = Int16Array.from({ length: 60 * 48000 * 2 }, (_, i) => 2000 * Math.sin(i / 37));
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const format = words(16, 1 + (2 << 16), 48000, 48000 * 4, 4 + (16 << 16));
  const parts = ['RIFF', words(36 + data.byteLength), 'WAVEfmt ', format, 'data', words(data.byteLength)];
  return Buffer.concat([...parts, data.buffer].map((part) => Buffer.from(part)));
}

export async function serveFiles() {
  const files = {
    'long.mid': Buffer.from(bandFile(300)),
    'short.mid': Buffer.from(bandFile(30)),
    'stem.wav': minuteOfStereo(),
    ...Object.fromEntries(BANKS.map((path) => [basename(path), readFileSync(path)])),
  };
  const server = createServer(({ url }, response) =>
    response.setHeader('access-control-allow-origin', '*').end(files[url.slice(1).split('?')[0]]),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

/** Playwright always watches the network, and for that Chromium copies each download on the main thread. */
export function launch() {
  const { executablePath = chromium.executablePath(), args } = launchOptions(AUTOPLAY);
  return puppeteer.launch({ executablePath, args: [...args, '--no-sandbox'], networkEnabled: false });
}

/** The lengths of the main thread's tasks during each job, in milliseconds. */
export async function traceJobs(browser, url, files, hasWorkers) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const call = (...values) => page.evaluate((name, ...rest) => globalThis.bench[name](...rest), ...values);
  await page.goto(url);
  await call('begin', files.url, hasWorkers);
  const categories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
  await page.tracing.start({ categories });
  for (const [label, job] of Object.entries(JOBS)) await call('run', label, ...job);
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()).toString());
  await context.close();
  return Object.keys(JOBS).map((label) => {
    const [begin, end] = ['begin', 'end'].map((edge) =>
      traceEvents.find(({ name }) => name === `${edge} ${label}`),
    );
    return traceEvents
      .filter(({ name, pid, tid }) => name === 'RunTask' && pid === begin.pid && tid === begin.tid)
      .filter(({ ts, dur }) => ts + dur >= begin.ts && ts <= end.ts)
      .map(({ tdur = 0 }) => tdur / 1000);
  });
}

const longest = (tasks) => tasks.reduce((most, ms) => Math.max(most, ms), 0);
const framesLost = (tasks) => tasks.reduce((sum, ms) => sum + Math.floor(ms / FRAME_MS), 0);

export default async function run() {
  const [pages, files, browser] = await Promise.all([servePages([PAGE]), serveFiles(), launch()]);
  const rounds = [];
  let without;
  try {
    for (let round = 0; round < 3; round++)
      rounds.push(await traceJobs(browser, pages.urlOf(PAGE), files, true));
    without = await traceJobs(browser, pages.urlOf(PAGE), files, false);
  } finally {
    files.close();
    await Promise.all([browser.close(), pages.close()]);
  }
  return Object.keys(JOBS).flatMap((label, job) => {
    const typical = (figure) => median(rounds.map((round) => figure(round[job])));
    return [
      { name: `${label}, longest task`, value: typical(longest), unit: 'ms', atMost: 50 },
      { name: '  frames lost', value: typical(framesLost), unit: '' },
      { name: '  with no worker, longest task', value: longest(without[job]), unit: 'ms' },
      { name: '  with no worker, frames lost', value: framesLost(without[job]), unit: '' },
    ];
  });
}
