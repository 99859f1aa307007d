import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, it } from 'vitest';
import { root } from '../scripts/entries.mjs';

/** A folder imports only from the rows above its own. */
const ROWS = {
  demo: [
    ['base', 'scene', 'styles'],
    ['state'],
    ['ui'],
    ['plot', 'preview'],
    ['link'],
    ['tune', 'play', 'runs', 'examples'],
    ['shell'],
    ['main'],
  ],
  'src/audio': [
    ['theory', 'ramp', 'assets', 'worklet'],
    ['worker', 'tone', 'form', 'transport', 'mixer'],
    ['sampler', 'score'],
    ['styles', 'stems', 'playback', 'preparation'],
    ['composer', 'midi', 'songs'],
    ['section-kinds'],
    ['open-scores'],
    ['engine'],
    ['offline', 'tension-audio'],
    ['hosts'],
    ['index'],
  ],
  'src/visual': [
    ['grade', 'presets'],
    ['shader', 'drive'],
    ['lights'],
    ['safety'],
    ['look'],
    ['css', 'pixi', 'three', 'timelines'],
    ['phaser', 'postprocessing'],
    ['index'],
  ],
};

it.each(Object.entries(ROWS))('no import runs back up between the folders of %s', (name, rows) => {
  const top = join(root, name);
  const folderOf = (path) => path.split(sep)[0].replace(/\.[jt]sx?$/, '');
  const rowOf = (folder) => rows.findIndex((row) => row.includes(folder));
  const files = readdirSync(top, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.tsx?$/.test(file),
  );
  const upward = files.flatMap((file) =>
    [...readFileSync(join(top, file), 'utf8').matchAll(/(?:from |import\(?\s?)'(\.[^']*)'/g)].flatMap(
      ([, path]) => {
        const [from, to] = [file, relative(top, join(top, dirname(file), path))].map(folderOf);
        return from === to || to === '..' || rowOf(to) < rowOf(from) ? [] : `${file} imports ${path}`;
      },
    ),
  );
  const unplaced = files.filter((file) => !file.endsWith('.d.ts') && rowOf(folderOf(file)) < 0);
  expect([files.length > 50, upward, unplaced]).toEqual([true, [], []]);
});
