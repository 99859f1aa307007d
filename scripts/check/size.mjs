// What each entry adds to a game's download, minified and gzipped without its peers, against its budget.
// What loads on demand is not counted. Run after the build.
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { manifest, root } from '../entries.mjs';

const peers = Object.keys(manifest.peerDependencies);
const isPeer = (id) => peers.some((peer) => id === peer || id.startsWith(`${peer}/`));
const from = (names, folder) => `export ${names} from ${JSON.stringify(`${root}dist/${folder}/index.js`)};`;

async function bytesOf(source) {
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? id : null),
    load: (id) => (id === 'entry' ? source : null),
  };
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [entry],
    build: {
      write: false,
      target: 'es2022',
      modulePreload: false,
      rolldownOptions: { input: 'entry', preserveEntrySignatures: 'strict', external: isPeer },
    },
  });
  const loaded = new Set(output.filter(({ isEntry }) => isEntry));
  for (const { imports } of loaded)
    for (const chunk of output) if (imports.includes(chunk.fileName)) loaded.add(chunk);
  return [...loaded].reduce((bytes, { code }) => bytes + gzipSync(code, { level: 9 }).length, 0);
}

const bus = from('{ TensionBus }', 'core');
const busBytes = await bytesOf(bus);
const beyondBus = async (folder, name) => [
  name,
  (await bytesOf(bus + from(`{ ${name} }`, folder))) - busBytes,
];

const BUDGETS = [
  [19, 'TensionBus', busBytes],
  [72, ...(await beyondBus('audio', 'TensionAudio'))],
  [20, ...(await beyondBus('visual/pixi', 'attachPixi'))],
  [20, ...(await beyondBus('visual/phaser', 'attachPhaser'))],
  [16, ...(await beyondBus('visual/three', 'attachThree'))],
  [16, ...(await beyondBus('visual/postprocessing', 'TensionEffect'))],
  [16, ...(await beyondBus('visual', 'attachCss'))],
  [6, ...(await beyondBus('live', 'connectWorkbench'))],
  [16, ...(await beyondBus('debug', 'attachDebug'))],
];
console.log('The bus, and what each of the others adds to it:');
for (const [budget, name, bytes] of BUDGETS) {
  const over = bytes > budget * 1000;
  if (over) process.exitCode = 1;
  console.log(`${name}: ${(bytes / 1000).toFixed(2)} KB of ${budget}${over ? '  OVER BUDGET' : ''}`);
}
