// Compiles every TypeScript sample in the manual against the built package, and follows every link between its pages.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../entries.mjs';
import { compileSamples } from './samples.mjs';

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(`${root}docs`)
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

function anchorsOf(file) {
  const headings = readFileSync(file, 'utf8').matchAll(/^#+ (.+)$/gm);
  return [...headings].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w\- ]/g, '')
      .replaceAll(' ', '-'),
  );
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

const read = (page) => readFileSync(root + page, 'utf8');
for (const page of pages) {
  const text = read(page);
  for (const [, path, anchor] of text.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = path ? join(root, dirname(page), path) : root + page;
    if (!existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)))
      fail(`${page}: dead link to ${path}${anchor ? `#${anchor}` : ''}`);
  }
}

const samples = compileSamples('samples', pages, read);
if (!process.exitCode)
  console.log(`${samples} samples compile, and the links of ${pages.length} pages hold.`);
