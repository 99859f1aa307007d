import Papa from 'papaparse';
import { type BeatSheet, parseBeatSheet } from 'tension-engine';
import { openDocument } from '../../state/document.js';
import { count } from '../../base/format.js';
import { EXAMPLE_SHEET } from './example-sheet.js';

/** A sheet is kept as its text, so that notes, and a mistake that is being mended, are kept too. */
export interface SheetText {
  name: string;
  text: string;
}

interface StoredSheet {
  own: SheetText | null;
  /** The example is shown in front of the visitor's own sheet, which stays. */
  showsExample: boolean;
  /** The example as it was changed while there was a sheet of their own. */
  example?: string;
}

export const EXAMPLE: SheetText = { name: 'The drowned crypt', text: EXAMPLE_SHEET };
const UNNAMED = 'Your sheet';

function toCsv({ rows }: BeatSheet): string {
  const seconds = (length: number | null): string => (length ? `${length}s` : '');
  const fields = ['type', 'action', 'length', 'signal', 'spawn interval', 'level', 'trigger', 'role'];
  const data = rows.map(({ type, action, length, signal, spawnInterval, level, trigger, role }) => [
    type,
    action,
    seconds(length),
    signal,
    seconds(spawnInterval),
    level,
    trigger,
    role,
  ]);
  return `${Papa.unparse({ fields, data }, { newline: '\n' })}\n`;
}

function readStored({ own, showsExample, example }: StoredSheet): StoredSheet {
  if (own === null) return { own, showsExample: true };
  if (typeof own?.name !== 'string' || typeof own.text !== 'string')
    throw new TypeError('expected the name and the text of a beat sheet');
  const sheet = { own: { name: own.name, text: own.text }, showsExample: showsExample === true };
  return typeof example === 'string' ? { ...sheet, example } : sheet;
}

export function shownSheet({ own, showsExample, example }: StoredSheet): SheetText {
  if (own && !showsExample) return own;
  return example === undefined ? EXAMPLE : { ...EXAMPLE, text: example };
}

/** The text as it stands, named for what it is. Excel needs the byte order mark to read a table as UTF-8. */
export function sheetFile({ name, text }: SheetText): { name: string; text: string } {
  const stem = name.replace(/\.(csv|tsv|md|json|txt)$/i, '');
  if (/^\s*[[{]/.test(text)) return { name: `${stem}.json`, text };
  if (/^\s*\|/m.test(text)) return { name: `${stem}.md`, text };
  return { name: `${stem}.${text.includes('\t') ? 'tsv' : 'csv'}`, text: `\uFEFF${text}` };
}

export const sheetDocument = openDocument<StoredSheet>({
  key: 'sheet',
  title: 'beat sheet',
  initial: { own: null, showsExample: true },
  read: readStored,
  fromRelease: ({ name, content }: { name: string; content: unknown }): StoredSheet => ({
    own: { name, text: toCsv(parseBeatSheet(content)) },
    showsExample: false,
  }),
  toFile: (stored) => sheetFile(shownSheet(stored)),
  describe(stored) {
    const { name, text } = shownSheet(stored);
    return `${name}, ${count(text.split('\n').filter((line) => line.trim()).length, 'line')}`;
  },
});

export function openSheet(own: SheetText): void {
  sheetDocument.replace(`Opened ${own.name}`, { own, showsExample: false });
}

export function startEmptySheet(): void {
  sheetDocument.replace('Started an empty sheet', { own: { name: UNNAMED, text: '' }, showsExample: false });
}

/** A change to the example makes it the visitor's own sheet, unless they have one already. */
export function typeSheet(text: string): void {
  sheetDocument.edit(
    'Edited the sheet',
    (stored) =>
      stored.own && stored.showsExample
        ? { ...stored, example: text }
        : { ...stored, own: { name: stored.own?.name ?? UNNAMED, text }, showsExample: false },
    'typing',
  );
}

export function showExample(showsExample: boolean): void {
  const label = showsExample ? 'Went back to the example' : 'Went back to your sheet';
  sheetDocument.edit(label, (stored) => ({ ...stored, showsExample }));
}
