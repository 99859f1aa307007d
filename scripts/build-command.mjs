// Builds the `tension-engine` command with its server's libraries inside it, so that no game has to install them.
import { build } from 'vite';
import { manifest, root } from './entries.mjs';
import { licenceList } from './licences.mjs';

export async function buildCommand(outDir = `${root}dist/cli`) {
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [licenceList()],
    ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
    // write-file-atomic puts it into its temporary names.
    define: { __filename: 'import.meta.url' },
    build: {
      ssr: `${root}src/cli/main.ts`,
      outDir,
      target: 'node20',
      rolldownOptions: {
        // ws uses these native add-ons if it finds them.
        external: ['bufferutil', 'utf-8-validate'],
        output: { chunkFileNames: '[name].js' },
      },
    },
  });
}
