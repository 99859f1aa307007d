// Builds the workbench that `tension-engine tune` serves: the demo's first page, without the example pages.
import { build } from 'vite';
import { alias, root } from './entries.mjs';
import { licenceList } from './licences.mjs';
import { worklets } from './worklets.mjs';

export async function buildWorkbench(outDir = `${root}dist/workbench`) {
  await build({
    root: `${root}demo`,
    base: './',
    // The page connects to the command only in this mode.
    mode: 'tune',
    configFile: false,
    logLevel: 'warn',
    resolve: { alias },
    plugins: [worklets(), licenceList()],
    build: {
      outDir,
      emptyOutDir: true,
      chunkSizeWarningLimit: 2000,
      // It holds other people's libraries, whose terms ask that their notices go with them.
      rolldownOptions: { output: { comments: { legal: true } } },
    },
  });
}
