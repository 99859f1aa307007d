// Compiles every TypeScript sample in the manual against the built package, and follows every link between its pages.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { root } from '../entries.mjs';
import { compiles } from './compile.mjs';

const folder = `${root}.scratch/samples`;
const pages = [
  'README.md',
  ...readdirSync(`${root}docs`)
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

// What a sample may take for granted: the things that any game has.
const GIVEN = `declare const bus: import('tension-engine').TensionBus;
declare const app: import('pixi.js').Application;
declare const game: { threat: number };`;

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

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
let samples = 0;
/** One program for most samples, and one for each that declares a game's types, which would hold for all. */
const programs = [[]];
for (const page of pages) {
  const text = readFileSync(root + page, 'utf8');
  for (const { 1: language, 2: code, index } of text.matchAll(/^ *```(\w*)\n([\s\S]*?)^ *```/gm)) {
    const line = text.slice(0, index).split('\n').length;
    if (language === 'json') JSON.parse(code);
    // The tutorial's samples are one program, which tutorial.mjs compiles and runs.
    if (page === 'docs/tutorial.md') continue;
    if (!/^(ts|js|typescript|javascript)$/.test(language)) continue;
    // Padded, so that the compiler's line numbers are the page's.
    const file = `${folder}/${basename(page)}.${++samples}.ts`;
    writeFileSync(file, `${'\n'.repeat(line)}${code}export {};\n`);
    if (code.includes('declare module')) programs.push([file]);
    else programs[0].push(file);
  }
  for (const [, path, anchor] of text.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)) {
    const target = path ? join(root, dirname(page), path) : root + page;
    if (!existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)))
      fail(`${page}: dead link to ${path}${anchor ? `#${anchor}` : ''}`);
  }
}

writeFileSync(`${folder}/given.d.ts`, GIVEN);
writeFileSync(`${folder}/profile.json`, '{ "bpm": [[0, 70], [1, 150]] }');
for (const files of programs)
  if (!compiles([...files, `${folder}/given.d.ts`])) fail('A sample does not compile.');
if (!process.exitCode)
  console.log(`${samples} samples compile, and the links of ${pages.length} pages hold.`);
