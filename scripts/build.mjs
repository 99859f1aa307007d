// Builds the npm entries, one output file per source file so that a game's bundler drops what it does not use.
import { execSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import { buildCommand } from './build-command.mjs';
import { buildWorkbench } from './build-workbench.mjs';
import { buildRuntime, GLOBAL_SCRIPTS } from './build-global.mjs';
import { entries, root } from './entries.mjs';
import { licenceList } from './licences.mjs';
import { worklets } from './worklets.mjs';

// spessasynth_core asks for stb-vorbis at `latest`, which has no place in a game's install. So both are bundled.
const BUNDLED = ['spessasynth_core', 'stb-vorbis'];

await build({
  root,
  configFile: false,
  logLevel: 'warn',
  plugins: [worklets(), licenceList()],
  build: {
    target: 'es2022',
    minify: false,
    lib: { entry: Object.values(entries).filter(existsSync), formats: ['es'] },
    rolldownOptions: {
      external: (id) => /^[\w@][^:]*$|^node:/.test(id) && !BUNDLED.includes(id),
      // An inlined constant leaves a bare import behind, of which esbuild warns in every game's build.
      optimization: { inlineConst: false },
      output: {
        preserveModules: true,
        preserveModulesRoot: 'src',
        // npm packs no folder named node_modules.
        entryFileNames: ({ name }) => `${name.replace(/.*node_modules\//, 'bundled/')}.js`,
      },
    },
  },
});
if (!process.argv.includes('--no-types')) {
  for (const [file, read] of Object.entries(GLOBAL_SCRIPTS))
    writeFileSync(`${root}dist/${file}`, await read());
  await buildCommand();
  await buildWorkbench();
  writeFileSync(`${root}dist/tension-engine.runtime.js`, await buildRuntime());
  execSync('npx tsc -p tsconfig.build.json', { cwd: root, stdio: 'inherit' });
}
