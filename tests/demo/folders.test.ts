import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, it } from 'vitest';
import { root } from '../../scripts/entries.mjs';

/** A folder imports only from the rows above its own. */
const ROWS = [
  ['base', 'scene', 'styles'],
  ['state'],
  ['ui'],
  ['plot', 'preview'],
  ['link'],
  ['tune', 'play', 'runs', 'examples'],
  ['shell'],
  ['main.tsx'],
];

it('no import runs back up between the folders of the demo', () => {
  const demo = join(root, 'demo');
  const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));
  const files = readdirSync(demo, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.tsx?$/.test(file),
  );
  const upward = files.flatMap((file) =>
    [...readFileSync(join(demo, file), 'utf8').matchAll(/(?:from |import\(?\s?)'(\.[^']*)'/g)].flatMap(
      ([, path]) => {
        const [from, to] = [file, relative(demo, join(demo, dirname(file), path))].map(
          (each) => each.split(sep)[0],
        );
        return from === to || to === '..' || rowOf(to) < rowOf(from) ? [] : `${file} imports ${path}`;
      },
    ),
  );
  expect([files.length > 100, upward]).toEqual([true, []]);
});
