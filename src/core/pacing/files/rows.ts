import { describe, expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import { expectVersion } from '../../schema.js';
import { type Column, type Layout, normalize, readHeadings, type Row, scoreHeadings } from './columns.js';
import { looksLikeJson, parseJson, readText } from './decode.js';
import { type Grid, type Line, readGrid, tidy } from './grid.js';

export const MAX_TABLE_ROWS = 100_000;
const MAX_COLUMNS = 1000;
/** Keys of a JSON file that are for people and editors. */
const JSON_EXTRAS = ['version', 'schema', 'title', 'name', 'description', 'notes', 'comment'];

/** A, B, … Z, AA, as a spreadsheet names its columns. */
function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

function expectRowCount(count: number, name: string): void {
  expectThat(count >= 1 && count <= MAX_TABLE_ROWS, name, `1 to ${MAX_TABLE_ROWS} rows`, count);
}

/** Comments, a header that is repeated for print, and a closing total. */
function isAside({ cells }: Line, grid: Grid, typeAt: number, isLast: boolean): boolean {
  const first = cells.find(Boolean)!;
  const type = normalize(cells[typeAt] ?? '');
  // A row with a type of its own is never a comment, whatever its first cell starts with.
  if (/^(#(?![A-Z/0]+[!?]?$)|\/\/)/.test(cells[0]!) && (typeAt === 0 || !type)) return true;
  if (grid.header.cells.every((heading, at) => heading === (cells[at] ?? ''))) return true;
  return isLast && /^(grand)?(total|sum)$/.test(normalize(first)) && (!type || first === cells[typeAt]);
}

/** An unquoted `1,5` in a comma-separated row pushes the later cells along, and may leave only a blank over. */
function isShifted({ cells }: Line, grid: Grid, narrowest: number): boolean {
  if (grid.separator !== ',' || cells.length <= Math.max(narrowest, grid.header.cells.length)) return false;
  return cells.some((cell, at) => /^\d+$/.test(cell) && /^\d+ ?[a-z]*$/i.test(cells[at + 1] ?? ''));
}

function rowsOfGrid<Field extends string>(grid: Grid, layout: Layout<Field>): Row<Field>[] {
  const { header } = grid;
  const cellName = (line: Line, index: number): string =>
    `${layout.name}: row ${line.number}, column ${letterOf(index)}`;
  const width = header.cells.findLastIndex(Boolean) + 1;
  expectThat(
    width <= MAX_COLUMNS,
    `${layout.name}: row ${header.number}`,
    `at most ${MAX_COLUMNS} columns`,
    width,
  );
  const columns = readHeadings(header.cells.slice(0, width), layout, (index) => cellName(header, index));
  const placeOf = (field: string): number => columns.findIndex((column) => column?.field === field);
  if (layout.needsOneOf.every((field) => placeOf(field) < 0)) {
    throw new TypeError(
      `${layout.name}: row ${header.number}, the header, has no ${layout.needsOneOf.join(' or ')} column`,
    );
  }
  const typeAt = placeOf('type');
  const lines = grid.lines.filter((line, at) => !isAside(line, grid, typeAt, at === grid.lines.length - 1));
  expectRowCount(lines.length, `${layout.name}: below the header in row ${header.number}`);
  const narrowest = lines.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);

  return lines.map((line) => {
    const where = (field: Field): string =>
      placeOf(field) < 0
        ? `${layout.name}: row ${line.number} (${field})`
        : `${cellName(line, placeOf(field))} (${field})`;
    const row: Row<Field> = { cells: {}, isFromGrid: true, where };
    const fix = `Put quotes around a cell that holds ${describe(grid.separator)}`;
    for (const [index, value] of line.cells.entries()) {
      const column = columns[index];
      if (column && value) row.cells[column.field] = { value, unit: column.unit };
      // Numbers down a first column with no heading are only a count of the rows.
      else if (value && !header.cells[index] && !(index === 0 && /^\d+$/.test(value))) {
        throw new TypeError(
          `${cellName(line, index)}: ${describe(value)} has no heading above it. ${fix}, or add a heading.`,
        );
      }
    }
    if (isShifted(line, grid, narrowest)) {
      throw new TypeError(
        `${layout.name}: row ${line.number} has more cells than the header, as if from a decimal comma. ${fix}.`,
      );
    }
    return row;
  });
}

/** The list of rows in a JSON document, and its path. */
function listIn<Field extends string>(data: unknown, { name, lists }: Layout<Field>): [unknown, string] {
  if (Array.isArray(data)) return [data, `${name}: `];
  expectThat(isRecord(data), name, `a file's bytes or text, a list, or an object with ${lists[0]}`, data);
  const keys = Object.keys(data);
  const versions = keys.filter((key) => normalize(key) === 'version').map((key) => data[key]);
  for (const version of versions) {
    expectVersion({ version: typeof version === 'string' ? Number(version) : version }, name);
    expectThat(version === 1 || version === '1', `${name}.version`, '1', version);
  }
  const list = keys.find((key) => lists.includes(normalize(key)));
  if (list === undefined) throw new TypeError(`${name}.${lists[0]}: missing; expected a list of ${lists[0]}`);
  const unknown = keys.find((key) => key !== list && !JSON_EXTRAS.includes(normalize(key)));
  if (unknown !== undefined)
    throw new TypeError(`${name}: unknown field ${describe(unknown)}; expected version and ${lists[0]}`);
  return [data[list], `${name}: ${normalize(list)}`];
}

function rowsOfJson<Field extends string>(data: unknown, layout: Layout<Field>): Row<Field>[] {
  const [list, path] = listIn(data, layout);
  expectThat(Array.isArray(list), path, 'a list', list);
  expectRowCount(list.length, layout.name);
  // Rows nearly always share their keys, so each set of keys is matched once.
  const matched = new Map<string, (Column<Field> | undefined)[]>();
  return Array.from(list, (item: unknown, index) => {
    const here = `${path}[${index}]`;
    expectThat(isRecord(item), here, 'an object', item);
    const keys = Object.keys(item);
    expectThat(keys.length <= MAX_COLUMNS, here, `at most ${MAX_COLUMNS} fields`, keys.length);
    const id = JSON.stringify(keys);
    if (!matched.has(id))
      matched.set(
        id,
        readHeadings(keys.map(tidy), layout, () => here),
      );
    const row: Row<Field> = { cells: {}, isFromGrid: false, where: (field) => `${here}.${field}` };
    for (const [at, column] of matched.get(id)!.entries()) {
      const given = item[keys[at]!];
      if (!column || given === null || given === undefined) continue;
      expectThat(
        typeof given === 'string' || typeof given === 'number',
        row.where(column.field),
        'text or a number',
        given,
      );
      const value = typeof given === 'string' ? tidy(given) : given;
      if (value !== '') row.cells[column.field] = { value, unit: column.unit };
    }
    return row;
  });
}

/** The rows of a table that came as bytes, as JSON, CSV, TSV or Markdown text, or as parsed JSON. */
export function readRows<Field extends string>(input: unknown, layout: Layout<Field>): Row<Field>[] {
  const { name, listing } = layout;
  const file = readText(input, name);
  if (typeof file !== 'string' || looksLikeJson(file)) return rowsOfJson(parseJson(file, name), layout);
  const grid = readGrid(file, (cells) => scoreHeadings(cells, layout), name);
  if (!grid && /^[^\n]{1,300}\.(csv|tsv|md|json|txt)$/i.test(file))
    throw new TypeError(`${name}: expected the contents of a file, received what looks like its path`);
  if (!grid)
    throw new TypeError(`${name}: no header row was found; expected one that names the columns ${listing}`);
  return rowsOfGrid(grid, layout);
}
