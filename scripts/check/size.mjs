// What each entry adds to a game's download, minified and gzipped without its peers, against its budget.
// Run after the build.
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { manifest, root } from '../entries.mjs';

const peers = Object.keys(manifest.peerDependencies);
const isPeer = (id) => peers.some((peer) => id === peer || id.startsWith(`${peer}/`));
const from = (names, folder) => `export ${names} from ${JSON.stringify(`${root}dist/${folder}/index.js`)};`;

async function bytesOf(source, external = isPeer) {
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
      rolldownOptions: { input: 'entry', preserveEntrySignatures: 'strict', external },
    },
  });
  // Where core is left out, so are the lines that import it: a game's bundler resolves them away.
  const shipped = output.map(({ code }) => code.replace(/import\{[^}]*\}from"[^"]*\/core\/[^"]*";/g, ''));
  return shipped.reduce((bytes, code) => bytes + gzipSync(code, { level: 9 }).length, 0);
}

const bus = from('{ TensionBus }', 'core');
const busBytes = await bytesOf(bus);
const beyondBus = async (folder, names = '*') => (await bytesOf(bus + from(names, folder))) - busBytes;
const isNotAudio = (id) => isPeer(id) || id in manifest.dependencies || id.includes('/core/');

const BUDGETS = [
  ['the bus alone', 10, busBytes],
  ['all of core', 55, await bytesOf(from('*', 'core'))],
  ["audio's own code", 25, await bytesOf(from('*', 'audio'), isNotAudio)],
  ['TensionAudio, beyond the bus', 25, await beyondBus('audio', '{ TensionAudio }')],
  ['all of audio with the replay that it renders, beyond the bus', 35, await beyondBus('audio')],
  ['visual, beyond the bus', 10, await beyondBus('visual')],
  ['pixi, beyond the bus', 12, await beyondBus('visual/pixi')],
  ['phaser, beyond the bus', 11, await beyondBus('visual/phaser')],
  ['three, beyond the bus', 9, await beyondBus('visual/three')],
  ['live, beyond the bus', 5, await beyondBus('live')],
  ['debug, beyond the bus', 13, await beyondBus('debug')],
];
for (const [name, budget, bytes] of BUDGETS) {
  const over = bytes > budget * 1000;
  if (over) process.exitCode = 1;
  console.log(`${name}: ${(bytes / 1000).toFixed(2)} KB of ${budget}${over ? '  OVER BUDGET' : ''}`);
}
