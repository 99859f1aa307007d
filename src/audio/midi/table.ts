// Rows of numbers in one typed array. A worker hands that over at no cost, where cloning an object for each note of a
// long file would hold up the page.
import type { Beats } from '../transport/types.js';
import { countLeading } from './sorted.js';

type Timed<Row> = Record<keyof Row, number> & { readonly beat: Beats };

/** Rows in order of `beat`, column by column. */
export interface Table<Row> {
  readonly beats: Float64Array;
  readonly columns: readonly (readonly [field: keyof Row, values: Float64Array])[];
}

export function toTable<Row extends Timed<Row>>(rows: readonly Row[]): Table<Row> {
  const fields = Object.keys(rows[0] ?? {}).filter((field) => field !== 'beat') as (keyof Row)[];
  const data = new Float64Array(rows.length * (fields.length + 1));
  const column = (field: keyof Row, index: number): Float64Array => {
    const values = data.subarray(index * rows.length, (index + 1) * rows.length);
    rows.forEach((row, i) => (values[i] = row[field]));
    return values;
  };
  return { beats: column('beat', 0), columns: fields.map((field, i) => [field, column(field, i + 1)]) };
}

function rowOf<Row>({ beats, columns }: Table<Row>, index: number): Row {
  const row = { beat: beats[index] } as Record<keyof Row, number>;
  for (const [field, values] of columns) row[field] = values[index]!;
  return row as Row;
}

/** The rows that begin from `from` up to, but not at, `to`. */
export function rowsBetween<Row>(table: Table<Row>, from: Beats, to: Beats): Row[] {
  const rows: Row[] = [];
  for (let i = countLeading(table.beats, (beat) => beat < from); table.beats[i]! < to; i++)
    rows.push(rowOf(table, i));
  return rows;
}

/** The last row that has begun by `beat`. */
export function rowAt<Row>(table: Table<Row>, beat: Beats): Row | undefined {
  const count = countLeading(table.beats, (start) => start <= beat);
  return count > 0 ? rowOf(table, count - 1) : undefined;
}
