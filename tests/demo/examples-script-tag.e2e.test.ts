// These pages are plain files on disk: no bundler touches them, and no server serves them.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { type Browser, chromium, type Page } from 'playwright';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { launchOptions } from '../../scripts/browser.mjs';
import { EXAMPLE_SCRIPTS, GLOBAL_FILE } from '../../scripts/build-global.mjs';
import { root } from '../../scripts/entries.mjs';
import { eventually, isSounding, see, watchSound } from './examples-support.js';

const errors: string[] = [];
let folder: string;
let browser: Browser;
let script: string;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'script-tag-'));
  mkdirSync(join(folder, 'lib'));
  copyFileSync(`${root}demo/examples/script-tag/index.html`, join(folder, 'index.html'));
  for (const [name, read] of Object.entries(EXAMPLE_SCRIPTS)) {
    const code = await read();
    if (name === GLOBAL_FILE) script = code;
    writeFileSync(join(folder, 'lib', name), code);
  }
  browser = await chromium.launch(launchOptions());
});
afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  expect(errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function open(file: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 400, height: 800 } });
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on(
    'request',
    (request) => request.url().startsWith('http') && errors.push(`Fetched ${request.url()}`),
  );
  await page.addInitScript(watchSound);
  await page.goto(pathToFileURL(join(folder, file)).href);
  return page;
}

/** The global build first, and the given peers after it. */
function openWith(...peers: string[]): Promise<Page> {
  const sources = [
    `lib/${GLOBAL_FILE}`,
    ...peers.map((peer) => pathToFileURL(`${root}node_modules/${peer}`).href),
  ];
  const tags = sources.map((source) => `<script src="${source}"></script>`);
  writeFileSync(join(folder, 'page.html'), `<!doctype html><meta charset="utf-8"><body>${tags.join('')}`);
  return open('page.html');
}

const CRISIS = 'window.bus = new TensionEngine.TensionBus(); bus.setTension(4); bus.update(5);';
const GSAP = 'gsap/dist/gsap.min.js';

describe('the global build', () => {
  it('runs the script-tag example, with sound, and with no flashes unless they are chosen', async () => {
    const page = await open('index.html');
    await eventually(() => page.textContent('#gauge')).toBe('0 m · relaxed');
    const surface = await see(page, '#sea');
    await page.locator('#dive').press('End');
    await eventually(() => isSounding(page)).toBe(true);
    await eventually(() => page.textContent('#gauge')).toMatch(/extreme/);
    // The canvas is the game's own, so only the screenshot can hold the lighting.
    const own = await page.evaluate<number>('brush.getImageData(310, 40, 1, 1).data[2]');
    expect(own).toBeGreaterThan(80);
    await eventually(async () => (await see(page, '#sea')).edge).toBeLessThan(surface.edge * 0.2);

    expect(await page.evaluate('lighting.settings.flashes')).toBe(false);
    await page.getByLabel('Flashes').press('Space');
    expect(await page.evaluate('lighting.settings.flashes')).toBe(true);
  });

  it('plays through its worklets on a page that is a file', async () => {
    const page = await openWith('tone/build/Tone.js');
    await page.evaluate(`
      window.processors = [];
      window.AudioWorkletNode = class extends AudioWorkletNode {
        constructor(context, name, options) { super(context, name, options); processors.push(name); }
      };
      ${CRISIS} void new TensionEngine.audio.TensionAudio(bus);`);
    await page.keyboard.press('a');
    await eventually(() => isSounding(page)).toBe(true);
    expect(await page.evaluate('processors.sort()')).toEqual([
      'tension-engine-limiter',
      'tension-engine-sampler',
    ]);
  });

  it('needs no peer for the bus, names a missing script, and works once that is added', async () => {
    const page = await openWith();
    expect(await page.evaluate(`${CRISIS} bus.frame.bpm`)).toBe(140);
    await expect(page.evaluate('TensionEngine.audio')).rejects.toThrow(
      /TensionEngine.audio needs tone: .*Tone.js/,
    );
    await expect(page.evaluate('TensionEngine.visual')).rejects.toThrow(/needs gsap: .*gsap.min.js/);
    await page.addScriptTag({ path: `${root}node_modules/${GSAP}` });
    expect(await page.evaluate('typeof TensionEngine.visual.attachCss')).toBe('function');
    await expect(page.evaluate('TensionEngine.pixi')).rejects.toThrow(/needs pixi.js: .*pixi.min.js/);
  });

  it.each([
    [
      'Pixi',
      ['pixi.js/dist/pixi.min.js', 'pixi-filters/dist/pixi-filters.js'],
      `const app = new PIXI.Application();
       app.init({ width: 160, height: 90, background: '#cccccc', autoStart: false }).then(() => {
         document.body.append(app.canvas);
         app.stage.addChild(new PIXI.Container());
         TensionEngine.pixi.attachPixi(bus, app, { quality: 'low' });
         app.render();
       })`,
    ],
    ...['phaser3', 'phaser'].map((name): [string, string[], string] => [
      name === 'phaser' ? 'Phaser 4' : 'Phaser 3',
      [`${name}/dist/phaser.min.js`],
      `new Promise((done) => new Phaser.Game({
         width: 160, height: 90, backgroundColor: '#cccccc', audio: { noAudio: true }, disablePreFX: true,
         scene: { create() { TensionEngine.phaser.attachPhaser(bus, this); done(); } },
       }))`,
    ]),
  ])("lights the page's own %s", async (_, peers, game) => {
    const page = await openWith(GSAP, ...peers);
    await page.evaluate(CRISIS + game);
    await eventually(async () => (await see(page, 'canvas')).warmth).toBeGreaterThan(30);
  });

  it('bundles none of its peers, and stays small', () => {
    expect(script.match(/^Includes [^:]+/gm)).toEqual(['Includes @exodus/bytes', 'Includes valibot']);
    expect(gzipSync(script).length).toBeLessThan(170_000);
  });
});
