import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { parsePlan } from 'tension-engine';
import { build } from 'vite';
import { beforeAll, describe, expect, it } from 'vitest';
import { root } from '../../scripts/entries.mjs';
import { command, playtest, useScratch } from './support.js';

const file = useScratch();
const SHEET = 'type,length,level\ntension,30,3\n';
const WRITERS = {
  report: ['report', file('run.gz', playtest('quit'))],
  ...Object.fromEntries(
    ['table', 'json', 'csv', 'svg'].map((format) => [format, ['plan', '--format', format]]),
  ),
};
const OTHERS = {
  'a recording': playtest('death'),
  'a beat sheet': SHEET,
  'a broken plan': 'type,level\nBOSS,99',
  'a profile': '{"version":1}',
  'a page': '<!doctype html><title>My game</title>',
  'a drawing': '<svg xmlns="http://www.w3.org/2000/svg">\n<title>Map</title></svg>',
};

describe.each(Object.entries(WRITERS))('--out of %s', (name, args) => {
  it.each(Object.entries(OTHERS))('replaces %s only by force', async (_kind, contents) => {
    const out = file(name, contents);
    expect(await command(...args, '--out', out)).toMatchObject({
      code: 2,
      err: expect.stringMatching(/would be lost.*--force/),
    });
    expect(readFileSync(out)).toEqual(Buffer.from(contents));
    expect((await command(...args, '--force', '--out', out)).code).not.toBe(2);
    expect(readFileSync(out)).not.toEqual(Buffer.from(contents));
  });

  it('replaces an empty file, and then its own', async () => {
    const out = file(name, '');
    for (let time = 0; time < 2; time++) expect((await command(...args, '--out', out)).code).not.toBe(2);
    expect(statSync(out).size).toBeGreaterThan(300);
  });
});

it('keeps a plan that was edited by hand', async () => {
  const out = file('edited.csv');
  await command('plan', '--out', out);
  const edited = readFileSync(out, 'utf8').replace('EVENT', 'SHOP');
  writeFileSync(out, edited);
  expect(await command('plan', '--out', out)).toMatchObject({
    code: 2,
    err: expect.stringContaining('--force'),
  });
  expect(readFileSync(out, 'utf8')).toBe(edited);
});

it('keeps the first recording of `report --out *.json.gz`, and an input even by force', async () => {
  const bytes = playtest('death');
  const [first, second] = [file('1.json.gz', bytes), file('2.json.gz', bytes)];
  expect((await command('report', '--out', first, second)).code).toBe(2);
  expect((await command('report', first, '--out', first, '--force')).code).toBe(2);
  expect(readFileSync(first).equals(bytes)).toBe(true);
});

describe.skipIf(process.platform === 'win32')('as a process', () => {
  const main = file('main.mjs');
  const shell = (line) =>
    spawnSync('sh', ['-c', line, process.execPath, main], { cwd: file(''), encoding: 'utf8' });

  beforeAll(async () => {
    const rolldownOptions = { output: { entryFileNames: 'main.mjs', codeSplitting: false } };
    symlinkSync(`${root}node_modules`, file('node_modules'));
    await build({
      root,
      configFile: false,
      logLevel: 'error',
      build: { ssr: 'src/cli/main.ts', outDir: file(''), emptyOutDir: false, rolldownOptions },
    });
  });

  it('writes through a link, and keeps the permissions', async () => {
    chmodSync(file('real.csv', ''), 0o640);
    symlinkSync(file('real.csv'), file('link.csv'));
    await command('plan', '--out', file('link.csv'));
    expect(lstatSync(file('link.csv')).isSymbolicLink()).toBe(true);
    expect(statSync(file('real.csv')).mode & 0o777).toBe(0o640);
    expect(parsePlan(readFileSync(file('real.csv')))).toHaveLength(26);
  });

  it('leaves the old plan, and no other file, when the new one does not fit', async () => {
    await command('plan', '--rooms', '9', '--out', file('kept.csv'));
    const before = readdirSync(file(''));
    const { status, stderr } = shell('ulimit -f 1; "$0" "$1" plan --rooms 500 --force --out kept.csv');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^tension-engine: kept.csv: .*larger.*\n$/)]);
    expect(parsePlan(readFileSync(file('kept.csv')))).toHaveLength(9);
    expect(readdirSync(file(''))).toEqual(before);
  });

  it('fails when only a part of its output fits in a file', () => {
    const { status, stderr } = shell('ulimit -f 1; "$0" "$1" plan --json > part.json');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^tension-engine: standard output: .*\n$/)]);
  });

  it.skipIf(!existsSync('/dev/full')).each(['> /dev/full', '--out /dev/full'])(
    'says that the disk is full: %s',
    (where) => {
      const { status, stderr } = shell(`"$0" "$1" plan ${where}`);
      expect([status, stderr]).toEqual([2, expect.stringMatching(/^tension-engine: .*the disk is full\n$/)]);
    },
  );

  it('says that the pipe was closed', async () => {
    const child = spawn(process.execPath, [main, 'plan']);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([status, stderr.join('')]).toEqual([
      2,
      expect.stringMatching(/^tension-engine: .*closed the pipe\n$/),
    ]);
  });
});
