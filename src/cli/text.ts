import type { Finding } from '../core/index.js';

export { clock } from '../core/pacing/lint/stretches.js';

const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu;

/** Text on one line, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(CONTROLS, ' ');
}

/** Rows in columns, left-aligned. */
export function table(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return cells
    .map(
      (row) =>
        `${row
          .map((cell, i) => cell.padEnd(widths[i]!))
          .join('  ')
          .trimEnd()}\n`,
    )
    .join('');
}

/** JSON with the same characters escaped. `JSON.stringify` itself escapes only those below a space. */
export function json(value: unknown): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const text = JSON.stringify(value, null, 2).replace(CONTROLS, (run) => run.replace(/[^\n]/g, escape));
  return `${text}\n`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function listFindings(where: string, findings: readonly Finding[]): string {
  return findings
    .map(
      ({ place, rule, message, remedy }) =>
        `${printable(`${where}: ${place.label}: ${rule}: ${message}`)}\n  ${printable(remedy)}\n`,
    )
    .join('');
}
