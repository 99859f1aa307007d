// The one rule for sheets: each row and cell is read, is of a kind that the manual lists, or is named in an error.
import { describe } from '../../errors.js';
import type { Cell, Row } from './cells.js';
import { type Column, fitOf, type Layout, normalize, readHeadings } from './columns.js';
import type { Grid, Line } from './grid.js';

/** A header and the lines under it. A file has one for each act. */
interface Table {
  header: Line;
  columns: Column[];
  typeAt: number;
  lines: Line[];
}

/** A, B, … Z, AA, as a spreadsheet names its columns. */
function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

function startTable(header: Line, layout: Layout): Table {
  const here = `${layout.name}: row ${header.number}`;
  const headings = header.cells.slice(0, header.cells.findLastIndex(Boolean) + 1);
  const columns = readHeadings(headings, layout, (index) => `${here}, column ${letterOf(index)}`);
  if (!columns.some(({ field = '' }) => layout.needsOneOf.includes(field)))
    throw new TypeError(`${here}, the header, has no ${layout.needsOneOf.join(' or ')} column`);
  return { header, columns, typeAt: columns.findIndex(({ field }) => field === 'type'), lines: [] };
}

/**
 * A comment, or a row whose type is struck out. A row with a type of its own may start with anything, and one that is
 * numbered like `#2`, or has a number in a later cell, has only lost its type.
 */
function isCut({ cells }: Line, typeAt: number): boolean {
  const [first = '', ...rest] = cells;
  const isNumbered = /^# ?\d+\.?$/.test(first) && rest.some(Boolean);
  const hasData = typeAt > 0 && (normalize(cells[typeAt] ?? '') || rest.some((cell) => /^\d/.test(cell)));
  const isComment = /^(#(?![A-Z/0]+[!?]?$)|\/\/)/.test(first) && !isNumbered && !hasData;
  return isComment || /^~~[^~]*~~$/.test(cells[typeAt] ?? '');
}

/** Above a later header, only lines of one cell are titles. */
function isTitle(line: Line | undefined, { isType }: Layout): boolean {
  return line?.cells.filter(Boolean).length === 1 && !line.cells.some(isType);
}

/** Titles, prose and other tables are passed over, unless they hold what may be a row. */
function passOver({ number, cells }: Line, { typeAt, columns }: Table, layout: Layout): void {
  const parts = cells.join().split(/[,;\t|\n] */);
  const hasNumber = parts.some((part) => /^\d[\d:. ]*[a-z]{0,7}$/i.test(part));
  const isInPlace = layout.isType(cells[typeAt] ?? '') && cells.filter(Boolean).length > 1;
  if (!(isInPlace && cells.length >= columns.length) && !(hasNumber && parts.some(layout.isType))) return;
  const fix = `Put it under a header with the columns ${layout.listing}, or start it with # to leave it out.`;
  throw new TypeError(`${layout.name}: row ${number} looks like data, but has no header that fits. ${fix}`);
}

function rowsOfTable({ header, columns, typeAt, lines }: Table, separator: string, name: string): Row[] {
  const [total = '', type] = [lines.at(-1)?.cells.find(Boolean), lines.at(-1)?.cells[typeAt]];
  if (/^(grand|sub)?(total|sum)$/.test(normalize(total)) && (!type || type === total)) lines.pop();
  const width = lines.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  const fix = `Put quotes around a cell that holds ${describe(separator)}`;
  return lines.map(({ number, cells }) => {
    const here = (at: number): string => `${name}: row ${number}${at < 0 ? '' : `, column ${letterOf(at)}`}`;
    // Numbers down a first column with no heading only count the rows.
    const stray = cells.findIndex((text, at) => text && !header.cells[at] && (at > 0 || /\D/.test(text)));
    const problem = stray >= 0 && `${describe(cells[stray])} has no heading above it`;
    if (problem) throw new TypeError(`${here(stray)}: ${problem}. ${fix}, or add a heading.`);
    // An unquoted `1,5` pushes the later cells along, and may leave only a blank over.
    const isLong = separator === ',' && cells.length > Math.max(width, header.cells.length);
    if (isLong && /(^|,)\d+,\d+ ?[a-z]*(,|$)/i.test(cells.join()))
      throw new TypeError(`${here(-1)} has more cells than the header, as if from a decimal comma. ${fix}.`);
    const cell = (field: string): Cell => {
      const at = columns.findIndex((column) => column.field === field);
      const value = (separator === '|' ? cells[at]?.replace(/~~[^~]+~~/g, '').trim() : cells[at]) ?? '';
      return { name: columns[at]?.name, unit: columns[at]?.unit, value, where: `${here(at)} (${field})` };
    };
    return { number, cell };
  });
}

/** The rows of each table in a file. */
export function rowsOfGrid({ lines, header, separator }: Grid, layout: Layout): Row[][] {
  const [first, fit] = [startTable(header, layout), fitOf(header.cells, layout)];
  const tables: Table[] = [];
  let table: Table | undefined;
  /** In a Markdown table that has none of the columns that a header needs. */
  let isForeign = false;
  for (const line of lines) {
    const { typeAt } = table ?? first;
    if (line.number !== header.number && isCut(line, table ? typeAt : 0)) continue;
    const isData = table && layout.isType(line.cells[typeAt] ?? '');
    if (!isData && line.number >= header.number && fitOf(line.cells, layout) >= fit) {
      while (table && isTitle(table.lines.at(-1), layout)) passOver(table.lines.pop()!, table, layout);
      tables.push((table = startTable(line, layout)));
    } else if (table && !line.kind) table.lines.push(line);
    else if (line.kind || !isForeign) passOver(line, table ?? first, layout);
    if (line.kind !== 'header' || table?.header === line) continue;
    table = undefined;
    isForeign = !fitOf(line.cells, layout) && fitOf(['type', ...line.cells], layout) < fit;
  }
  return tables.map((each) => rowsOfTable(each, separator, layout.name));
}
