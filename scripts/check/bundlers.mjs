// Bundles one game from the built package with Vite, webpack and esbuild, each with no set-up. Each must do its heavy
// work in workers, and render the same sound as a page that has none. Script tags cannot render, so they play live.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import sirv from 'sirv';
import { AUTOPLAY, launchOptions } from '../browser.mjs';
import { root } from '../entries.mjs';
import { midiFile, note } from '../write-midi.mjs';

const folder = mkdtempSync(join(tmpdir(), 'tension-bundlers-'));
const run = (command) => execSync(command, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
const write = (path, content) => writeFileSync(join(folder, path), content);
const pageOf = (...scripts) => scripts.map((src) => `<script src="${src}"></script>`).join('');

function buildGames() {
  write('package.json', '{ "private": true, "type": "module" }');
  run('npm install --silent --no-audit --no-fund esbuild@0 webpack@5 webpack-cli@6');
  symlinkSync(root, join(folder, 'node_modules/tension-engine'), 'junction');
  write('game.js', "import { renderAudio } from 'tension-engine/audio'; window.renderAudio = renderAudio;");
  write('index.html', '<script type="module" src="./game.js"></script>');
  run(`node "${root}node_modules/vite/bin/vite.js" build --base ./ --outDir vite`);
  run('npx webpack ./game.js --mode production --output-path webpack');
  write('webpack/index.html', pageOf('main.js'));
  run('npx esbuild game.js --bundle --minify --outdir=esbuild --log-level=warning');
  write('esbuild/index.html', pageOf('game.js'));
  mkdirSync(join(folder, 'script-tags'));
  for (const file of readdirSync(`${root}dist`).filter((name) => /^tension-engine\..*\.js$/.test(name)))
    cpSync(`${root}dist/${file}`, join(folder, 'script-tags', file));
  cpSync(`${root}node_modules/tone/build/Tone.js`, join(folder, 'script-tags/Tone.js'));
  write('script-tags/index.html', pageOf('Tone.js', 'tension-engine.global.js'));
  cpSync(`${root}tests/fixtures/audio/sine.ogg`, join(folder, 'sine.ogg'));
  cpSync(`${root}demo/public/song.mp3`, join(folder, 'song.mp3'));
  write('tune.mid', Buffer.from(midiFile([[60, 64, 67, 72].map((pitch, beat) => note(beat, 1, pitch))])));
}

const builtIn = { ambient: false, heartbeat: false, riser: false };
const stems = { bpm: 120, follow: [0.75, 1.34], layers: [{ src: '/sine.ogg', bars: 1, short: true }] };
const scoreOf = (sections) => ({ version: 1, builtIn, sections });
const SCORES = {
  'built-in music': undefined,
  stems: scoreOf({ stems }),
  MIDI: scoreOf({ tune: { midi: '/tune.mid', arrange: true } }),
  'a song': scoreOf({ song: { song: '/song.mp3', arrange: true } }),
};

/** Runs in the page. `jobs` counts those that are done in workers. */
function watchWorkers(hasWorkers) {
  globalThis.jobs = 0;
  globalThis.Worker = hasWorkers
    ? class extends Worker {
        constructor(...given) {
          super(...given);
          this.addEventListener('message', ({ data }) => (globalThis.jobs += data?.type === 'done'));
        }
      }
    : undefined;
}

/** Runs in the page, and gives the samples. */
async function render(score) {
  const sound = await globalThis.renderAudio({ duration: 1, levels: [[0, 3]] }, { score, sampleRate: 16000 });
  return [...sound.getChannelData(0)];
}

/** Runs in the page, and gives the errors and warnings of playing until the music is heard. */
async function playLive(score) {
  const { TensionBus, audio, autoUpdate } = globalThis.TensionEngine;
  const [bus, problems] = [new TensionBus(), []];
  bus.on('error', ({ message }) => problems.push(message));
  autoUpdate(bus);
  const music = new audio.TensionAudio(bus);
  if (score) problems.push(...(await music.loadScore(score)).warnings);
  await music.start();
  // Until its analysis ends, a song counts 120 BPM.
  const isHeard = () => (score ? music.section : music.style) && Math.abs(music.bpm - 120) > 1;
  for (let tries = 0; !isHeard() && tries < 600; tries++) await new Promise((done) => setTimeout(done, 100));
  return isHeard() ? problems : [...problems, 'Nothing was heard.'];
}

const server = createServer(sirv(folder, { dev: true }));
const browser = await chromium.launch(launchOptions(AUTOPLAY));

async function inPage(name, work, score, hasWorkers = true) {
  const page = await browser.newPage();
  await page.addInitScript(watchWorkers, hasWorkers);
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}/index.html`);
  const result = await page.evaluate(work, score);
  assert.equal((await page.evaluate('jobs')) > 0, hasWorkers, `With ${name}, no worker was used.`);
  await page.close();
  return result;
}

try {
  buildGames();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  for (const [kind, score] of Object.entries(SCORES)) {
    const without = await inPage('vite', render, score, false);
    assert.ok(Math.max(...without) > 0.01, `${kind} is silent.`);
    for (const name of ['vite', 'webpack', 'esbuild']) {
      const samples = await inPage(name, render, score);
      const difference = Math.max(...samples.map((x, i) => Math.abs(x - without[i])));
      assert.ok(
        difference < 1e-3,
        `With ${name}, ${kind} differs by ${difference} from that with no worker.`,
      );
    }
    assert.deepEqual(await inPage('script-tags', playLive, score), [], `With script tags, ${kind} failed.`);
    console.log(
      `For ${kind}, the workers run under each bundler and script tags, and the sound is the same without them.`,
    );
  }
} finally {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
