import { readFileSync } from 'node:fs';
import { parsePlan, planRun } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { command, playtest, useScratch } from './support.js';

const file = useScratch();
const DULL_SHEET = 'type,action,length\ntension,fight,60\ntension,fight more,60\n';

describe('the command', () => {
  it.each(['plan', 'lint', 'simulate', 'report', 'tune'])('has help for %s', async (name) => {
    expect((await command('--help')).out).toContain(`  ${name} `);
    expect(await command(name, '--help')).toMatchObject({
      code: 0,
      err: '',
      out: expect.stringMatching(/--json[^]*Exit codes/),
    });
  });

  it('knows its version', async () => {
    expect((await command('--version')).out).toMatch(/^\d+\.\d+\.\d+\n$/);
  });

  it.each([
    [['dance'], 'expected one of plan, lint, simulate, report, tune, received "dance"'],
    [['constructor'], 'expected one of plan'],
    [['plan', '--room', '9'], 'received "--room"'],
    [['plan', '--rooms'], '--rooms needs a value'],
    [['plan', '--seed', '--json'], '--seed needs a value'],
    [['plan', '--rooms', 'many'], '--rooms: expected a number, received "many"'],
    [['plan', '--rooms', '-3'], '--rooms: expected a whole number'],
    [['plan', '--rooms', '10', '--bosses', '4,12'], /--bosses\[1\].*received 12/],
    [['plan', '--bosses', '4', '--bosses', '9'], 'given twice'],
    [['plan', '--curve', 'zigzag'], 'linear, ascending'],
    [['plan', '--json', '--format', 'csv'], 'disagree'],
    [['plan', '--force=yes'], '--force: expected no value'],
    [['lint', file('x'), '--encoding', 'klingon'], '--encoding: expected a name such as'],
    [['tune', '--port', '70000'], '--port: expected a whole number from 0 to 65535'],
    [['tune', 'a.json', 'b.json'], 'expected one profile file'],
    [['tune', '--host', '--token', 'short'], '--token: expected 16 or more'],
    [['tune', '--token', 'abcdefghijklmnop'], 'only for --host'],
    [['plan', '20'], 'only options'],
    [['plan', '--out', file('nowhere/plan.csv')], 'plan.csv: no such file or folder'],
    [['lint'], 'lint needs a file'],
    [['lint', file('missing.csv')], 'missing.csv: no such file'],
    [['lint', file('')], 'this is a folder'],
    [
      ['lint', file('bad.csv', 'type,action,length\ntension,fight,60\nrelief,rest,\u001b[2Jsoon\n')],
      /bad\.csv: .*(row 3|C3)/i,
    ],
    [['lint', file('dull.csv', DULL_SHEET), '--ignore', 'dull'], '--ignore: expected one of flat'],
    [
      ['lint', file('dull.csv'), '--profile', file('profile.json', '{"bpm": 3}')],
      'profile.json: profile.bpm',
    ],
    [['simulate', '--runs', '0'], '--runs: expected'],
    [['simulate', '--players', 'expert'], 'weak, average, strong'],
    [['simulate', '--plan', file('dull.csv'), '--rooms', '9'], 'Give only one'],
    [['report', file('dull.csv')], 'dull.csv: this is a beat sheet'],
    [['report', file('cut.gz', playtest('quit').slice(0, 300))], /cut\.gz: .*damaged or cut short/],
  ])('answers bad input with one line and exit code 2: %#', async (args, message) => {
    const { code, out, err } = await command(...args);
    expect({ code, out }).toEqual({ code: 2, out: '' });
    expect(err).toMatch(/^tension-engine: \P{Cc}+\n$/u);
    expect(err).toMatch(message);
  });
});

describe('plan', () => {
  const flags = ['--rooms', '16', '--curve', 'Wave', '--seed', '7'];
  const wanted = planRun({ rooms: 16, curve: 'wave', seed: 7 });

  it("prints the library's plan as a table with a curve", async () => {
    const { code, out } = await command('plan', ...flags);
    const rows = out.trimEnd().split('\n').slice(1);
    expect(code).toBe(0);
    expect(rows.map((row) => [row.split(/ +/)[1], row.split('█').length - 1])).toEqual(
      wanted.map(({ type, value }) => [type, Math.round(value * 30)]),
    );
  });

  it('exports JSON and CSV that read back, and an SVG with a bar for each room', async () => {
    expect(parsePlan((await command('plan', ...flags, '--json')).out)).toEqual(wanted);
    await command('plan', ...flags, '--out', file('plan.CSV'));
    expect(readFileSync(file('plan.CSV'), 'utf8')).toMatch(/^index,type,level,value/);
    expect(parsePlan(readFileSync(file('plan.CSV')))).toEqual(wanted);
    expect((await command('plan', ...flags, '--format', 'svg')).out.match(/<title>Room \d+/g)).toHaveLength(
      16,
    );
  });

  it('still prints a plan that has findings, and lists them apart from it', async () => {
    const { code, out, err } = await command('plan', '--rooms', '12', '--bosses', 'none', '--json');
    expect([code, parsePlan(out).length]).toEqual([1, 12]);
    expect(err).toContain('missing-peak');
  });
});

