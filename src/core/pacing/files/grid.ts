import Papa from 'papaparse';
import { expectThat } from '../../errors.js';

/** One row of a file, split into cells. `number` counts from 1, as in an editor or a spreadsheet. */
export interface Line {
  number: number;
  cells: string[];
  /** In Markdown: the first line of a table, or text outside any table. */
  kind?: 'header' | 'prose';
}

/** A file's rows that are not empty, and the first of them that fits best as a header. */
export interface Grid {
  lines: Line[];
  header: Line;
  separator: string;
}

const MAX_LINES = 250_000;
const MAX_CELLS = 3_000_000;
const MAX_LINE_LENGTH = 100_000;
/** How far down the first header may stand. */
const HEAD_ROWS = 100;

/** Without stray spaces, invisible marks, or the `="…"` that keeps a spreadsheet from converting a cell. */
export function tidy(cell: string): string {
  const text = cell.replace(/[\u200b\ufeff]/g, '').trim();
  return text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1).trim() : text;
}

/** Drops the empty rows that a spreadsheet can leave at the end, which may be a million, then checks the size. */
function splitLines(file: string, name: string): string[] {
  let end = file.length;
  while (end > 0 && ',; \t\r\n'.includes(file[end - 1]!)) end--;
  while (end < file.length && !'\r\n'.includes(file[end]!)) end++;
  const text = file.slice(0, end);
  const cells = text.replace(/[^,;\t|]+/g, '').length;
  if (cells > MAX_CELLS) throw new RangeError(`${name}: the file has more than ${MAX_CELLS} cells`);
  const lines = text.split(/\r{0,2}\n|\r/, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new RangeError(`${name}: the file has more than ${MAX_LINES} lines`);
  const long = lines.findIndex(({ length }) => length > MAX_LINE_LENGTH);
  const most = `at most ${MAX_LINE_LENGTH} characters`;
  expectThat(long < 0, `${name}: row ${long + 1}`, most, lines[long]?.length);
  return lines;
}

function isMarkdownRule(line = ''): boolean {
  return line.includes('|') && line.includes('-') && /^[\s|:-]+$/.test(line);
}

function markdownCell(cell: string): string {
  const text = tidy(cell).replace(/^(\*{1,3}|_{1,3}|`)([^*`]+)\1$/, '$2');
  return text.replace(/\\([|*_\\`[\]<>#])/g, '$1').trim();
}

/** The lines of a Markdown page, less its comments. */
function readMarkdown(page: string): Line[] {
  const comments = /^ *<!--[^]*?(?:-->|$(?![^]))|<!--[^|<\n]*?-->/gm;
  const blank = (text: string): string => (text.endsWith('-->') ? text.replace(/.+/g, '') : text);
  const lines = page.replace(comments, blank).split('\n');
  let [hasOuterPipes, isInTable] = [true, false];
  return lines.flatMap((text, index): Line[] => {
    if (isMarkdownRule(text)) return [];
    const [hasPipe, isPiped] = [text.includes('|'), /^\s*\|/.test(text)];
    // A row of dashes under a row of the table is an empty row, and starts no table.
    const isHeader = hasPipe && !isInTable && isMarkdownRule(lines[index + 1]?.trim() || lines[index + 2]);
    if (isHeader) hasOuterPipes = isPiped;
    isInTable = hasPipe && (isInTable || isPiped || !hasOuterPipes);
    const kind = isHeader ? 'header' : isInTable ? undefined : 'prose';
    const cells = text.replace(/^\s*\|/, '').split(/(?<!\\)\|/);
    return [{ number: index + 1, cells: cells.map(markdownCell), kind }];
  });
}

function readDelimited(text: string, separator: string, preview = 0): { lines: Line[]; broken: number[] } {
  // Papa takes a quote that follows a space for plain text, so stray spaces around quoted cells go first.
  const padded = new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*") *(?=[${separator}]|$)`, 'gm');
  const options = { delimiter: separator, newline: '\n', preview } as const;
  const { data, errors } = Papa.parse<string[]>(text.replace(padded, '$1$2'), options);
  const lines = data.map((cells, index) => ({ number: index + 1, cells: cells.map(tidy) }));
  return { lines, broken: errors.map(({ row = 0 }) => row + 1) };
}

/** Splits CSV, TSV or Markdown text in the way that gives the best header. Undefined when no row fits as one. */
export function readGrid(file: string, fitOf: (cells: string[]) => number, name: string): Grid | undefined {
  const text = splitLines(file, name).join('\n');
  const markdown = text.includes('|') ? readMarkdown(text) : [];
  const isMarkdown = markdown.some(({ kind }) => kind === 'header');
  const declared = /^"?sep=([^\w\s"\\\]^]|\t)/i.exec(text)?.[1];
  const start = text.slice(0, 2 * MAX_LINE_LENGTH);
  const [best] = (declared ? [declared] : ['|', ',', ';', '\t'])
    .flatMap((separator) => {
      const isPage = isMarkdown && separator === '|';
      const head = isPage ? markdown : readDelimited(start, separator, HEAD_ROWS).lines;
      const headers = head.filter(({ cells, kind }) => (isPage ? kind === 'header' : cells.length > 1));
      return headers.map((header) => ({ header, separator, isPage, fit: fitOf(header.cells) }));
    })
    .sort((a, b) => b.fit - a.fit || a.header.number - b.header.number);
  if (!best?.fit) return undefined;
  const { header, separator, isPage } = best;
  const { lines, broken } = isPage ? { lines: markdown, broken: [] } : readDelimited(text, separator);
  const row = broken.find((number) => number >= header.number);
  const fix = 'Put the whole cell in quotes, and double each quote inside it.';
  if (row) throw new SyntaxError(`${name}: row ${row} has a quote that is not closed. ${fix}`);
  return { header, separator, lines: lines.filter(({ cells }) => cells.some(Boolean)) };
}
