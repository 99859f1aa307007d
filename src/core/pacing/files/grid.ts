import Papa from 'papaparse';
import { expectThat } from '../../errors.js';

/** One row of a table's text. `number` counts from 1, as in an editor or a spreadsheet. */
export interface Line {
  number: number;
  cells: string[];
}

/** A table from its header down, with no empty rows. */
export interface Grid {
  header: Line;
  lines: Line[];
  separator: string;
}

/** Says how well some cells fit as a header. 0 is not at all. */
type Score = (cells: readonly string[]) => number;

const SEPARATORS = [',', ';', '\t', '|'];
const MAX_LINES = 250_000;
const MAX_SEPARATORS = 3_000_000;
const MAX_LINE_LENGTH = 100_000;
/** How far down the header may stand. */
const HEAD_ROWS = 100;

/** Without stray spaces, invisible marks, or the `="…"` that keeps a spreadsheet from converting a cell. */
export function tidy(cell: string): string {
  const text = cell.replace(/[\u200b\ufeff]/g, '').trim();
  return text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1).trim() : text;
}

/** Splits off the empty rows that a spreadsheet can leave at the end, which may be a million, then checks the size. */
function linesOf(file: string, name: string): string[] {
  let end = file.length;
  while (end > 0 && ',; \t\r\n'.includes(file[end - 1]!)) end--;
  while (end < file.length && !'\r\n'.includes(file[end]!)) end++;
  const separator = /[,;\t|]/g;
  for (let count = 1; separator.test(file) && separator.lastIndex <= end; count++) {
    if (count > MAX_SEPARATORS)
      throw new RangeError(`${name}: the file has more than ${MAX_SEPARATORS} cells`);
  }
  const lines = file.slice(0, end).split(/\r{0,2}\n|\r/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new RangeError(`${name}: the file has more than ${MAX_LINES} lines`);
  const long = lines.findIndex(({ length }) => length > MAX_LINE_LENGTH);
  expectThat(
    long < 0,
    `${name}: row ${long + 1}`,
    `at most ${MAX_LINE_LENGTH} characters`,
    lines[long]?.length,
  );
  return lines;
}

function markdownCells(line: string): string[] {
  const cells = line
    .trim()
    .replace(/^\|/, '')
    .split(/(?<!\\)\|/);
  return cells.map((cell) => {
    const text = tidy(cell).replace(/^(\*{1,3}|_{1,3}|`)([^*`]+)\1$/, '$2');
    return text.replace(/\\([|*_\\`[\]<>#])/g, '$1').trim();
  });
}

function isMarkdownRule(line = ''): boolean {
  return line.includes('|') && line.includes('-') && /^[\s|:-]+$/.test(line);
}

/** The one table in a Markdown page whose header fits. Prose and other tables are passed over. */
function readMarkdown(lines: readonly string[], score: Score, name: string): Grid | undefined {
  let grid: Grid | undefined;
  let [isOurs, isUnbroken] = [false, false];
  const nextFilled = (index: number): number => (lines[index + 1]?.trim() === '' ? index + 2 : index + 1);
  for (let index = 0; index < lines.length; index++) {
    const text = lines[index]!;
    const isRow: boolean = text.trimStart().startsWith('|') || (isUnbroken && text.includes('|'));
    const line = (): Line => ({ number: index + 1, cells: markdownCells(text) });
    // A row of dashes under a row of the table is an empty row, and starts no table.
    if (text.includes('|') && !isUnbroken && isMarkdownRule(lines[nextFilled(index)])) {
      isOurs = score(line().cells) > 1;
      if (isOurs && grid) {
        const first = `a second table, after the one at row ${grid.header.number}`;
        throw new TypeError(
          `${name}: row ${index + 1} starts ${first}. Join them, or keep one in each file.`,
        );
      }
      if (isOurs) grid = { header: line(), lines: [], separator: '|' };
      index = nextFilled(index);
      isUnbroken = true;
    } else {
      if (isRow && isOurs && !isMarkdownRule(text)) grid!.lines.push(line());
      isUnbroken = isRow;
    }
  }
  return grid;
}

function parseDelimited(text: string, separator: string, preview = 0): Papa.ParseResult<string[]> {
  // Papa takes a quote that follows a space for plain text, so stray spaces around quoted cells go first.
  const padded = new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*") *(?=[${separator}]|$)`, 'gm');
  return Papa.parse<string[]>(text.replace(padded, '$1$2'), { delimiter: separator, newline: '\n', preview });
}

/** Tries each separator on the first rows, and takes the one under which some row is the best header. */
function readDelimited(lines: readonly string[], score: Score, name: string): Grid | undefined {
  const declared = /^"?sep=([^\w\s"\\\]^]|\t)/i.exec(lines[0]!)?.[1];
  const head = lines
    .slice(0, 2 * HEAD_ROWS)
    .join('\n')
    .slice(0, 2 * MAX_LINE_LENGTH);
  let best = { fit: 1, separator: '', index: 0 };
  for (const separator of declared ? [declared] : SEPARATORS) {
    for (const [index, cells] of parseDelimited(head, separator, HEAD_ROWS).data.entries()) {
      const fit = cells.length > 1 ? score(cells.slice(0, 100).map(tidy)) : 0;
      if (fit > best.fit) best = { fit, separator, index };
    }
  }
  const { separator, index } = best;
  if (!separator) return undefined;
  const { data, errors } = parseDelimited(lines.join('\n'), separator);
  const broken = errors.find(({ row = index }) => row >= index);
  if (broken) {
    const fix = 'Put the whole cell in quotes, and double each quote inside it.';
    throw new SyntaxError(
      `${name}: row ${(broken.row ?? index) + 1} has a quote that is not closed at the end of its cell. ${fix}`,
    );
  }
  const [header, ...rest] = data
    .slice(index)
    .map((cells, at) => ({ number: index + at + 1, cells: cells.map(tidy) }));
  return { header: header!, lines: rest, separator };
}

/** Finds the table in CSV, TSV or Markdown text. Undefined when no row fits as a header. */
export function readGrid(text: string, score: Score, name: string): Grid | undefined {
  const lines = linesOf(text, name);
  const grid = readMarkdown(lines, score, name) ?? readDelimited(lines, score, name);
  return grid && { ...grid, lines: grid.lines.filter(({ cells }) => cells.some(Boolean)) };
}
