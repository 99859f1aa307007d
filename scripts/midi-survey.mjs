// Arranges and renders MIDI files, and prints how evenly they come out: node scripts/midi-survey.mjs FOLDER...
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBench } from '../bench/live/harness.mjs';
import { median } from './median.mjs';

const PAGE = 'bench/live/midi-survey.ts';

const paths = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .filter((path) => /\.(midi?|rmi)$/i.test(path));
if (paths.length === 0) throw new Error('Name one or more folders that hold MIDI files.');

const bench = await openBench([PAGE]);
const results = [];
try {
  const page = await bench.open(PAGE);
  for (const path of paths) {
    results.push(await page.call('survey', `data:audio/midi;base64,${readFileSync(path, 'base64')}`));
    const { lufs, bareBars } = results.at(-1);
    console.log(path, lufs.map((value) => value.toFixed(1)).join(' '), `LUFS, ${bareBars} bare bars`);
  }
} finally {
  await bench.close();
}

const rows = results[0].lufs.map((_, i) => {
  const values = results.map(({ lufs }) => lufs[i]);
  const middle = median(values);
  const within = (units) => values.filter((value) => Math.abs(value - middle) <= units).length;
  return {
    level: i + 1,
    'median LUFS': +middle.toFixed(1),
    'within 1 LU': within(1),
    'within 2 LU': within(2),
  };
});
console.table(rows);
console.log(
  `${results.length} files, at most ${Math.max(...results.map(({ bareBars }) => bareBars))} bare bars in a row`,
);
