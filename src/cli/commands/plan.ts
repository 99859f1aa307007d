import { extname } from 'node:path';
import { formatPlan, LEVEL_NAMES, lintPacing, type PlannedRoom, planRun } from '../../core/index.js';
import { chart, INK, LEVEL_COLORS, PLOT, plotX, plotY } from '../chart.js';
import type { Command } from '../command.js';
import { type OutputKind, writeOutput } from '../files.js';
import {
  FORCE_FLAG,
  LINT_FLAGS,
  lintOptions,
  PLAN_FLAGS,
  planOptions,
  toChoice,
  toSeed,
  withFlags,
} from '../flags.js';
import { markup } from '../markup.js';
import { count, listFindings, table } from '../text.js';

const FORMATS = ['table', 'json', 'csv', 'svg'] as const;

const VIEWS: Record<'table' | 'svg', OutputKind> = {
  table: {
    name: "a plan's table",
    matches: (bytes) => /^room +type +level +value +tension\r?\n/.test(String(bytes)),
  },
  svg: {
    name: "a plan's chart",
    matches: (bytes) => /^<svg .*\s+<title>A run of \d+ rooms?</.test(String(bytes)),
  },
};

function planTable(rooms: PlannedRoom[]): string {
  const rows = rooms.map(({ index, type, level, value }) => [
    index,
    type,
    `${level} ${LEVEL_NAMES[level - 1]}`,
    value.toFixed(2),
    `▏${'█'.repeat(Math.round(value * 30))}`,
  ]);
  return table([['room', 'type', 'level', 'value', 'tension'], ...rows]);
}

function planChart(rooms: PlannedRoom[]): string {
  const width = plotX(1 / rooms.length) - PLOT.left;
  const labelEvery = Math.ceil(24 / width);
  const bars = rooms.map(({ index, type, level, value }) => {
    const x = plotX((index + 0.5) / rooms.length);
    const y = plotY(value) - 3;
    const named = width >= 12 && type !== 'COMBAT';
    return markup`<rect x="${x - width * 0.4}" y="${y}" width="${Math.max(0.1, width * 0.8)}" height="${PLOT.bottom - y}" rx="2" fill="${LEVEL_COLORS[level - 1]}" opacity="${type === 'COMBAT' ? 0.6 : 1}"><title>Room ${index}: ${type}, level ${level}</title></rect>${
      index % labelEvery === 0 &&
      markup`<text x="${x}" y="${PLOT.bottom + 16}" text-anchor="middle">${index}</text>`
    }${
      named &&
      markup`<text transform="translate(${x + 4} ${PLOT.bottom + 24}) rotate(-90)" text-anchor="end" fill="${INK.text}">${type.toLowerCase()}</text>`
    }`;
  });
  return `${chart(`A run of ${count(rooms.length, 'room')}`, PLOT.bottom + 84, markup`${bars}`).text}\n`;
}

export const plan: Command = {
  summary: 'Plan a run: a type and a level for each room.',
  flags: {
    ...PLAN_FLAGS,
    format: { value: 'NAME', help: `${FORMATS.join(', ')}. Default: by the ending of --out, else table.` },
    out: { value: 'FILE', help: 'Write to this file.' },
    force: FORCE_FLAG,
    ignore: LINT_FLAGS.ignore!,
  },
  example: '--rooms 20 --curve wave --seed 7 --out plan.csv',
  run({ flags, json, terminal }) {
    const byEnding = FORMATS.find((name) => `.${name}` === extname(flags.out ?? '').toLowerCase());
    const format = toChoice(flags.format ?? (json ? 'json' : (byEnding ?? 'table')), 'format', FORMATS);
    if (json && format !== 'json') throw new Error(`--json and --format ${format} disagree. Give only one.`);
    const rooms = withFlags(() => planRun({ ...planOptions(flags), seed: toSeed(flags.seed) }));
    const findings = lintPacing(rooms, lintOptions(flags));
    const text =
      format === 'table' ? planTable(rooms) : format === 'svg' ? planChart(rooms) : formatPlan(rooms, format);
    // People edit a plan by hand, and nothing in the file shows whether they have. A table or a chart is only a view.
    const kind: OutputKind =
      format === 'table' || format === 'svg'
        ? VIEWS[format]
        : { name: 'the plan that these options give', matches: (bytes) => String(bytes) === text };
    if (flags.out) writeOutput(flags.out, text, { kind, force: 'force' in flags });
    else terminal.out(text);
    terminal.err(listFindings('plan', findings));
    return findings.length;
  },
};
