import Papa from 'papaparse';
import { expectThat } from '../../errors.js';
import { toLevel, toValue } from '../../levels.js';
import { checkPlan, MAX_TYPE_LENGTH, type PlannedRoom } from '../plan/rooms.js';
import { filled, levelCell, numberOf, refuse, textCell } from './cells.js';
import type { Layout, Row } from './columns.js';
import { readRows } from './rows.js';

type Field = keyof PlannedRoom;

export const PLAN_LAYOUT: Layout<Field> = {
  name: 'plan',
  synonyms: {
    index: 'index room roomindex',
    type: 'type roomtype kind',
    level: 'level lvl tensionlevel',
    value: 'value tensionvalue',
  },
  listing: 'index, type, level, value',
  lists: ['rooms'],
  needsOneOf: ['level', 'value'],
};

/** What a spreadsheet would run as a formula, or a reader take for a comment. An apostrophe goes before it. */
const NOT_PLAIN = /^'*([=+\-@\t\r#]|\/\/)/;
/** A value that was rounded to two decimals still agrees with its level. */
const ROUNDING = 0.0051;

const ROOM_TYPES = ['COMBAT', 'ELITE', 'BOSS', 'EVENT', 'TREASURE', 'REST', 'SHOP'];

/** Any text is a type. `Boss.` is still a BOSS, or the lint would take it for an ordinary room. */
function readType(row: Row<Field>): string {
  const written =
    textCell(row, 'type', MAX_TYPE_LENGTH + 1) || refuse(row, 'type', 'a room type, such as COMBAT');
  const type = (
    row.isFromGrid && written.startsWith("'") && NOT_PLAIN.test(written) ? written.slice(1) : written
  ).toUpperCase();
  if (type.length > MAX_TYPE_LENGTH) refuse(row, 'type', `at most ${MAX_TYPE_LENGTH} characters`);
  const plain = type.normalize('NFKC').replace(/\.$/, '');
  return ROOM_TYPES.includes(plain) ? plain : type;
}

function readRoom(row: Row<Field>, index: number): PlannedRoom {
  const [indexCell, valueCell] = [row.cells.index, filled(row, 'value')];
  if (indexCell && numberOf(indexCell) !== index)
    refuse(row, 'index', `${index}, as rooms count from 0 in order`);
  const type = readType(row);
  const given = valueCell && numberOf(valueCell);
  if (given !== undefined && !(given >= 0 && given <= 1)) refuse(row, 'value', 'a value from 0 to 1');
  const level =
    levelCell(row) ?? (given === undefined ? refuse(row, 'level', 'a level from 1 to 5') : toLevel(given));
  const value = toValue(level);
  if (given !== undefined && Math.abs(given - value) > ROUNDING) {
    refuse(row, 'value', `${Number(value.toFixed(4))} or nothing, to agree with level ${level}`);
  }
  return { index, type, level, value };
}

/** Reads a plan from a file's bytes, from JSON or CSV text, or from parsed JSON. Throws one line that names the cell. */
export function parsePlan(input: unknown): PlannedRoom[] {
  return readRows(input, PLAN_LAYOUT).map(readRoom);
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
