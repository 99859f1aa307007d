import { expectThat } from '../../errors.js';
import { LEVEL_NAMES } from '../../levels.js';
import { type Column, lookUp } from './columns.js';
import { parseNumber } from './numbers.js';

export interface Cell extends Partial<Column> {
  /** Trimmed text, or a number from JSON. Empty where the row has no such cell. */
  value: string | number;
  /** Names the cell in an error. */
  where: string;
  /** True where no spreadsheet can have changed it. */
  isJson?: boolean;
}

export interface Row {
  /** As errors give it. */
  number: number;
  cell: (field: string) => Cell;
}

const NOTHING =
  /^[([]?([-–—]*|none|#?n[./]?a\.?|null|nil|nan|no|off|never|no spawns?|false|falsch|faux|falso)[)\]]?$/i;
const SPREADSHEET_ERROR = /^#(REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|ERROR!|#+)$/;

/** False if the cell is empty or says in some way that it holds nothing. */
export function isFilled({ value }: Cell): boolean {
  return !NOTHING.test(String(value));
}

export function expectCell(ok: unknown, { value, where }: Cell, accepted: string): asserts ok {
  if (!ok && value === '') throw new TypeError(`${where}: empty; expected ${accepted}`);
  expectThat(ok, where, accepted, value);
}

/** The user's own words, as they were written. */
export function textOf(cell: Cell, maxLength: number): string {
  const text = String(cell.value);
  expectThat(text.length <= maxLength, cell.where, `at most ${maxLength} characters`, text.length);
  expectCell(!SPREADSHEET_ERROR.test(text), cell, "text, and not a spreadsheet's error");
  return text;
}

/** One of the keys of `choices`, written as any of its words. */
export function choiceOf<Choice extends string>(cell: Cell, choices: Record<Choice, string>): Choice {
  const choice = lookUp(String(cell.value), choices);
  expectCell(choice, cell, `one of ${Object.keys(choices).join(', ')}`);
  return choice;
}

/** A level as a number or a name, or null for none. */
export function levelOf(cell: Cell): number | null {
  if (!isFilled(cell)) return null;
  const text = String(cell.value).toLowerCase();
  const level =
    LEVEL_NAMES.findIndex((name) => name === text) + 1 || parseNumber(text.replace(/^(level|l)\s*/, ''));
  const hint = level >= 0 && level < 1 ? ' (not a 0..1 value)' : '';
  expectCell(
    level >= 1 && level <= 5,
    cell,
    `a level from 1 to 5${hint} or one of ${LEVEL_NAMES.join(', ')}`,
  );
  return level;
}
