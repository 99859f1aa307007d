import type { Seconds } from '../../math.js';
import * as limits from '../sheet/sheet.js';
import type { BeatSheet, BeatSheetRow } from '../sheet/sheet.js';
import { type Cell, choiceOf, expectCell, isFilled, levelOf, type Row, textOf } from './cells.js';
import { type Layout, lookUp } from './columns.js';
import { parseDuration } from './numbers.js';
import { readTables, type TableFileOptions } from './rows.js';

const TYPES = {
  tension: 'tension tense combat fight',
  relief: 'relief release rest',
  exploration: 'exploration explore',
  climax: 'climax',
};
const ROLES = {
  introduction: 'introduction intro ki 起',
  development: 'development develop sho shou 承',
  twist: 'twist turn ten 転',
  reconciliation: 'reconciliation conclusion resolution ketsu 結',
};

export const SHEET_LAYOUT: Layout = {
  name: 'beat sheet',
  synonyms: {
    type: 'type kind category beattype rowtype',
    action:
      'action actions activity playeraction playeractions playerdoes whattheplayerdoes whatplayerdoes whathappens gameplay',
    length: 'length duration len dur seconds secs',
    signal: 'signal cue signalin signalintoit entrysignal transition transitionsignal stinger',
    spawnInterval:
      'spawninterval interval spawn spawnevery spawnperiod spawndelay enemyinterval enemyspawninterval',
    level: 'level lvl tensionlevel tension intensity',
    trigger: 'trigger until endtrigger exittrigger advanceon endson',
    role: 'role kishotenketsu kishotenketsurole storyrole structure',
  },
  general: {
    time: 'length',
    description: 'action',
    what: 'action',
    event: 'action',
    name: 'action',
    beat: 'type action',
  },
  listing: 'type, action, length, signal, spawn interval, level, trigger, role',
  lists: ['rows', 'beats'],
  needsOneOf: ['length', 'trigger'],
  isType: (cell) => lookUp(cell, TYPES) !== undefined,
};

/**
 * The seconds in each cell of a column, or null. A spreadsheet shows a time that has lost its format as a fraction
 * of a day, so a bare number with many decimals is refused below `shortestBare`.
 */
function readTimes(cells: Cell[], shortestBare: Seconds): (Seconds | null)[] {
  const showsSeconds = cells.some(({ value }) => /:\d\d:(?!00)\d\d/.test(String(value)));
  const { SHORTEST, LONGEST } = limits;
  return cells.map((cell) => {
    const { value, where, unit = '', isJson } = cell;
    // Rounded, so that 1.1 min is exactly the 66 that it would be as 66s.
    const seconds = isFilled(cell) ? +parseDuration({ value, where, unit, showsSeconds }).toPrecision(12) : 0;
    expectCell(seconds >= 0, cell, 'a length such as 90, 90s, 1:30 or 1.5 min');
    if (seconds === 0) return null;
    const isFraction = !isJson && !/^[a-z]+$/.test(unit) && /^0?[.,]\d{4,}$/.test(String(value));
    const accepted = "a time with its unit, such as 90s, and not a spreadsheet's fraction of a day";
    expectCell(!isFraction || seconds >= shortestBare, cell, accepted);
    expectCell(seconds >= SHORTEST && seconds <= LONGEST, cell, `${SHORTEST} to ${LONGEST} seconds`);
    return seconds;
  });
}

/** The signals or triggers of a column. A row would wait for ever for a placeholder, such as 0 among words. */
function readNames(cells: Cell[]): (string | null)[] {
  const isNumbered = cells.some(({ value, isJson }) => Number(value) > 0 || (isJson && value === '0'));
  return cells.map((cell) => {
    const name = textOf(cell, limits.MAX_NAME_LENGTH);
    expectCell(cell.isJson || !/^(tb[acd]|todo|true|\?+)$/i.test(name), cell, 'a name, or nothing');
    return isFilled(cell) && (name !== '0' || isNumbered) ? name : null;
  });
}

function readTable(rows: Row[]): BeatSheetRow[] {
  const column = (field: string): Cell[] => rows.map(({ cell }) => cell(field));
  const [lengths, intervals] = [readTimes(column('length'), 1), readTimes(column('spawnInterval'), 0.1)];
  const [signals, triggers] = [readNames(column('signal')), readNames(column('trigger'))];
  const times = column('length').flatMap(({ name }, at) => (name === 'time' ? (lengths[at] ?? 0) : []));
  if (times.at(-1)! > times[0]! && times.every((time, at) => time >= (times[at - 1] ?? 0))) {
    const fix = 'Call the column length if they are lengths. If not, call it start, and add a length column.';
    const question = 'the times under "time" only rise. Are they lengths or start times?';
    throw new TypeError(`${rows[0]!.cell('length').where}: ${question} ${fix}`);
  }
  return rows.map(({ cell }, at) => {
    const [type, action] = [choiceOf(cell('type'), TYPES), textOf(cell('action'), limits.MAX_ACTION_LENGTH)];
    expectCell(lengths[at] ?? triggers[at], cell('length'), 'a length above 0, as the row has no trigger');
    return {
      type,
      action: cell('action').name === 'beat' && /^[\d.]+$/.test(action) ? '' : action,
      length: lengths[at] ?? null,
      signal: signals[at] ?? null,
      spawnInterval: intervals[at] ?? 0,
      level: levelOf(cell('level')),
      trigger: triggers[at] ?? null,
      role: isFilled(cell('role')) ? choiceOf(cell('role'), ROLES) : null,
    };
  });
}

/**
 * Reads a beat sheet from a file's bytes, from JSON, CSV, TSV or Markdown text, or from parsed JSON. Throws
 * one line that names the cell.
 */
export function parseBeatSheet(input: unknown, options?: TableFileOptions): BeatSheet {
  return { version: 1, rows: readTables(input, SHEET_LAYOUT, options).flatMap(readTable) };
}
