import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { root } from '../entries.mjs';
import { compiles } from './compile.mjs';

// What a sample may take for granted: the things that any game has.
const GIVEN = `declare const bus: import('tension-engine').TensionBus;
declare const audio: import('tension-engine/audio').TensionAudio;
declare const app: import('pixi.js').Application;
declare const game: { threat: number };`;

/** Compiles the TypeScript samples of a manual against the built package, and returns how many there are. */
export function compileSamples(name, pages, read) {
  const folder = `${root}.scratch/${name}`;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  let samples = 0;
  /** One program for most samples, and one for each that declares a game's types, which would hold for all. */
  const programs = [[]];
  for (const page of pages) {
    const text = read(page);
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
  }
  writeFileSync(`${folder}/given.d.ts`, GIVEN);
  writeFileSync(`${folder}/profile.json`, '{ "bpm": [[0, 70], [1, 150]] }');
  const failed = programs.filter((files) => !compiles([...files, `${folder}/given.d.ts`]));
  if (failed.length > 0) throw new Error(`Not all of the ${name} compile.`);
  return samples;
}
