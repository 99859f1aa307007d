// The build for pages with no bundler: one script that defines `TensionEngine` and takes its peers from the page, and
// beside it one script for each library that loads on demand.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build, normalizePath } from 'vite';
import { manifest, root } from './entries.mjs';
import { licencesOf, termsIn } from './licences.mjs';
import { worklets } from './worklets.mjs';

export const GLOBAL_FILE = 'tension-engine.global.js';

// three.js has no global build to pair with, and the overlay is for development.
const LAZY_ENTRIES = {
  audio: 'src/global/audio.ts',
  visual: 'src/visual/index.ts',
  pixi: 'src/visual/pixi/index.ts',
  phaser: 'src/visual/phaser/index.ts',
};

const STYLES = 'src/audio/styles/built-in';
const stylesOnDemand = readdirSync(root + STYLES).filter((name) => !name.includes('.') && name !== 'dungeon');

/** The large libraries and the styles that the source loads with `import()`, by the script that each becomes. */
const ON_DEMAND = {
  'tension-engine.midi.js': 'src/audio/midi/on-demand.ts',
  'tension-engine.songs.js': 'src/audio/songs/analyser.ts',
  'tension-engine.soundfont.js': 'src/audio/styles/sampled/soundfont/open.ts',
  'tension-engine.stretch.js': 'src/audio/stems/stretch/stretcher.ts',
  ...Object.fromEntries(
    stylesOnDemand.map((name) => [`tension-engine.${name}.js`, `${STYLES}/${name}/index.ts`]),
  ),
};

const from = (path) => JSON.stringify(root + path);

// `require` makes the bundler wrap an entry's modules in a function that runs on first use.
const ENTRY = `
import ${from('src/global/on-demand.ts')};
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

/** Turns the `import()` of each of those modules into the loading of its script. */
function loadsOnDemand() {
  const files = new Map(Object.entries(ON_DEMAND).map(([file, path]) => [resolve(root, path), file]));
  const loader = normalizePath(`${root}src/global/on-demand.ts`);
  return {
    name: 'on-demand',
    // The package says that no module has side effects, but the loader has to run at once.
    resolveId: {
      order: 'pre',
      handler: (id) => (normalizePath(id) === loader ? { id: loader, moduleSideEffects: true } : null),
    },
    transform(code, id) {
      const changed = code.replace(/\bimport\(["'](\.[^"']+)\.js["']\)/g, (call, path) => {
        const file = files.get(resolve(dirname(id), `${path}.ts`));
        return file ? `loadScript(${JSON.stringify(file)})` : call;
      });
      return changed === code ? null : `import { loadScript } from ${JSON.stringify(loader)};\n${changed}`;
    },
  };
}

/** Returns a script's text, headed by the licences of all that is in it. */
async function buildScript(entry) {
  const modules = new Map([['entry', entry]]);
  for (const peer of Object.keys(manifest.peerDependencies)) modules.set(peer, peerModule(peer));
  modules.set('gsap/gsap-core', peerModule('gsap'));
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [
      worklets(),
      loadsOnDemand(),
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
      chunkSizeWarningLimit: 1000,
      // Vite's helper for `import()` mentions `import.meta`, on a path that one script never takes.
      rolldownOptions: {
        input: 'entry',
        output: { format: 'iife' },
        transform: { define: { 'import.meta': '{}' } },
      },
    },
  });
  const [{ code, moduleIds }] = output;
  const notices = licencesOf(moduleIds).map(({ name, terms }) => `Includes ${name}: ${terms}`);
  const own = `${manifest.name} ${manifest.version}: ${termsIn(root)}`;
  return `/*! ${[own, ...notices].join('\n\n')} */\n${code}`;
}

/** Each script of the build, by file name: a function that returns its text. */
export const GLOBAL_SCRIPTS = {
  [GLOBAL_FILE]: () => buildScript(ENTRY),
  ...Object.fromEntries(
    Object.entries(ON_DEMAND).map(([file, path]) => [
      file,
      () =>
        buildScript(`import * as exported from ${from(path)}; document.currentScript.exported = exported;`),
    ]),
  ),
};

/** The script for engines that embed JavaScript, which needs nothing from its host. */
export const buildRuntime = () =>
  buildScript(
    `import * as runtime from ${from('src/global/runtime.ts')}; globalThis.TensionEngine = runtime;`,
  );

/** The scripts that the script-tag example loads, by file name. */
export const EXAMPLE_SCRIPTS = {
  'Tone.js': () => readFileSync(`${root}node_modules/tone/build/Tone.js`, 'utf8'),
  'gsap.min.js': () => readFileSync(`${root}node_modules/gsap/dist/gsap.min.js`, 'utf8'),
  [GLOBAL_FILE]: GLOBAL_SCRIPTS[GLOBAL_FILE],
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
