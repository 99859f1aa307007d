import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'vite';

const SUFFIX = '?worklet';
const STRETCH = 'signalsmith-stretch/wasm';
/** The package has no licence file of its own. Its terms are those in ours. */
const STRETCH_NOTICE = `/*! Includes Signalsmith Stretch. MIT License. Copyright (c) Geraint Luff / Signalsmith Audio Ltd.
${readFileSync(new URL('../LICENSE', import.meta.url), 'utf8').replace(/^.*?(?=Permission is)/s, '')}*/\n`;

/** Gives the Emscripten module at the top of signalsmith-stretch's one file, which the package does not export. */
function stretchModule() {
  return {
    name: 'stretch-module',
    enforce: 'pre',
    resolveId: (id) => (id === STRETCH ? `\0${id}` : null),
    load(id) {
      if (id !== `\0${STRETCH}`) return null;
      const text = readFileSync(createRequire(import.meta.url).resolve('signalsmith-stretch'), 'utf8');
      const end = text.indexOf("if (typeof exports === 'object'");
      if (end < 0)
        throw new Error('signalsmith-stretch has changed its layout. Update scripts/worklets.mjs.');
      return `${text.slice(0, end)}export default SignalsmithStretch;`;
    },
  };
}

/**
 * A Vite plugin. `import source from './x.worklet.js?worklet'` gives that module, bundled with its imports, as text.
 * The npm build ships the text, so a game's bundler needs no set-up and the game has no extra file to serve.
 */
export function worklets() {
  return {
    name: 'worklets',
    enforce: 'pre',
    async resolveId(id, importer) {
      if (!id.endsWith(SUFFIX)) return null;
      const file = await this.resolve(id.slice(0, -SUFFIX.length), importer);
      return file && file.id + SUFFIX;
    },
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const { output } = await build({
        configFile: false,
        logLevel: 'warn',
        publicDir: false,
        plugins: [stretchModule()],
        build: {
          write: false,
          target: 'es2022',
          modulePreload: false,
          // Constants stay constants, which lets the compiler build their values into the inner loops.
          rolldownOptions: {
            input: id.slice(0, -SUFFIX.length),
            output: { format: 'iife', topLevelVar: false },
          },
        },
      });
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds) if (!file.startsWith('\0')) this.addWatchFile(file);
      const notice = moduleIds.includes(`\0${STRETCH}`) ? STRETCH_NOTICE : '';
      return `export default ${JSON.stringify(notice + code)};`;
    },
  };
}
