// What a game downloads, and when: with a bundler, and with script tags.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { AUTOPLAY, launchOptions } from '../../../scripts/browser.mjs';
import { EXAMPLE_SCRIPTS, GLOBAL_SCRIPTS } from '../../../scripts/build-global.mjs';
import { alias, root } from '../../../scripts/entries.mjs';
import { worklets } from '../../../scripts/worklets.mjs';
import { BUILT_IN_STYLES } from '../../../src/audio/styles/built-in/index.js';
import { ALL_STYLES } from '../styles/all.js';
import { sineBank } from '../styles/sampled/banks.js';

/** Text that is in each library, and nowhere else. */
const LIBRARIES = { midi: 'acoustic grand piano', soundFont: 'SF2Pack', stretcher: '_presetCheaper' };
/** Each style's longest pattern. */
const STYLE_MARKS = Object.fromEntries(
  Object.entries(ALL_STYLES).map(([name, { levels }]) => [
    name,
    levels.flatMap(({ parts }) => Object.values(parts!).flat()).sort((a, b) => b.length - a.length)[0],
  ]),
);
const SCORES = {
  'the built-in music': [null, []],
  stems: [{ sections: { a: { bpm: 126.25, layers: [{ src: 'sine.ogg', bars: 1 }] } } }, []],
  'a MIDI section': [{ sections: { a: { midi: 'theme.mid', arrange: true } } }, ['midi']],
  'a SoundFont': [{ soundFont: 'bank.sf2', sections: { a: { midi: 'theme.mid' } } }, ['midi', 'soundFont']],
  'stems that follow': [
    { sections: { a: { bpm: 126.25, follow: [0.75, 1.3], layers: [{ src: 'sine.ogg', bars: 1 }] } } },
    ['stretcher'],
  ],
};

let folder, server, browser;

beforeAll(async () => {
  mkdirSync(`${root}.scratch`, { recursive: true });
  folder = mkdtempSync(`${root}.scratch/on-demand-`);
  const site = join(folder, 'dist');
  const icon = '<link rel="icon" href="data:,">';
  const game = `import { TensionBus } from 'tension-engine'; import { TensionAudio } from 'tension-engine/audio';
    globalThis.TensionEngine = { TensionBus, audio: { TensionAudio } };`;
  writeFileSync(join(folder, 'bundled.html'), `${icon}<script type="module">${game}</script>`);
  const config = {
    root: folder,
    configFile: false,
    logLevel: 'error',
    appType: 'mpa',
    preview: { host: '127.0.0.1', port: 0 },
  };
  await build({
    ...config,
    plugins: [worklets()],
    resolve: { alias },
    build: { rolldownOptions: { input: join(folder, 'bundled.html') } },
  });

  mkdirSync(join(site, 'lib'));
  for (const [file, read] of Object.entries({ ...GLOBAL_SCRIPTS, 'Tone.js': EXAMPLE_SCRIPTS['Tone.js'] }))
    writeFileSync(join(site, 'lib', file), await read());
  const tags = ['Tone.js', 'tension-engine.global.js'].map((file) => `<script src="lib/${file}"></script>`);
  writeFileSync(join(site, 'script-tags.html'), `<meta charset="utf-8">${icon}${tags.join('')}`);
  writeFileSync(join(site, 'bank.sf2'), new Uint8Array(sineBank()));
  copyFileSync(`${root}demo/public/theme.mid`, join(site, 'theme.mid'));
  copyFileSync(`${root}tests/fixtures/audio/sine.ogg`, join(site, 'sine.ogg'));
  server = await preview(config);
  browser = await chromium.launch(launchOptions(AUTOPLAY));
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(folder, { recursive: true });
});

/** Runs in the page. Resolves once the music is heard. */
async function play({ score, style }) {
  const bus = new TensionEngine.TensionBus({ profile: { audio: { style } } });
  const errors = [];
  bus.on('error', (error) => errors.push(error.message));
  bus.update(0);
  const context = new AudioContext();
  const destination = new AnalyserNode(context);
  destination.connect(context.destination);
  const audio = new TensionEngine.audio.TensionAudio(bus, { context, destination });
  audio.stop();
  if (score) await audio.loadScore({ version: 1, builtIn: { ambient: false, heartbeat: false }, ...score });
  await audio.start();
  const data = new Float32Array(2048);
  while (!data.some((sample) => Math.abs(sample) > 0.01) || (score && audio.section !== 'a')) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    bus.update(0.02);
    destination.getFloatTimeDomainData(data);
  }
  return errors;
}

describe.each(['bundled', 'script-tags'])('a %s game', (kind) => {
  /** Plays a game, and names those of the marked scripts that it downloaded. */
  async function downloadsOf(game, marks) {
    const page = await browser.newPage();
    let code = '';
    page.on('request', (request) => {
      const { pathname, protocol } = new URL(request.url());
      if (protocol === 'http:' && pathname.endsWith('.js'))
        code += readFileSync(join(folder, 'dist', pathname), 'utf8');
    });
    await page.goto(`${server.resolvedUrls.local[0]}${kind}.html`);
    expect(await page.evaluate(play, game)).toEqual([]);
    await page.close();
    return Object.keys(marks).filter((name) => code.includes(marks[name]));
  }

  it.each(BUILT_IN_STYLES)('plays %s, and downloads no other style but the default', async (style) => {
    expect(await downloadsOf({ style }, STYLE_MARKS)).toEqual([...new Set(['dungeon', style])]);
  });

  it.each(Object.entries(SCORES))(
    'plays %s, and downloads no library that it does not use',
    async (_, [score, used]) => {
      expect(await downloadsOf({ score }, LIBRARIES)).toEqual(used);
    },
  );
});

it('names a script that was not copied beside the main one', async () => {
  const page = await browser.newPage();
  await page.route('**/tension-engine.midi.js', (route) => route.fulfill({ status: 404 }));
  await page.goto(`${server.resolvedUrls.local[0]}script-tags.html`);
  await expect(page.evaluate(play, { score: SCORES['a MIDI section'][0] })).rejects.toThrow(
    /lib\/tension-engine.midi.js. Copy it there/,
  );
});
