// What must hold in every browser. `browser` is one of the drivers beside this file.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const call = (browser, name, ...args) =>
  browser.evaluate((method, list) => window.game[method](...list), name, args);

async function until(holds) {
  for (const end = Date.now() + 20_000; Date.now() < end && !(await holds());) await sleep(200);
}

async function open(browser, url) {
  await browser.goto(url);
  await until(() => browser.evaluate(() => !!window.game));
}

function expectMusic(name, { bpm, decibels }, tempo) {
  assert.ok(Math.abs(bpm / tempo - 1) < 0.05, `${name}: ${bpm} BPM, and not ${tempo}`);
  assert.ok(decibels > -50, `${name} is silent`);
}

/** Opens the game, clicks, runs `check`, and ends the game. */
async function inGame(browser, url, check) {
  await open(browser, url);
  await browser.click();
  let state;
  await until(async () => (state = await call(browser, 'state')) === 'running');
  assert.equal(state, 'running');
  await check();
  const contextState = url.endsWith('?host') ? 'running' : 'closed';
  assert.deepEqual(await call(browser, 'finish'), { errors: [], contextState });
}

async function mainJob(browser) {
  const rooms = {};
  for (const level of [1, 2, 3, 4, 5]) rooms[level] = await call(browser, 'visit', level, 'COMBAT');
  rooms.shop = await call(browser, 'visit', 5, 'SHOP');
  console.table(rooms);
  for (const [name, tempo] of Object.entries({ 1: 60, 2: 90, 3: 120, 4: 140, 5: 160, shop: 60 }))
    expectMusic(name, rooms[name], tempo);
  const [red, blue] = [0, 2].map((channel) => (name) => rooms[name].pixel[channel]);
  assert.ok(rooms[5].decibels > rooms[1].decibels + 4, 'level 5 is louder than level 1');
  assert.ok(rooms.shop.heartbeat < 1e-4, 'the shop has no heartbeat');
  assert.deepEqual(rooms[2].pixel, [128, 128, 128]);
  assert.ok(
    red(1) > blue(1) && red('shop') > blue('shop') && blue(3) > red(3) && red(4) > blue(4) && red(5) < 128,
    'the looks',
  );
}

async function midi(browser) {
  const score = { version: 1, sections: { theme: { midi: 'theme.mid', arrange: true } } };
  const calm = await call(browser, 'playScore', score, 1);
  const extreme = await call(browser, 'visit', 5, 'COMBAT');
  console.log({ calm, extreme });
  // The file is written at 96 BPM.
  expectMusic('MIDI at level 1', calm, 0.85 * 96);
  expectMusic('MIDI at level 5', extreme, 1.15 * 96);
  assert.ok(
    calm.section === 'theme' && calm.hasHarmony && extreme.decibels > calm.decibels,
    'the arrangement',
  );
}

async function stems(browser) {
  const sine = await call(browser, 'stretchSine');
  const example = await call(browser, 'playScore', 'score/score.json', 4);
  console.log({ sine, example });
  assert.ok(
    Math.abs(sine.bpm / 140 - 1) < 0.05 && Math.abs(sine.hertz - 440) < 2.5,
    'the stem follows, in tune',
  );
  assert.ok(
    example.section && example.section !== 'sine' && example.decibels > -50,
    'the example score plays',
  );
}

async function offline(browser) {
  const render = await call(browser, 'renderOffline');
  console.log(render);
  assert.ok(Math.abs(render.bpm - 160) < 0.5 && render.truePeak < -1, 'the offline render');
}

async function adapter(browser, site, engine) {
  await open(browser, `${site}adapters.html`);
  const seen = await call(browser, 'light', engine);
  console.log(JSON.stringify(seen));
  assert.deepEqual(seen.errors, []);
  assert.ok(
    seen[2].every((channel) => Math.abs(channel - 128) <= 1),
    'level 2 is untouched',
  );
  assert.ok(seen[3][2] > seen[3][0] + 15 && seen[5][1] < 100, 'level 3 is cold, and level 5 dark');
  assert.ok(seen.dark[1] < 80 && seen.lit[1] > 112, 'a light gives the picture back');
}

async function css(browser, site) {
  await open(browser, `${site}adapters.html`);
  await call(browser, 'lightByCss');
  const { grey, black } = await call(browser, 'readScreenshot', await browser.screenshot());
  console.log({ grey, black });
  assert.ok(grey[1] > black[1] + 50 && black[1] <= 2, 'the picture is neither hidden nor veiled');
  // WebKitGTK draws no blend modes, and without them any tint would lift black.
  if (browser.version.startsWith('WebKit')) assert.ok(grey[1] < 110, 'level 3 is darker');
  else assert.ok(grey[2] > grey[0] + 8, 'level 3 is cold');
}

const inOwnGame = (check) => (browser, site) => inGame(browser, site, () => check(browser));

/** Each check by name, as `(browser, site) => Promise`. */
export const CHECKS = {
  main: inOwnGame(mainJob),
  host: (browser, site) => inGame(browser, `${site}?host`, () => mainJob(browser)),
  midi: inOwnGame(midi),
  stems: inOwnGame(stems),
  offline: inOwnGame(offline),
  ...Object.fromEntries(
    ['pixi', 'phaser3', 'phaser4', 'three'].map((engine) => [
      engine,
      (browser, site) => adapter(browser, site, engine),
    ]),
  ),
  css,
};
