// What adding the engine to a Pixi game costs: the scripts that the browser really fetches until the music plays.
import { mkdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { AUTOPLAY, launchOptions } from '../scripts/browser.mjs';
import { root } from '../scripts/entries.mjs';

const GAME = `import { Application, Graphics, Sprite, Text, Texture } from 'pixi.js';
const app = new Application();
const ready = app.init({ width: 64, height: 64 }).then(() => {
  app.stage.addChild(new Sprite(Texture.WHITE), new Graphics().circle(9, 9, 9).fill(0xff0000), new Text({ text: '0' }));
});`;
const BUS = `import { TensionBus } from 'tension-engine';
const bus = new TensionBus();
ready.then(() => app.ticker.add((ticker) => bus.update(ticker.deltaMS / 1000)));`;
const LIGHT = `import { attachPixi } from 'tension-engine/pixi';
ready.then(() => attachPixi(bus, app));`;
const MUSIC = `import { TensionAudio } from 'tension-engine/audio';
const audio = new TensionAudio(bus);
await audio.start();`;
const MIDI = `await audio.loadScore({ version: 1, sections: { theme: { midi: 'theme.mid', arrange: true } } });`;
const SONG = `await audio.play('song.mp3');`;
const ARRANGED_SONG = `await audio.play('song.mp3', { arrange: true });`;
const STEMS = `await audio.loadScore('score/score.json');`;

async function kilobytes(browser, ...parts) {
  const folder = `${root}.scratch/download`;
  mkdirSync(folder, { recursive: true });
  // In a function, since a top-level await would hold up the chunks that Pixi imports.
  const [imports, rest] = [true, false].map((wanted) =>
    parts
      .flatMap((part) => part.split('\n'))
      .filter((line) => line.startsWith('import') === wanted)
      .join('\n'),
  );
  const script = `${imports}\n(async () => {\n${rest}\nawait ready;\nwindow.started = true;\n})();`;
  writeFileSync(`${folder}/index.html`, `<script type="module">${script}</script>`);
  const config = { root: folder, configFile: false, logLevel: 'error', publicDir: `${root}demo/public` };
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const page = await browser.newPage();
  const bodies = [];
  page.on('response', (response) => /^http.*\.js$/.test(response.url()) && bodies.push(response.body()));
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction('window.started');
    // For what loads in the background once the music has begun.
    await page.waitForTimeout(3000);
    return (
      (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0) / 1000
    );
  } finally {
    await page.close();
    await server.close();
  }
}

export default async function () {
  const browser = await chromium.launch(launchOptions(AUTOPLAY));
  const measure = (...parts) => kilobytes(browser, GAME, ...parts);
  try {
    const game = await measure();
    const bus = await measure(BUS);
    const all = await measure(BUS, LIGHT, MUSIC);
    const rows = {
      'a small Pixi game': game,
      'the bus adds': bus - game,
      'lighting adds, with GSAP and pixi-filters': (await measure(BUS, LIGHT)) - bus,
      'music adds, with Tone': (await measure(BUS, MUSIC)) - bus,
      'all three add': all - game,
      'a song adds to those': (await measure(BUS, LIGHT, MUSIC, SONG)) - all,
      'an arranged song adds to those': (await measure(BUS, LIGHT, MUSIC, ARRANGED_SONG)) - all,
      'an arranged MIDI file adds to those': (await measure(BUS, LIGHT, MUSIC, MIDI)) - all,
      'stems that follow the tempo add to those': (await measure(BUS, LIGHT, MUSIC, STEMS)) - all,
    };
    return Object.entries(rows).map(([name, value]) => ({ name, value, unit: 'KB' }));
  } finally {
    await browser.close();
  }
}
