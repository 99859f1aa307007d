import { describe } from '../../errors.js';
import type { Seconds } from '../../math.js';
import { unitOf } from './numbers.js';

/** What a kind of table holds, and what people call it. Names are in lower case with no spaces or signs. */
export interface Layout<Field extends string> {
  /** Starts each error. */
  name: string;
  /** Each field's synonyms, as one text with spaces between them. */
  synonyms: Record<Field, string>;
  /** Names that stand for the first of their fields that no other column has taken, or else for nothing. */
  loose?: Record<string, readonly Field[]>;
  /** The fields as the user should write them. */
  listing: string;
  /** The keys under which a JSON object may hold the rows. */
  lists: readonly string[];
  /** Besides `type`, a table needs one of these. */
  needsOneOf: readonly Field[];
}

export interface Column<Field extends string> {
  field: Field;
  /** The unit that the heading gives to bare numbers, as in `length (min)`. */
  unit?: Seconds;
}

export interface Cell {
  /** Trimmed text, or a number from JSON. */
  value: string | number;
  unit?: Seconds;
}

export interface Row<Field extends string> {
  cells: Partial<Record<Field, Cell>>;
  /** False for JSON, whose text no spreadsheet has had to be kept from running. */
  isFromGrid: boolean;
  /** Names one of the row's cells in an error. */
  where(field: Field): string;
}

/** Columns for people, which a reader passes over. */
const FOR_PEOPLE =
  /^(notes?|comments?|remarks?|designernotes?)\d*$|^(id|no|nr|num|number|index|row|order|unnamed\d+|title|start|starttime|end|endtime)$/;
const LONGEST_HEADING = 200;

/** Lower case, with no accents, spaces or signs. */
export function normalize(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

function lookUp<Field extends string>(name: string, { synonyms }: Layout<Field>): Field | undefined {
  return (Object.keys(synonyms) as Field[]).find((field) => ` ${synonyms[field]} `.includes(` ${name} `));
}

/** The column that a heading such as `Spawn Interval`, `length_sec` or `Duration (min)` stands for. */
export function matchHeading<Field extends string>(
  heading: string,
  layout: Layout<Field>,
): Column<Field> | undefined {
  if (heading.length > LONGEST_HEADING) return undefined;
  const exact = lookUp(normalize(heading), layout);
  if (exact) return { field: exact };
  const [, name, aside] =
    /^(.+?)[([](.*)[)\]]\W*$/s.exec(heading) ??
    /^(.+?)(?:[\s_-]+in)?[\s_/,-]+([a-z]+)$/is.exec(heading) ??
    /^(.+[a-z])([A-Z][a-z]*)$/.exec(heading) ??
    [];
  const field = name === undefined ? undefined : lookUp(normalize(name), layout);
  if (!field) return undefined;
  const word = aside!
    .trim()
    .toLowerCase()
    .replace(/^in\s+|\.$/g, '');
  const unit = unitOf(word);
  // Any other aside, such as `(frames)`, could change what the numbers mean.
  const isHarmless = /^(optional|required|name|cue|m+:ss|h+:mm:ss|\d\s*(-|–|\.\.|to)\s*\d)$/.test(word);
  return unit !== undefined || isHarmless ? { field, unit } : undefined;
}

/** How many of the headings are columns of the layout, if one of them is the type. Otherwise 0. */
export function scoreHeadings<Field extends string>(
  headings: readonly string[],
  layout: Layout<Field>,
): number {
  const fields = new Set<string>();
  for (const heading of headings.slice(0, 100)) {
    const loose =
      layout.loose && Object.hasOwn(layout.loose, normalize(heading)) ? layout.loose[normalize(heading)] : [];
    const field = matchHeading(heading, layout)?.field ?? loose?.[0];
    if (field) fields.add(field);
  }
  return fields.has('type') ? fields.size : 0;
}

/** One entry for each heading: undefined where it is blank or for people. `where` names a heading in errors. */
export function readHeadings<Field extends string>(
  headings: readonly string[],
  layout: Layout<Field>,
  where: (index: number) => string,
): (Column<Field> | undefined)[] {
  const columns = headings.map((heading) => matchHeading(heading, layout));
  const placeOf = (field: Field): number => columns.findIndex((column) => column?.field === field);
  for (const [index, heading] of headings.entries()) {
    const [column, name] = [columns[index], normalize(heading)];
    if (column) {
      const first = placeOf(column.field);
      if (first === index) continue;
      const both = `${describe(headings[first])} and ${describe(heading)}`;
      throw new TypeError(
        `${where(index)}: ${both} both give the ${column.field}. Remove one, or call it notes.`,
      );
    }
    if (layout.loose && Object.hasOwn(layout.loose, name)) {
      const field = layout.loose[name]!.find((candidate) => placeOf(candidate) < 0);
      columns[index] = field && { field };
    } else if (name && !FOR_PEOPLE.test(name) && !heading.startsWith('#')) {
      const known = `expected ${layout.listing}, or a name that starts with # for a column to pass over`;
      throw new TypeError(`${where(index)}: unknown column ${describe(heading)}; ${known}`);
    }
  }
  return columns;
}
