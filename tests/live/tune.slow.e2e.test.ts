// One working session, in order: the packed package, its command, its workbench, and a Vite game that installed it.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { root } from '../../scripts/entries.mjs';
import { startInstalledGame } from '../../scripts/installed-game.mjs';
import { accessibilityProblems, DESKTOP, PHONE } from '../demo/support.js';
import { button, readout, sidewaysOverflow, soon } from '../demo/workbench-support.js';

const production = { ...process.env, NODE_ENV: 'production' };
let project, browser, command, game, workbench, path;
const [gameConsole, crashes] = [[], []];

const saved = () => JSON.parse(readFileSync(path, 'utf8'));
const edit = (top) =>
  writeFileSync(
    path,
    JSON.stringify({
      ...saved(),
      bpm: [
        [0, 70],
        [1, top],
      ],
    }),
  );
const topTempo = () => game.evaluate(() => globalThis.bus?.profile.bpm[1][1]);
const override = () => game.evaluate(() => bus.explain().override);
const handle = (page = workbench) => page.getByRole('slider', { name: 'Tempo, point 2', exact: true });
const shownTempo = async (page = workbench) => Number(await handle(page).getAttribute('aria-valuenow'));
const restart = async () => (command = await project.tune('--port', new URL(command.url).port));

async function openWorkbench(hash, context?) {
  context ??= await browser.newContext(DESKTOP);
  context.setDefaultTimeout(60_000);
  await context.addInitScript(() => {
    localStorage['tension-engine:settings'] ??= '{"version":1,"flashes":false,"motion":false,"sound":false}';
  });
  const page = await context.newPage();
  page.on('pageerror', (error) => crashes.push(error.stack));
  await page.goto(command.url + hash);
  return page;
}

async function drag(page, pixels) {
  await handle(page).hover();
  const { x, y, width, height } = await handle(page).boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2 + pixels, { steps: 5 });
  await page.mouse.up();
}

beforeAll(async () => {
  execFileSync(process.execPath, [`${root}scripts/build.mjs`], { env: production });
  project = await startInstalledGame();
  path = join(project.folder, 'profile.json');
  browser = await chromium.launch(launchOptions());
  // Finds a free port, on which the command then starts after the game.
  command = await project.tune('--port', '0');
  await command.stop();
}, 240_000);

afterAll(async () => {
  await browser?.close();
  await project?.close();
  expect(crashes).toEqual([]);
});

