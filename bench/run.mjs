// Runs every benchmark, or those named: `npm run bench -- bus audio`.
// `x.node.mjs` runs here against the built package, `x.browser.ts` in Chromium. Each default-exports a function
// that returns rows of { name, value, unit, atMost?, atLeast? }.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { AUTOPLAY } from '../scripts/browser.mjs';
import { root } from '../scripts/entries.mjs';
import { serveWithBrowser } from '../scripts/serve.mjs';

async function runInBrowser(file) {
  const site = await serveWithBrowser({
    root: `${root}bench`,
    cacheDir: `${root}node_modules/.vite-bench`,
    optimizeDeps: { entries: ['*.browser.ts'] },
    args: [...AUTOPLAY, '--js-flags=--expose-gc', '--enable-precise-memory-info'],
  });
  try {
    const page = await site.browser.newPage();
    page.on('pageerror', (error) => console.error(error));
    await page.goto(site.url);
    return await page.evaluate(async (path) => (await import(path)).default(), `/${file}`);
  } finally {
    await site.close();
  }
}

function print({ name, value, unit, atMost, atLeast }) {
  const target = atMost === undefined ? atLeast && `at least ${atLeast}` : `at most ${atMost}`;
  const met = !(value > atMost) && !(value < atLeast) && Number.isFinite(value);
  if (!met) process.exitCode = 1;
  const verdict = target ? `  (${target}: ${met ? 'met' : 'MISSED'})` : '';
  console.log(`  ${name}: ${Number(value.toPrecision(3))} ${unit}${verdict}`);
}

const wanted = process.argv.slice(2);
console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`);
for (const file of readdirSync(`${root}bench`).sort()) {
  const [, name, place] = /^(.+)\.(node|browser)\.\w+$/.exec(file) ?? [];
  if (!name || (wanted.length > 0 && !wanted.includes(name))) continue;
  console.log(`\n${name}`);
  const rows = place === 'node' ? await (await import(`./${file}`)).default() : await runInBrowser(file);
  rows.forEach(print);
}
