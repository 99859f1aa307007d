import { expectThat, mismatch } from '../../errors.js';
import { LEVEL_NAMES } from '../../levels.js';
import { type Cell, normalize, type Row } from './columns.js';
import { parseNumber } from './numbers.js';

const NOTHING = /^([-–—]+|none|n\/?a|#n\/a|null|nil|nan|no|off|never|no spawns?)$/i;
const SPREADSHEET_ERROR = /^#(REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|ERROR!|#+)$/;

/** The cell, unless it is empty or says in some way that it holds nothing. */
export function filled<Field extends string>(row: Row<Field>, field: Field): Cell | undefined {
  const cell = row.cells[field];
  return typeof cell?.value === 'string' && NOTHING.test(cell.value) ? undefined : cell;
}

export function refuse<Field extends string>(row: Row<Field>, field: Field, accepted: string): never {
  const value = row.cells[field]?.value;
  if (value === undefined) throw new TypeError(`${row.where(field)}: empty; expected ${accepted}`);
  throw new (typeof value === 'number' ? RangeError : TypeError)(mismatch(row.where(field), accepted, value));
}

/** The user's own words, as they were written. Empty for an empty cell. */
export function textCell<Field extends string>(row: Row<Field>, field: Field, maxLength: number): string {
  const text = String(row.cells[field]?.value ?? '');
  if (text.length > maxLength)
    expectThat(false, row.where(field), `at most ${maxLength} characters`, text.length);
  if (SPREADSHEET_ERROR.test(text)) refuse(row, field, "text, and not a spreadsheet's error");
  return text;
}

/** One of the keys of `choices`, written as itself or as one of its synonyms. */
export function choiceCell<Field extends string, Choice extends string>(
  row: Row<Field>,
  field: Field,
  choices: Record<Choice, string>,
): Choice {
  const name = normalize(String(row.cells[field]?.value ?? '').slice(0, 100));
  const keys = Object.keys(choices) as Choice[];
  const choice = keys.find((key) => key === name || (name && choices[key].split(' ').includes(name)));
  return choice ?? refuse(row, field, `one of ${keys.join(', ')}`);
}

/** NaN where the cell is no number. */
export function numberOf({ value }: Cell): number {
  if (typeof value === 'number') return value;
  return value.endsWith('%') ? parseNumber(value.slice(0, -1).trim()) / 100 : parseNumber(value);
}

/** A level as a number or a name, or null for none. */
export function levelCell(row: Row<'level'>): number | null {
  const cell = filled(row, 'level');
  if (!cell) return null;
  const { value } = cell;
  const named = (LEVEL_NAMES as readonly unknown[]).indexOf(String(value).toLowerCase()) + 1;
  const level = typeof value === 'number' ? value : named || parseNumber(value.replace(/^(level|l)\s*/i, ''));
  if (level >= 1 && level <= 5) return level;
  const hint = level >= 0 && level < 1 ? ' (not a 0..1 value)' : '';
  return refuse(row, 'level', `a level from 1 to 5${hint} or one of ${LEVEL_NAMES.join(', ')}`);
}
