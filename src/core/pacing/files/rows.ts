import { describe, expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import { expectVersion } from '../../schema.js';
import type { FileOptions } from '../../text.js';
import type { Cell, Row } from './cells.js';
import { type Column, fitOf, type Layout, normalize, readHeadings } from './columns.js';
import { isTableText, MAX_FILE_SIZE, parseJson, readContents } from './contents.js';
import { readGrid, tidy } from './grid.js';
import { rowsOfGrid } from './tables.js';

/** How a plan or a beat sheet is read. */
export interface TableFileOptions extends FileOptions {
  /** For editors: gets the file's text, if it had any, and the number that errors give to each row. */
  onRead?: (file: { text: string | undefined; rowNumbers: number[] }) => void;
}

const MAX_ROWS = 100_000;
/** Keys of a JSON file that are for people and editors. */
const JSON_EXTRAS = ['version', 'schema', 'title', 'name', 'description', 'notes', 'comment'];

function expectRowCount(count: number, name: string): void {
  expectThat(count >= 1 && count <= MAX_ROWS, name, `1 to ${MAX_ROWS} rows`, count);
}

/** The list of rows in a JSON document, and its path. */
function listIn(data: unknown, { name, lists }: Layout): [unknown, string] {
  if (Array.isArray(data)) return [data, `${name}: `];
  expectThat(isRecord(data), name, `a file's bytes or text, a list, or an object with ${lists[0]}`, data);
  const keys = Object.keys(data);
  for (const version of keys.filter((key) => normalize(key) === 'version').map((key) => data[key])) {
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

function rowsOfJson(data: unknown, layout: Layout): Row[] {
  const [list, path] = listIn(data, layout);
  expectThat(Array.isArray(list), path, 'a list', list);
  expectRowCount(list.length, layout.name);
  // Rows nearly always share their keys, so each set of keys is matched once.
  const matched = new Map<string, Column[]>();
  return Array.from(list, (item: unknown, number) => {
    const here = `${path}[${number}]`;
    expectThat(isRecord(item), here, 'an object', item);
    const [keys, id] = [Object.keys(item), JSON.stringify(Object.keys(item))];
    const columns = matched.get(id) ?? readHeadings(keys.map(tidy), layout, () => here);
    matched.set(id, columns);
    const cell = (field: string): Cell => {
      const [at, where] = [columns.findIndex((column) => column.field === field), `${here}.${field}`];
      const given = (at < 0 ? '' : item[keys[at]!]) ?? '';
      expectThat(typeof given === 'string' || typeof given === 'number', where, 'text or a number', given);
      const value = typeof given === 'string' ? tidy(given) : given;
      return { name: columns[at]?.name, unit: columns[at]?.unit, value, where, isJson: true };
    };
    return { number, cell };
  });
}

/** The rows of each table in a file that came as bytes, as JSON, CSV, TSV or Markdown text, or as parsed JSON. */
export function readTables(input: unknown, layout: Layout, options: TableFileOptions = {}): Row[][] {
  const [{ name, listing }, { onRead, ...fileOptions }] = [layout, options];
  const file = readContents(input, name, fileOptions, MAX_FILE_SIZE);
  const grid = isTableText(file) ? readGrid(file, (cells) => fitOf(cells, layout), name) : null;
  if (grid === undefined && /^[^\n]{1,300}\.(csv|tsv|md|json|txt)$/i.test(String(file)))
    throw new TypeError(`${name}: expected the contents of a file, received what looks like its path`);
  if (grid === undefined)
    throw new TypeError(`${name}: no header row was found; expected one that names the columns ${listing}`);
  const tables = grid ? rowsOfGrid(grid, layout) : [rowsOfJson(parseJson(file, name), layout)];
  const rowNumbers = tables.flat().map(({ number }) => number);
  if (grid) expectRowCount(rowNumbers.length, `${name}: below the header in row ${grid.header.number}`);
  onRead?.({ text: typeof file === 'string' ? file : undefined, rowNumbers });
  return tables;
}
