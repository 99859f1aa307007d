import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';
import { exampleScripts } from './scripts/build-global.mjs';
import { alias, root } from './scripts/entries.mjs';
import { licenceList } from './scripts/licences.mjs';
import { worklets } from './scripts/worklets.mjs';

const pages = readdirSync(`${root}demo`, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.html') && !file.startsWith('public'))
  .map((file) => `${root}demo/${file}`);

// The demo. The library is built by scripts/build.mjs.
export default defineConfig({
  root: `${root}demo`,
  base: './',
  cacheDir: process.env.VITE_CACHE_DIR ?? `${root}node_modules/.vite`,
  resolve: { alias },
  plugins: [worklets(), exampleScripts(), licenceList()],
  build: {
    outDir: `${root}dist-demo`,
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages },
  },
});
