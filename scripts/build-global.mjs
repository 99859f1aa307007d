// The build for pages with no bundler: one script that defines `TensionEngine` and takes its peers from the page.
import { readdirSync, readFileSync } from 'node:fs';
import { build } from 'vite';
import { manifest, root } from './entries.mjs';
import { worklets } from './worklets.mjs';

export const GLOBAL_FILE = 'tension-engine.global.js';

// three.js has no global build to pair with, and the overlay is for development.
const LAZY_ENTRIES = {
  audio: 'src/global/audio.ts',
  visual: 'src/visual/index.ts',
  pixi: 'src/visual/pixi/index.ts',
  phaser: 'src/visual/phaser/index.ts',
};

const from = (path) => JSON.stringify(root + path);

// `require` makes the bundler wrap an entry's modules in a function that runs on first use.
const ENTRY = `
import * as core from ${from('src/global/core.ts')};
import { createNamespace } from ${from('src/global/namespace.ts')};
globalThis.TensionEngine = createNamespace(core, {
  ${Object.entries(LAZY_ENTRIES)
    .map(([name, path]) => `${name}: () => require(${from(path)}),`)
    .join('\n')}
});`;

function peerModule(name) {
  const peer = `require(${from('src/global/peers.ts')}).pagePeer(${JSON.stringify(name)})`;
  return `module.exports = ${name === 'gsap' ? `{ gsap: ${peer} }` : peer};`;
}

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => name.startsWith('LICENSE'));
  return readFileSync(`${folder}/${file}`, 'utf8').trim();
}

/** Returns the script's text. */
export async function buildGlobal() {
  const modules = new Map([['entry', ENTRY]]);
  for (const peer of Object.keys(manifest.peerDependencies)) modules.set(peer, peerModule(peer));
  modules.set('gsap/gsap-core', peerModule('gsap'));
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [
      worklets(),
      {
        name: 'page-peers',
        enforce: 'pre',
        resolveId: (id) => (modules.has(id) ? `\0${id}` : null),
        load: (id) => modules.get(id.slice(1)),
      },
    ],
    build: {
      write: false,
      target: 'es2022',
      modulePreload: false,
      rolldownOptions: { input: 'entry', output: { format: 'iife' } },
    },
  });
  const [{ code, moduleIds }] = output;
  const notices = Object.keys(manifest.dependencies)
    .filter((name) => moduleIds.some((id) => id.includes(`/node_modules/${name}/`)))
    .map((name) => `Includes ${name}: ${licenceOf(`${root}node_modules/${name}`)}`);
  const own = `${manifest.name} ${manifest.version}: ${licenceOf(root)}`;
  return `/*! ${[own, ...notices].join('\n\n')} */\n${code}`;
}

/** The scripts that the script-tag example loads, by file name. */
export const EXAMPLE_SCRIPTS = {
  'Tone.js': () => readFileSync(`${root}node_modules/tone/build/Tone.js`, 'utf8'),
  'gsap.min.js': () => readFileSync(`${root}node_modules/gsap/dist/gsap.min.js`, 'utf8'),
  [GLOBAL_FILE]: buildGlobal,
};

/** A Vite plugin that puts those scripts beside the example, in the dev server and in the static build. */
export function exampleScripts() {
  const folder = 'examples/script-tag/lib/';
  return {
    name: 'example-scripts',
    configureServer(server) {
      for (const [name, read] of Object.entries(EXAMPLE_SCRIPTS)) {
        server.middlewares.use(`/${folder}${name}`, async (_request, response, next) => {
          try {
            const code = await read();
            response.setHeader('Content-Type', 'text/javascript; charset=utf-8').end(code);
          } catch (error) {
            next(error);
          }
        });
      }
    },
    async generateBundle() {
      for (const [name, read] of Object.entries(EXAMPLE_SCRIPTS)) {
        this.emitFile({ type: 'asset', fileName: folder + name, source: await read() });
      }
    },
  };
}
