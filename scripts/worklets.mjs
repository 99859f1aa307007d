import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { assemblyScript } from './assemblyscript.mjs';
import { bundledInside, licencesOf } from './licences.mjs';

const SUFFIX = /\?(worklet|jobs)$/;
const SERVE = fileURLToPath(new URL('../src/audio/worker/serve.ts', import.meta.url));
const WORKER = '\0worker';
const STRETCH = 'signalsmith-stretch/wasm';
const STRETCH_FILE = createRequire(import.meta.url).resolve('signalsmith-stretch');

/** Gives the Emscripten module at the top of signalsmith-stretch's one file, which the package does not export. */
function stretchModule() {
  return {
    name: 'stretch-module',
    enforce: 'pre',
    resolveId: (id) => (id === STRETCH ? `\0${id}` : null),
    load(id) {
      if (id !== `\0${STRETCH}`) return null;
      const text = readFileSync(STRETCH_FILE, 'utf8');
      const end = text.indexOf("if (typeof exports === 'object'");
      if (end < 0)
        throw new Error('signalsmith-stretch has changed its layout. Update scripts/worklets.mjs.');
      return `${text.slice(0, end)}export default SignalsmithStretch;`;
    },
  };
}

/** Gives the entry of a worker that serves the jobs in a file. */
function workerEntry(file) {
  const entry = `import * as jobs from ${JSON.stringify(file)};
import { serve } from ${JSON.stringify(SERVE)};
serve(jobs);`;
  return {
    name: 'worker-entry',
    resolveId: (id) => (id === WORKER ? id : null),
    load: (id) => (id === WORKER ? entry : null),
  };
}

/**
 * A Vite plugin. `import source from './x.worklet.js?worklet'` gives that module, bundled with its imports, as text.
 * With `./x.jobs.js?jobs`, the text is that of a worker which serves the module's jobs.
 * The npm build ships the text, so a game's bundler needs no set-up and the game has no extra file to serve.
 */
function bundledAsText() {
  return {
    name: 'worklets',
    enforce: 'pre',
    async resolveId(id, importer) {
      const [suffix] = SUFFIX.exec(id) ?? [];
      if (!suffix) return null;
      const file = await this.resolve(id.replace(SUFFIX, ''), importer);
      return file && file.id + suffix;
    },
    async load(id) {
      if (!SUFFIX.test(id)) return null;
      const source = id.replace(SUFFIX, '');
      const { output } = await build({
        configFile: false,
        logLevel: 'warn',
        publicDir: false,
        plugins: [stretchModule(), workerEntry(source)],
        build: {
          write: false,
          target: 'es2022',
          modulePreload: false,
          // Constants stay constants, which lets the compiler build their values into the inner loops.
          rolldownOptions: {
            input: id.endsWith('?jobs') ? WORKER : source,
            transform: { define: { 'import.meta': '{}' } },
            output: { format: 'iife', topLevelVar: false },
          },
        },
      });
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds) if (!file.startsWith('\0')) this.addWatchFile(file);
      const files = moduleIds.map((file) => (file === `\0${STRETCH}` ? STRETCH_FILE : file));
      bundledInside.set(id, files);
      // A game's bundler cannot see which packages are inside a text, so the text says so itself.
      const notices = licencesOf(files).map(({ name, terms }) => `/*! Includes ${name}. ${terms} */\n`);
      return `export default ${JSON.stringify(notices.join('') + code)};`;
    },
  };
}

/** The Vite plugins that build what runs on other threads. Every build of the source needs them. */
export function worklets() {
  return [bundledAsText(), assemblyScript()];
}
