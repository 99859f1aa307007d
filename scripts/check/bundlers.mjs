// Bundles one game from the built package with Vite, webpack and esbuild, each with no set-up, and runs it from script
// tags too. Each must do its heavy work in workers, and render the same sound as a page that has none.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import sirv from 'sirv';
import { launchOptions } from '../browser.mjs';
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
  write('tune.mid', Buffer.from(midiFile([[60, 64, 67, 72].map((pitch, beat) => note(beat, 1, pitch))])));
}

/** Runs in the page. For each kind of music, it gives the samples, and how many jobs were done in workers. */
async function renderEach(hasWorkers) {
  let jobs = 0;
  globalThis.Worker = hasWorkers
    ? class extends Worker {
        constructor(...given) {
          super(...given);
          this.addEventListener('message', ({ data }) => (jobs += data?.type === 'done'));
        }
      }
    : undefined;
  const builtIn = { ambient: false, heartbeat: false, riser: false };
  const stems = { bpm: 120, follow: [0.75, 1.34], layers: [{ src: '/sine.ogg', bars: 1, short: true }] };
  const kinds = {
    'built-in music': {},
    stems: { score: { version: 1, builtIn, sections: { stems } } },
    MIDI: { play: { src: '/tune.mid', arrange: true } },
  };
  const results = {};
  for (const [kind, options] of Object.entries(kinds)) {
    jobs = 0;
    const render = globalThis.renderAudio ?? globalThis.TensionEngine.renderAudio;
    const sound = await render({ duration: 1, levels: [[0, 3]] }, { ...options, sampleRate: 16000 });
    results[kind] = { jobs, samples: [...sound.getChannelData(0)] };
  }
  return results;
}

const server = createServer(sirv(folder, { dev: true }));
const browser = await chromium.launch(launchOptions());

async function play(name, hasWorkers) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/${name}/index.html`);
  return page.evaluate(renderEach, hasWorkers).finally(() => page.close());
}

try {
  buildGames();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const without = await play('vite', false);
  for (const name of ['vite', 'webpack', 'esbuild', 'script-tags']) {
    for (const [kind, { jobs, samples }] of Object.entries(await play(name, true))) {
      const difference = Math.max(...samples.map((x, i) => Math.abs(x - without[kind].samples[i])));
      assert.ok(Math.max(...samples) > 0.01, `With ${name}, ${kind} is silent.`);
      assert.ok(jobs > 0, `With ${name}, ${kind} used no worker.`);
      assert.ok(
        difference < 1e-3,
        `With ${name}, ${kind} differs by ${difference} from that with no worker.`,
      );
    }
    console.log(`With ${name}, the workers run, and the sound is the same without them.`);
  }
} finally {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
