import {
  LEVEL_NAMES,
  type PacingFile,
  type BeatSheet,
  type PlannedRoom,
  simulatePacing,
  type SimulationReport,
} from '../../core/index.js';
import type { Command, Terminal } from '../command.js';
import {
  LINT_FLAGS,
  lintOptions,
  PLAN_FLAGS,
  planOptions,
  readPacingFile,
  toChoice,
  toNumber,
  toSeed,
  withFlags,
} from '../flags.js';
import { clock, count, json as toJson, percent, printable, table } from '../text.js';

const PLAYERS = ['weak', 'average', 'strong'] as const;
const SEEDS_SHOWN = 5;

/** On a screen, one line that counts up. In a log, a line at each quarter. */
function progressOn(terminal: Terminal): (progress: { done: number; total: number }) => void {
  const marks = terminal.interactive ? 100 : 4;
  let shown = 0;
  return ({ done, total }) => {
    const mark = Math.floor((done / total) * marks);
    if (mark === shown) return;
    shown = mark;
    const line = `Simulated ${done} of ${count(total, 'run')}`;
    terminal.err(terminal.interactive ? `\r${line}${done === total ? '\n' : ''}` : `${line}\n`);
  };
}

function summary({ players, runs }: SimulationReport): string {
  type Player = (typeof players)[number];
  const row = (title: string, cell: (player: Player) => string): string[] => [title, ...players.map(cell)];
  const spread = ({ median, p10, p90 }: Player['spikes'], show: (figure: number) => string): string =>
    `${show(median)} (${show(p10)}-${show(p90)})`;
  const whole = (figure: number): string => figure.toFixed(0);
  const figures = table([
    row(`${count(runs, 'run')} each`, ({ name }) => name),
    row('length', ({ duration }) => spread(duration, clock)),
    ...LEVEL_NAMES.map((name, i) => row(`time at ${name}`, ({ timeAtLevel }) => percent(timeAtLevel[i]!))),
    row('spikes', ({ spikes }) => spread(spikes, whole)),
    row('longest relief gap', ({ reliefGap }) => spread(reliefGap, clock)),
    row('deaths', ({ deaths }) => spread(deaths, whole)),
    row('runs with findings', ({ badRuns }) => String(badRuns.length)),
  ]);
  const findings = players.flatMap(({ name, findings: rules, badRuns }) =>
    rules.map(({ rule, runs: times }) => {
      const hit = badRuns.filter((run) => run.findings.some((finding) => finding.rule === rule));
      const seeds =
        hit
          .slice(0, SEEDS_SHOWN)
          .map(({ seed }) => seed)
          .join(', ') + (hit.length > SEEDS_SHOWN ? ', …' : '');
      const remedy = hit[0]?.findings.find((finding) => finding.rule === rule)?.remedy ?? '';
      return `${printable(`${name}: ${rule} in ${count(times, 'run')}, seeds ${seeds}`)}\n  ${remedy}\n`;
    }),
  );
  const again =
    findings.length > 0
      ? `\n${findings.join('')}To see one again, add --runs 1 --seed SEED. --json lists every seed.\n`
      : '';
  return `${figures}Medians, with the 10th to 90th percentile. A model is no playtest.\n${again}`;
}

function readCourse(read: PacingFile): PlannedRoom[] | BeatSheet {
  if (read.kind === 'recording')
    throw new Error('this is a recording, and --plan takes a plan or a beat sheet');
  return read.kind === 'plan' ? read.plan : read.sheet;
}

export const simulate: Command = {
  summary: 'Play many seeded runs with model players, and lint each.',
  flags: {
    runs: { value: 'N', help: 'Runs for each player. Default 100.' },
    players: { value: 'NAME,NAME', help: `Any of ${PLAYERS.join(', ')}. Default: all.` },
    plan: {
      value: 'FILE',
      help: 'Play this plan or beat sheet every time, in place of a new one for each seed.',
    },
    ...PLAN_FLAGS,
    step: { value: 'SECONDS', help: 'The length of one update. Default 0.25.' },
    ...LINT_FLAGS,
  },
  example: '--runs 500 --players weak --curve wave',
  run({ flags, json, terminal }) {
    const shaping = ['rooms', 'bosses', 'curve'].find((flag) => flag in flags);
    if (flags.plan && shaping)
      throw new Error(`--plan gives the rooms, so --${shaping} has nothing to do. Give only one.`);
    const { ignore, profile } = lintOptions(flags);
    const options = {
      plan: flags.plan ? readPacingFile(flags.plan, flags, readCourse) : planOptions(flags),
      runs: flags.runs === undefined ? undefined : toNumber(flags.runs, 'runs'),
      step: flags.step === undefined ? undefined : toNumber(flags.step, 'step'),
      players: flags.players?.split(',').map((name) => toChoice(name, 'players', PLAYERS)),
      seed: toSeed(flags.seed),
    };
    const report = withFlags(() =>
      simulatePacing({ ...options, profile, lint: { ignore }, onProgress: progressOn(terminal) }),
    );
    terminal.out(json ? toJson(report) : summary(report));
    return report.players.reduce((sum, { badRuns }) => sum + badRuns.length, 0);
  },
};
