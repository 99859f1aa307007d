import { readFileSync } from 'node:fs';
import { parsePlan, planRun } from 'tension-engine';
import { describe, expect, it } from 'vitest';
import { command, playtest, useScratch } from './support.js';

const file = useScratch();
const DULL_SHEET = 'type,action,length\ntension,fight,60\ntension,fight more,60\n';

describe('the command', () => {
  it.each(['plan', 'lint', 'simulate', 'report'])('has help for %s', (name) => {
    expect(command('--help').out).toContain(`  ${name} `);
    expect(command(name, '--help')).toMatchObject({
      code: 0,
      err: '',
      out: expect.stringMatching(/--json[^]*Exit codes/),
    });
  });

  it('knows its version', () => {
    expect(command('--version').out).toMatch(/^\d+\.\d+\.\d+\n$/);
  });

  it.each([
    [['dance'], 'expected one of plan, lint, simulate, report, received "dance"'],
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
  ])('answers bad input with one line and exit code 2: %#', (args, message) => {
    const { code, out, err } = command(...args);
    expect({ code, out }).toEqual({ code: 2, out: '' });
    expect(err).toMatch(/^tension-engine: \P{Cc}+\n$/u);
    expect(err).toMatch(message);
  });
});

describe('plan', () => {
  const flags = ['--rooms', '16', '--curve', 'Wave', '--seed', '7'];
  const wanted = planRun({ rooms: 16, curve: 'wave', seed: 7 });

  it("prints the library's plan as a table with a curve", () => {
    const { code, out } = command('plan', ...flags);
    const rows = out.trimEnd().split('\n').slice(1);
    expect(code).toBe(0);
    expect(rows.map((row) => [row.split(/ +/)[1], row.split('█').length - 1])).toEqual(
      wanted.map(({ type, value }) => [type, Math.round(value * 30)]),
    );
  });

  it('exports JSON and CSV that read back, and an SVG with a bar for each room', () => {
    expect(parsePlan(command('plan', ...flags, '--json').out)).toEqual(wanted);
    command('plan', ...flags, '--out', file('plan.CSV'));
    expect(readFileSync(file('plan.CSV'), 'utf8')).toMatch(/^index,type,level,value/);
    expect(parsePlan(readFileSync(file('plan.CSV')))).toEqual(wanted);
    expect(command('plan', ...flags, '--format', 'svg').out.match(/<title>Room \d+/g)).toHaveLength(16);
  });

  it('still prints a plan that has findings, and lists them apart from it', () => {
    const { code, out, err } = command('plan', '--rooms', '12', '--bosses', 'none', '--json');
    expect([code, parsePlan(out).length]).toEqual([1, 12]);
    expect(err).toContain('missing-peak');
  });
});

describe('lint', () => {
  it('tells the three kinds of file apart, and exits 1 only on findings', () => {
    const plan = file('clean.json', command('plan', '--json').out);
    expect(command('lint', plan)).toMatchObject({ code: 0, out: expect.stringContaining('(plan): clean') });
    const { code, out } = command(
      'lint',
      plan,
      file('dull.csv', DULL_SHEET),
      file('run.gz', playtest('quit')),
      '--json',
    );
    const { files } = JSON.parse(out);
    expect([code, ...files.map(({ kind }) => kind)]).toEqual([1, 'plan', 'beat-sheet', 'recording']);
    expect(files[1].findings.map(({ rule }) => rule)).toContain('repeated-beat');
    expect(command('lint', file('dull.csv'), '--ignore', 'repeated-beat').out).not.toContain('repeated-beat');
  });

  it.each(['utf8', 'utf16le'])('takes a profile saved as %s with a byte-order mark', (encoding) => {
    const profile = file('calm.json', Buffer.from('\uFEFF{"rooms": {"ELITE": {"ceiling": 0}}}', encoding));
    const recording = file('run.gz', playtest('quit'));
    const topPeak = (...args) =>
      JSON.parse(command('report', recording, '--json', ...args).out).runs[0].peaks[0].intensity;
    expect(topPeak()).toBeGreaterThan(0.8);
    expect(topPeak('--profile', profile)).toBeLessThan(0.7);
  });
});

describe('simulate', () => {
  it('shows progress apart from its result', () => {
    const { out, err } = command(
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

  it('plays a plan or a beat sheet from a file', () => {
    const rooms = (path) =>
      JSON.parse(command('simulate', '--plan', path, '--runs', '1', '--json').out).players[0].rooms.length;
    expect(rooms(file('nine.json', command('plan', '--rooms', '9', '--json').out))).toBe(9);
    expect(rooms(file('sheet.csv', 'Type,What happens,Length\nCombat,fight,60\nRest,heal,20\n'))).toBe(2);
  });

  it('gives seeds that bring a bad run back', () => {
    const flags = ['simulate', '--rooms', '10', '--bosses', 'none', '--players', 'strong'];
    const bad = JSON.parse(command(...flags, '--runs', '3', '--json').out).players[0].badRuns.at(-1);
    expect(command(...flags, '--runs', '3')).toMatchObject({
      code: 1,
      out: expect.stringContaining(String(bad.seed)),
    });
    expect(
      JSON.parse(command(...flags, '--runs', '1', '--seed', String(bad.seed), '--json').out).players[0]
        .badRuns,
    ).toEqual([bad]);
  });
});

describe('report', () => {
  it('lines deaths and quits up with the room and row before a restart', () => {
    const files = ['death', 'death', 'quit'].map((ending, i) => file(`${i}.gz`, playtest(ending)));
    const { byRoom, byRowType } = JSON.parse(command('report', ...files, '--json').out);
    const brief = ({ place, visits, deaths, quits }) => `${place}: ${visits} ${deaths} ${quits}`;
    expect(byRoom.map(brief)).toEqual([
      '0 COMBAT: 3 0 0',
      '1 REST: 3 0 0',
      '2 ELITE: 3 2 1',
      '3 EVENT: 3 0 0',
    ]);
    expect(byRowType.map(brief)).toEqual(['tension: 3 0 0', 'relief: 3 0 0', 'climax: 3 2 1']);
  });

  it('does not write over a recording', () => {
    const bytes = playtest('death');
    expect(command('report', file('only.gz', bytes), '--out', file('only.gz')).code).toBe(2);
    expect(readFileSync(file('only.gz')).equals(bytes)).toBe(true);
  });
});
