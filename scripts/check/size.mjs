// What each entry adds to a game's download, minified and gzipped, against its budget. Run after the build.
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { manifest, root } from '../entries.mjs';

const ALL = '*';
// [name, file, exports, budget in KB, whether the bus that a game has anyway is left out]
const BUNDLES = [
  ['the bus alone', 'core', '{ TensionBus }', 10, false],
  ['all of core', 'core', ALL, 50, false],
  ['audio', 'audio', ALL, 25, true],
  ['visual', 'visual', ALL, 9, true],
  ['pixi', 'visual/pixi', ALL, 12, true],
  ['phaser', 'visual/phaser', ALL, 9, true],
  ['three', 'visual/three', ALL, 9, true],
  ['debug', 'debug', ALL, 16, true],
];
const peers = Object.keys(manifest.peerDependencies);

async function bundle(source) {
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? id : null),
        load: (id) => (id === 'entry' ? source : null),
      },
    ],
    build: {
      write: false,
      target: 'es2022',
      modulePreload: false,
      rolldownOptions: {
        input: 'entry',
        preserveEntrySignatures: 'strict',
        external: (id) => peers.some((peer) => id === peer || id.startsWith(`${peer}/`)),
      },
    },
  });
  return output.reduce(
    (bytes, chunk) => bytes + gzipSync(chunk.code ?? chunk.source, { level: 9 }).length,
    0,
  );
}

const from = (names, folder) => `export ${names} from ${JSON.stringify(`${root}dist/${folder}/index.js`)};`;
const bus = from('{ TensionBus }', 'core');
const busBytes = await bundle(bus);
const wanted = process.argv.slice(2);
for (const [name, folder, names, budget, beyondBus] of BUNDLES) {
  if (wanted.length > 0 && !wanted.includes(folder)) continue;
  const bytes = beyondBus
    ? (await bundle(bus + from(names, folder))) - busBytes
    : await bundle(from(names, folder));
  const over = bytes > budget * 1000;
  if (over) process.exitCode = 1;
  console.log(
    `${name}: ${(bytes / 1000).toFixed(2)} KB of ${budget}${beyondBus ? ', beyond the bus' : ''}${over ? '  OVER BUDGET' : ''}`,
  );
}
