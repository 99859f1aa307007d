import Papa from 'papaparse';
import { expectThat } from '../../errors.js';
import { toLevel, toValue } from '../../levels.js';
import { checkPlan, MAX_TYPE_LENGTH, type PlannedRoom } from '../plan/rooms.js';
import { type Cell, expectCell, isFilled, levelOf, type Row, textOf } from './cells.js';
import type { Layout } from './columns.js';
import { parseNumber } from './numbers.js';
import { readTables, type TableFileOptions } from './rows.js';

const ROOM_TYPES = ['COMBAT', 'ELITE', 'BOSS', 'EVENT', 'TREASURE', 'REST', 'SHOP'];

export const PLAN_LAYOUT: Layout = {
  name: 'plan',
  synonyms: {
    index: 'index room roomindex',
    type: 'type roomtype kind',
    level: 'level lvl tensionlevel',
    value: 'value tensionvalue',
  },
  general: {},
  listing: 'index, type, level, value',
  lists: ['rooms'],
  needsOneOf: ['level', 'value'],
  isType: (cell) => ROOM_TYPES.includes(cell.toUpperCase()),
};

/** What a spreadsheet would run as a formula, or a reader take for a comment. An apostrophe goes before it. */
const NOT_PLAIN = /^'*([=+\-@\t\r#]|\/\/)/;
/** A value that was rounded to two decimals still agrees with its level. */
const ROUNDING = 0.0051;

/** Any text is a type. `Boss.` is still a BOSS, or the lint would take it for an ordinary room. */
function readType(cell: Cell): string {
  const written = textOf(cell, MAX_TYPE_LENGTH + 1);
  const isEscaped = !cell.isJson && written.startsWith("'") && NOT_PLAIN.test(written);
  const type = written.slice(isEscaped ? 1 : 0).toUpperCase();
  expectCell(type && type.length <= MAX_TYPE_LENGTH, cell, 'a short room type, such as COMBAT');
  const plain = type.normalize('NFKC').replace(/\.$/, '');
  return ROOM_TYPES.includes(plain) ? plain : type;
}

function readRoom({ cell }: Row, index: number): PlannedRoom {
  const [count, written] = [String(cell('index').value), String(cell('value').value)];
  expectCell(
    !count || parseNumber(count) === index,
    cell('index'),
    `${index}, as rooms count from 0 in order`,
  );
  const [type, hasValue] = [readType(cell('type')), isFilled(cell('value'))];
  const given = parseNumber(written.replace(/\s?%$/, '')) / (written.endsWith('%') ? 100 : 1);
  expectCell(!hasValue || (given >= 0 && given <= 1), cell('value'), 'a value from 0 to 1');
  const level = levelOf(cell('level')) ?? (hasValue && toLevel(given));
  expectCell(level, cell('level'), 'a level from 1 to 5');
  const value = toValue(level);
  const agreed = `${Number(value.toFixed(4))} or nothing, to agree with level ${level}`;
  expectCell(!hasValue || Math.abs(given - value) <= ROUNDING, cell('value'), agreed);
  return { index, type, level, value };
}

/** Reads a plan from a file's bytes, from JSON or CSV text, or from parsed JSON. Throws one line that names the cell. */
export function parsePlan(input: unknown, options?: TableFileOptions): PlannedRoom[] {
  return readTables(input, PLAN_LAYOUT, options).flat().map(readRoom);
}

/** A plan as the text of a file: `{ version: 1, rooms }`, or CSV with the columns index, type, level and value. */
export function formatPlan(plan: readonly PlannedRoom[], format: 'json' | 'csv' = 'json'): string {
  expectThat(format === 'json' || format === 'csv', 'formatPlan: format', 'json or csv', format);
  const rooms = checkPlan(plan, 'formatPlan: plan');
  if (format === 'csv') return `${Papa.unparse(rooms, { newline: '\n', escapeFormulae: NOT_PLAIN })}\n`;
  // One room to a line, so that a changed plan makes a readable diff.
  const lines = rooms.map((room) => `    ${JSON.stringify(room)}`);
  return `{\n  "version": 1,\n  "rooms": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