describe('lint', () => {
  it('tells the three kinds of file apart, and exits 1 only on findings', async () => {
    const plan = file('clean.json', (await command('plan', '--json')).out);
    expect(await command('lint', plan)).toMatchObject({
      code: 0,
      out: expect.stringContaining('(plan): clean'),
    });
    const { code, out } = await command(
      'lint',
      plan,
      file('dull.csv', DULL_SHEET),
      file('run.gz', playtest('quit')),
      '--json',
    );
    const { files } = JSON.parse(out);
    expect([code, ...files.map(({ kind }) => kind)]).toEqual([1, 'plan', 'beat-sheet', 'recording']);
    expect(files[1].findings.map(({ rule }) => rule)).toContain('repeated-beat');
    expect((await command('lint', file('dull.csv'), '--ignore', 'repeated-beat')).out).not.toContain(
      'repeated-beat',
    );
  });

  it.each(['utf8', 'utf16le'])('takes a profile saved as %s with a byte-order mark', async (encoding) => {
    const profile = file('calm.json', Buffer.from('\uFEFF{"rooms": {"ELITE": {"ceiling": 0}}}', encoding));
    const recording = file('run.gz', playtest('quit'));
    const topPeak = async (...args) =>
      JSON.parse((await command('report', recording, '--json', ...args)).out).runs[0].peaks[0].intensity;
    expect(await topPeak()).toBeGreaterThan(0.8);
    expect(await topPeak('--profile', profile)).toBeLessThan(0.7);
  });
});

describe('a file that is not ours', () => {
  it('is read in the encoding that is named', async () => {
    const sheet = file('ru.csv', Buffer.from('type;length\n\xe1\xee\xf1\xf1;30', 'latin1'));
    expect((await command('lint', sheet, '--encoding', 'cp1251')).err).toContain('received "босс"');
    expect((await command('simulate', '--plan', sheet, '--encoding', 'cp1251')).err).toContain('"босс"');
  });

  it('cannot put a raw control character into --json', async () => {
    const name = 'A\u001b\u007f\u009b\u2028\u202eB';
    const { out } = await command('report', file('odd.gz', playtest('death', name)), '--json');
    expect(out.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
    expect(JSON.parse(out).byRowType.at(-1).place).toBe(name);
  });
});

it("the manual's numeric defaults are those of the help", async () => {
  const manual = readFileSync(new URL('../../docs/command.md', import.meta.url), 'utf8');
  const defaults = [
    ...(await command('simulate', '--help')).out.matchAll(/(--\w+ \w+) .*Default ([\d.]+)\./g),
  ];
  expect(defaults).toHaveLength(4);
  for (const [, flag, value] of defaults) expect(manual).toContain(`| \`${flag}\` | ${value} |`);
  expect(parsePlan((await command('plan', '--json')).out)).toHaveLength(26);
});

describe('simulate', () => {
  it.each(['007', '7', 'seven'])('takes --seed %s as plan does', async (seed) => {
    const flags = ['--rooms', '14', '--bosses', 'none', '--seed', seed, '--json'];
    const plan = (await command('plan', ...flags)).out;
    expect(parsePlan(plan)).toEqual(planRun({ rooms: 14, bosses: [], seed }));
    const { players } = JSON.parse(
      (await command('simulate', '--runs', '1', '--players', 'strong', ...flags)).out,
    );
    expect(String(players[0].badRuns[0].seed)).toBe(seed);
  });

  it('shows progress apart from its result', async () => {
    const { out, err } = await command(
      'simulate',
      '--runs',
      '4',
      '--rooms',
      '10',
      '--players',
      'weak,strong',
      '--json',
    );
    expect(JSON.parse(out).players.map(({ name }) => name)).toEqual(['weak', 'strong']);
    expect(err).toMatch(/^Simulated 2 of 8 runs\n[^]*8 of 8 runs\n$/);
  });

  it('plays a plan or a beat sheet from a file', async () => {
    const rooms = async (path) =>
      JSON.parse((await command('simulate', '--plan', path, '--runs', '1', '--json')).out).players[0].rooms
        .length;
    expect(await rooms(file('nine.json', (await command('plan', '--rooms', '9', '--json')).out))).toBe(9);
    expect(await rooms(file('sheet.csv', 'Type,What happens,Length\nCombat,fight,60\nRest,heal,20\n'))).toBe(
      2,
    );
  });

  it('gives seeds that bring a bad run back', async () => {
    const flags = ['simulate', '--rooms', '10', '--bosses', 'none', '--players', 'strong'];
    const bad = JSON.parse((await command(...flags, '--runs', '3', '--json')).out).players[0].badRuns.at(-1);
    expect(await command(...flags, '--runs', '3')).toMatchObject({
      code: 1,
      out: expect.stringContaining(String(bad.seed)),
    });
    expect(
      JSON.parse((await command(...flags, '--runs', '1', '--seed', String(bad.seed), '--json')).out)
        .players[0].badRuns,
    ).toEqual([bad]);
  });
});

describe('report', () => {
  it('lines deaths and quits up with the room and row before a restart', async () => {
    const files = ['death', 'death', 'quit'].map((ending, i) => file(`${i}.gz`, playtest(ending)));
    const { byRoom, byRowType } = JSON.parse((await command('report', ...files, '--json')).out);
    const brief = ({ place, visits, deaths, quits }) => `${place}: ${visits} ${deaths} ${quits}`;
    expect(byRoom.map(brief)).toEqual([
      '0 COMBAT: 3 0 0',
      '1 REST: 3 0 0',
      '2 ELITE: 3 2 1',
      '3 EVENT: 3 0 0',
    ]);
    expect(byRowType.map(brief)).toEqual(['tension: 3 0 0', 'relief: 3 0 0', 'climax: 3 2 1']);
  });

  it('does not write over a recording', async () => {
    const bytes = playtest('death');
    expect((await command('report', file('only.gz', bytes), '--out', file('only.gz'))).code).toBe(2);
    expect(readFileSync(file('only.gz')).equals(bytes)).toBe(true);
  });
});
