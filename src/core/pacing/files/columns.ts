import { describe, expectThat } from '../../errors.js';
import { isTimeUnit } from './numbers.js';

/** What a kind of table holds, and what people call it. Names are in lower case with no spaces or signs. */
export interface Layout {
  /** Starts each error. */
  name: string;
  /** Each field's synonyms, as one text with spaces between them. */
  synonyms: Record<string, string>;
  /** General names. Each gives the first of its fields that no other column gives, or nothing. */
  general: Record<string, string>;
  /** The fields as the user should write them. */
  listing: string;
  /** The keys under which a JSON object may hold the rows. */
  lists: readonly string[];
  /** Besides `type`, a table needs one of these. */
  needsOneOf: readonly string[];
  /** Whether a cell names a known type, which marks its row as data wherever it stands. */
  isType: (cell: string) => boolean;
}

export interface Column {
  /** Undefined where the column is passed over. */
  field?: string;
  /** The heading without its note, normalized. */
  name: string;
  /** The heading's note: `min` in `length (min)`. */
  unit: string;
}

/** The fit of a header that has every column that it needs. */
export const COMPLETE = 100;
const MAX_COLUMNS = 1000;

const FOR_PEOPLE =
  /^(notes?|comments?|remarks?|designernotes?)\d*$|^(id|no|nr|num|number|index|row|order|unnamed\d+|title|start|starttime|end|endtime|)$/;
/** Any other note, such as `(frames)` or `(1-3)`, could change what the numbers mean. */
const HARMLESS = /^(optional|required|name|cue|)$/;
const SCALES: Partial<Record<string, string>> = { level: '1-5', value: '0-1' };

/** Lower case, with no accents, spaces or signs. */
export function normalize(text: string): string {
  const plain = text.slice(0, 200).normalize('NFKD').toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The key of `choices` whose words, separated by spaces, include the text. */
export function lookUp<Key extends string>(text: string, choices: Record<Key, string>): Key | undefined {
  if (Object.hasOwn(choices, text)) return text as Key;
  const word = ` ${normalize(text)} `;
  return (Object.keys(choices) as Key[]).find((key) => ` ${choices[key]} `.includes(word));
}

/** Reads a heading such as `Spawn Interval`, `length_sec` or `Duration (min)`. Undefined if it is unknown. */
function matchHeading(heading: string, layout: Layout): Column | undefined {
  if (heading.length > 200 || !/\p{L}/u.test(heading)) return undefined;
  const [, start = '', note = ''] =
    /^(.+?)[([](.*)[)\]]\W*$/s.exec(heading) ??
    /^(.+?)(?:[\s_-]+in)?[\s_/,-]+([a-z]+)$/is.exec(heading) ??
    /^(.+[a-z])([A-Z][a-z]*)$/.exec(heading) ??
    [];
  const match = (text: string, unit: string): Column | undefined => {
    const [field, name] = [lookUp(text, layout.synonyms), normalize(text)];
    const isScale = unit.replace(/\s*(-|–|\.\.|to)\s*/, '-') === SCALES[field ?? ''];
    const isKnown =
      (field || Object.hasOwn(layout.general, name)) && (isScale || isTimeUnit(unit) || HARMLESS.test(unit));
    return isKnown ? { field, name, unit } : undefined;
  };
  return match(heading, '') ?? match(start, note.toLowerCase().replace(/^\s*(in\s+)?|\.?\s*$/g, ''));
}

/** How well cells fit as a header: 0 with no type column, else `COMPLETE` or the number of known columns. */
export function fitOf(cells: readonly string[], layout: Layout): number {
  const columns = cells.slice(0, COMPLETE - 1).flatMap((cell) => matchHeading(cell, layout) ?? []);
  const fields = columns.map(({ field, name }) => field ?? layout.general[name]!.split(' ')[0]);
  if (!fields.includes('type')) return 0;
  return layout.needsOneOf.some((field) => fields.includes(field)) ? COMPLETE : fields.length;
}

/** The column of each heading. `where` names a heading in errors. */
export function readHeadings(headings: string[], layout: Layout, where: (at: number) => string): Column[] {
  expectThat(headings.length <= MAX_COLUMNS, where(0), `at most ${MAX_COLUMNS} columns`, headings.length);
  const columns = headings.map((heading, index): Column => {
    const column = matchHeading(heading, layout);
    if (column) return column;
    if (FOR_PEOPLE.test(normalize(heading)) || heading.startsWith('#')) return { name: '', unit: '' };
    const fix = /[([]/.test(heading)
      ? 'in brackets, expected a unit such as s, min or m:ss, or 1-5 for a level'
      : `expected ${layout.listing}, or a name that starts with # for a column to pass over`;
    throw new TypeError(`${where(index)}: unknown column ${describe(heading)}; ${fix}`);
  });
  const placeOf = (field: string): number => columns.findIndex((column) => column.field === field);
  for (const [index, { field }] of columns.entries()) {
    if (!field || placeOf(field) === index) continue;
    const both = `${describe(headings[placeOf(field)])} and ${describe(headings[index])}`;
    throw new TypeError(`${where(index)}: ${both} both give the ${field}. Remove one, or call it notes.`);
  }
  // `beat` chooses last, as it often only numbers the rows.
  for (const column of [...columns].sort((a, b) => +(a.name === 'beat') - +(b.name === 'beat')))
    column.field ??= layout.general[column.name]?.split(' ').find((field) => placeOf(field) < 0);
  return columns;
}