test('the package has the workbench with its notices, and neither the example pages nor a peer', () => {
  const modules = join(project.folder, 'node_modules');
  const files = readdirSync(join(modules, 'tension-engine/dist/workbench'), { recursive: true });
  expect(files.filter((file) => file.endsWith('.html'))).toEqual(['index.html']);
  const notices = readFileSync(join(modules, 'tension-engine/dist/workbench/LICENSES.md'), 'utf8');
  expect(notices).toMatch(/## gsap[^]*## pixi.js[^]*## tone/);
  expect(notices).toMatch(
    /fraunces[^]*inter[^]*jetbrains-mono[^]*Open Font License[^]*## signalsmith-stretch/,
  );
  expect(notices).not.toMatch(/## (phaser|three)/);
  expect(['tone', 'pixi.js', 'gsap', 'vite'].filter((name) => existsSync(join(modules, name)))).toEqual([]);
});

test('with no server the game plays, and its console stays empty', async () => {
  game = await browser.newPage({ viewport: { width: 200, height: 100 } });
  game.on('console', (message) => message.text().startsWith('[vite]') || gameConsole.push(message.text()));
  game.on('pageerror', (error) => crashes.push(error.stack));
  await game.goto(project.pageFor(command.url));
  await soon(() => game.evaluate(() => globalThis.bus?.frame.time ?? 0)).toBeGreaterThan(2);
  expect(gameConsole).toEqual([]);
});

test('a drag reaches the game and the file, without reloading the game', async () => {
  await restart();
  workbench = await openWorkbench('#/tune/music');
  await soon(() => readout(workbench, 'game-value')).toMatch(/^0\.\d\d$/);
  await soon(shownTempo).toBe(150);
  await game.evaluate(() => (globalThis.isSamePage = true));
  await drag(workbench, -60);
  await soon(topTempo).toBe(240);
  await soon(async () => saved().bpm[1][1]).toBe(240);
  await soon(() => readout(workbench, 'file')).toBe('Saved');
  expect(saved()).toMatchObject({
    $schema: expect.any(String),
    moods: { cave: { modify: { muffle: 0.3 } } },
  });
  await workbench.keyboard.press('Control+z');
  await soon(async () => saved().bpm[1][1]).toBe(150);
  expect(await game.evaluate(() => globalThis.isSamePage)).toBe(true);
});

test('the game takes the place of the preview, which a switch brings back', async () => {
  expect([await workbench.locator('.stage').count(), await accessibilityProblems(workbench)]).toEqual([
    0,
    [],
  ]);
  const preview = workbench.getByRole('switch', { name: 'Preview' });
  await preview.check();
  await workbench.locator('.stage').waitFor();
  await preview.uncheck();
  await workbench.locator('.live-graph').waitFor();
});

test('an edit in a text editor reaches both, and a broken one neither', async () => {
  edit(111);
  const text = readFileSync(path, 'utf8');
  await soon(topTempo).toBe(111);
  await soon(shownTempo).toBe(111);
  const broken = text.replace('111', '999');
  writeFileSync(path, broken);
  await soon(() => workbench.locator('.live-problem').innerText()).toMatch(
    /profile.json is not valid[^]*999/,
  );
  expect([await topTempo(), await shownTempo(), readFileSync(path, 'utf8')]).toEqual([111, 111, broken]);
  writeFileSync(path, text);
  await soon(() => readout(workbench, 'file')).toBe('Saved');
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('another tab and another browser follow a drag, which still undoes as one step', async () => {
  const others = [
    await openWorkbench('#/tune/music', workbench.context()),
    await openWorkbench('#/tune/music'),
  ];
  for (const page of others) await soon(() => shownTempo(page)).toBe(111);
  await drag(workbench, -80);
  for (const page of others) await soon(() => shownTempo(page)).toBe(240);
  await soon(async () => saved().bpm[1][1]).toBe(240);
  await workbench.keyboard.press('Control+z');
  for (const page of others) await soon(() => shownTempo(page)).toBe(111);
  await drag(others[1], -80);
  await soon(shownTempo).toBe(240);
  for (const page of others) await page.close();
});

test('a change made while the command is stopped is saved when it is back', async () => {
  await soon(async () => saved().bpm[1][1]).toBe(240);
  expect(await command.stop()).toBe(0);
  await soon(() => readout(workbench, 'file')).toBe('Offline');
  await drag(workbench, 20);
  const tempo = await shownTempo();
  expect(tempo).toBeLessThan(240);
  await restart();
  await soon(topTempo).toBe(tempo);
  await soon(async () => saved().bpm[1][1]).toBe(tempo);
});

test("Live shows the game's own state as text, sets moods and fires cues", async () => {
  await workbench.getByRole('link', { name: 'Live', exact: true }).click();
  await game.evaluate(() => {
    globalThis.cues = [];
    bus.on('cue', (name) => cues.push(name));
    bus.setTension(2, '<img src=x>');
    bus.setMood('<script>');
  });
  await soon(() => workbench.locator('main').innerText()).toMatch(
    /Moth <b>Keep<\/b>[^]*<IMG SRC=X>[^]*moths[^]*"<script>"[^]*CRYPT, level 3/,
  );
  expect(await workbench.locator('main :is(b, img, script)').count()).toBe(0);
  await workbench.getByRole('slider', { name: 'cave' }).press('End');
  await soon(() => game.evaluate(() => bus.frame.moods.cave)).toBe(1);
  await button(workbench, 'reward').click();
  await soon(() => game.evaluate(() => cues)).toEqual(['reward']);
});

test('Live has no accessibility problem, and fits a phone', async () => {
  for (const { viewport } of [PHONE, DESKTOP]) {
    await workbench.setViewportSize(viewport);
    expect([await accessibilityProblems(workbench), await sidewaysOverflow(workbench)]).toEqual([[], 0]);
  }
});

test("the game's recording opens in Runs", async () => {
  await button(workbench, 'Open its recording in Runs').click();
  await workbench.waitForURL(/#\/runs\/recording/);
  await soon(() => workbench.locator('main').innerText()).toMatch(/Moth <b>Keep<\/b>[^]*moths/i);
});

test('the recording shows the hold, and is still there after a reload', async () => {
  await workbench.reload();
  await workbench.getByRole('heading', { name: 'Moth <b>Keep</b>' }).waitFor();
  await workbench.locator('[data-hold]').waitFor();
});

test("Tune's moods, pause and anticipation act on the chosen game, which stays chosen", async () => {
  const other = await browser.newPage({ viewport: { width: 200, height: 100 } });
  await other.goto(project.pageFor(command.url));
  await workbench.goto(`${command.url}#/tune/moods`);
  await workbench.getByRole('combobox', { name: 'Game' }).selectOption({ index: 1 });
  await soon(() => game.evaluate(() => bus.frame.moods.cave)).toBe(0);
  await other.reload();
  await workbench.reload();
  await soon(() => workbench.getByRole('combobox', { name: 'Game' }).locator('option:enabled').count()).toBe(
    2,
  );
  await workbench.locator('.mood-row', { hasText: 'underwater' }).getByRole('slider').press('End');
  const held = (page) => page.evaluate(() => [bus.frame.moods.underwater, bus.paused]);
  await soon(() => held(other)).toEqual([1, false]);
  await button(workbench, 'Pause the game').click();
  await soon(() => held(other)).toEqual([1, true]);
  expect(await held(game)).toEqual([0, false]);
  await workbench.getByRole('button', { name: /Holding underwater, a pause/ }).click();
  await soon(() => held(other)).toEqual([0, false]);
  await workbench.goto(`${command.url}#/tune/cues`);
  await workbench.getByRole('button', { name: /^Anticipate/ }).click();
  await soon(() => other.evaluate(() => bus.frame.room.type)).toBe('BOSS');
  await workbench.getByRole('combobox', { name: 'Game' }).selectOption({ label: 'Moth <b>Keep</b> (1)' });
  await other.close();
});

test('both sides find each other after a reload, and an override ends when the workbench leaves', async () => {
  await game.reload();
  await workbench.reload();
  await soon(() => readout(workbench, 'game-value')).toMatch(/^0\.\d\d$/);
  await button(workbench.getByRole('group', { name: "Hold the game's level" }), '5').click();
  await soon(() => readout(workbench, 'game-value')).toBe('1.00');
  await workbench.close();
  await soon(override).toBe(null);
});

test('with --host and no file, the printed address opens the workbench on the game’s own profile', async () => {
  await command.stop();
  edit(133);
  command = await project.tune('new.json', '--host', '--port', '0');
  expect((await fetch(new URL('/', command.url))).status).toBe(403);
  await game.goto(project.pageFor(command.url));
  workbench = await openWorkbench('#/tune/music');
  expect(workbench.url()).not.toContain('token');
  await workbench.reload();
  await soon(shownTempo).toBe(133);
  expect(existsSync(command.file)).toBe(false);
  await drag(workbench, -80);
  await soon(topTempo).toBe(240);
  await command.stop();
  expect(JSON.parse(readFileSync(command.file, 'utf8'))).toEqual({
    version: 1,
    bpm: [
      [0, 70],
      [1, 240],
    ],
  });
  expect(await game.evaluate(() => bus.profile.moods.cave)).toEqual({ modify: { muffle: 0.3 } });
});

test('a production build has the bus, and nothing of the link or of file import', () => {
  execFileSync(process.execPath, [`${root}node_modules/vite/bin/vite.js`, 'build'], {
    cwd: project.folder,
    env: production,
  });
  const assets = join(project.folder, 'dist/assets');
  const code = readdirSync(assets)
    .map((file) => readFileSync(join(assets, file), 'utf8'))
    .join();
  expect(code).toContain('setTension');
  expect(code).not.toMatch(/WebSocket|connectWorkbench|Recorder|TextDecoder/);
});
