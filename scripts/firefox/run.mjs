// The main job in Firefox, on the library's own audio context and on a host's native one.
// Needs firefox-esr or firefox on PATH (or FIREFOX_BIN). On a Linux machine with no sound card it needs pulseaudio too.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { createServer } from 'vite';
import { findOnPath } from '../browser.mjs';
import { alias, root } from '../entries.mjs';
import { worklets } from '../worklets.mjs';

const executablePath = process.env.FIREFOX_BIN ?? findOnPath(['firefox-esr', 'firefox']);
if (!executablePath) {
  console.error('No Firefox on PATH or in FIREFOX_BIN. On Debian: apt-get install firefox-esr pulseaudio');
  process.exit(2);
}

/** A private sound server that plays to nowhere. Without any device, Firefox's audio clock never starts. */
function startNullSink(folder) {
  if (!findOnPath(['pulseaudio'])) return {};
  const socket = join(folder, 'sink.socket');
  const modules = ['module-null-sink', `module-native-protocol-unix auth-anonymous=1 socket=${socket}`];
  const sink = spawn(
    'pulseaudio',
    ['-n', '--exit-idle-time=-1', '--use-pid-file=false', ...modules.map((line) => `--load=${line}`)],
    {
      stdio: 'ignore',
      env: { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder },
    },
  );
  return { sink, env: { PULSE_SERVER: `unix:${socket}` } };
}

async function check(page, url, onHost) {
  const call = (name, ...args) => page.evaluate((method, list) => window.game[method](...list), name, args);
  await page.goto(url + (onHost ? '?host' : ''));
  await page.waitForFunction(() => window.game, { timeout: 60_000 });
  assert.equal(await page.evaluate(() => window.game.audio.state), 'locked');
  await page.click('canvas');
  await page.waitForFunction(() => window.game.audio.state === 'running');

  const rooms = {};
  for (const level of [1, 2, 3, 4, 5]) rooms[level] = await call('visit', level, 'COMBAT');
  rooms.shop = await call('visit', 5, 'SHOP');
  console.table(rooms);
  const tempos = { 1: 60, 2: 90, 3: 120, 4: 140, 5: 160, shop: 60 };
  for (const [name, { bpm, decibels }] of Object.entries(rooms)) {
    assert.ok(Math.abs(bpm / tempos[name] - 1) < 0.05, `${name}: ${bpm} BPM`);
    assert.ok(decibels > -50, `${name} is silent`);
  }
  const [red, blue] = [0, 2].map((channel) => (name) => rooms[name].pixel[channel]);
  assert.ok(rooms[5].decibels > rooms[1].decibels + 4, 'level 5 is louder than level 1');
  assert.ok(rooms.shop.heartbeat < 1e-4, 'the shop has no heartbeat');
  assert.deepEqual(rooms[2].pixel, [128, 128, 128]);
  assert.ok(
    red(1) > blue(1) && red('shop') > blue('shop') && blue(3) > red(3) && red(4) > blue(4) && red(5) < 128,
    'the looks',
  );

  const score = await call('playScore', 'score/score.json');
  console.log('recorded score', score);
  assert.ok(score.section && score.decibels > -50, 'the example score plays');
  if (!onHost) {
    await call('lightByCss');
    const css = await call('readScreenshot', await (await page.$('#box')).screenshot({ encoding: 'base64' }));
    console.log('pure green under the CSS adapter at level 3', css);
    assert.ok(css[1] < 180 && css[2] > 30, 'the CSS layers darken and take colour out');
    const offline = await call('renderOffline');
    console.log('offline render of level 5', offline);
    assert.ok(Math.abs(offline.bpm - 160) < 0.5 && offline.truePeak < -1, 'the offline render');
  }
  assert.deepEqual(await call('finish'), { errors: [], contextState: onHost ? 'running' : 'closed' });
}

const folder = mkdtempSync(join(tmpdir(), 'tension-firefox-'));
const { sink, env } = startNullSink(folder);
const server = await createServer({
  configFile: false,
  root: `${root}scripts/firefox`,
  publicDir: `${root}demo/public`,
  cacheDir: `${root}node_modules/.vite-firefox`,
  resolve: { alias },
  plugins: [worklets()],
  logLevel: 'error',
  server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
});
let browser;
try {
  await server.listen();
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    env: { ...process.env, ...env, MOZ_WEBGL_FORCE_EGL: '1' },
    // Sound stays locked until the click, as it does for a player.
    extraPrefsFirefox: {
      'media.autoplay.default': 1,
      'media.autoplay.blocking_policy': 0,
      'webgl.force-enabled': true,
    },
  });
  for (const onHost of [false, true]) {
    console.log(`\n${await browser.version()}, on ${onHost ? "a host's" : 'its own'} context`);
    const page = await browser.newPage();
    const uncaught = [];
    page.on('pageerror', (error) => (console.error(error), uncaught.push(error.message)));
    await check(page, server.resolvedUrls.local[0], onHost);
    assert.deepEqual(uncaught, []);
    await page.close();
  }
  console.log('\nFirefox passes.');
} finally {
  await browser?.close();
  await server.close();
  sink?.kill();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
