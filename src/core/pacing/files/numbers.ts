import { describe } from '../../errors.js';
import type { Seconds } from '../../math.js';

const UNITS: readonly [spelling: RegExp, size: Seconds][] = [
  [/^(s|secs?|seconds?|"|″|”|'')$/, 1],
  [/^(m|mins?|minutes?|'|′|’)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(ms|msecs?|milliseconds?)$/, 0.001],
];

interface TimeCell {
  value: string | number;
  where: string;
  unit: string;
  /** Whether its column has a cell like `0:01:30`, which no spreadsheet makes of a typed `m:ss`. */
  showsSeconds: boolean;
}

/** Longer than any way to write one length, and short enough for the patterns below to be quick. */
const LONGEST_NUMBER = 60;

/** Japanese and Chinese keyboards type full-width digits, points and colons. */
function narrow(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (char) => char.normalize('NFKC'));
}

function unitOf(word: string): Seconds | undefined {
  return UNITS.find(([spelling]) => spelling.test(word))?.[1];
}

/** Whether a heading's note, such as `min` or `m:ss`, says how its times are written. */
export function isTimeUnit(note: string): boolean {
  return unitOf(note) !== undefined || /^(m+:ss|h+:mm(:ss)?)$/.test(note);
}

/** A number with a decimal point or comma, and any grouping that cannot be one of those. NaN for anything else. */
export function parseNumber(written: string): number {
  if (written.length > LONGEST_NUMBER) return NaN;
  const text = narrow(written);
  if (/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text.replace(',', '.'));
  const [, whole, group, point, fraction] =
    /^(\d{1,3}([\s,.'’])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?$/.exec(text) ?? [];
  return whole && group !== point ? Number(`${whole.replace(/\D/g, '')}.${fraction ?? 0}`) : NaN;
}

function ambiguous(where: string, text: string, readings: string): TypeError {
  return new TypeError(`${where}: ${describe(text)} could mean ${readings}`);
}

/** `m:ss` or `h:mm:ss`. A spreadsheet takes a typed 0:35 for a time of day, and saves 00:35:00 or 12:35 AM. */
function parseClock(text: string, { unit, where, showsSeconds }: TimeCell): Seconds | undefined {
  const [, first, middle, last, noon] =
    /^(\d+)(?::(\d\d))?:([0-5]\d(?:[.,]\d+)?)\s*(?:min|([ap])\.?\s?m\.?)?$/.exec(text) ?? [];
  if (last === undefined) return undefined;
  const hours = noon ? (Number(first) % 12) + (noon === 'p' ? 12 : 0) : Number(first);
  const seconds = middle ? parseNumber(last) : 0;
  const withHours = hours * 3600 + parseNumber(middle ?? last) * 60 + seconds;
  if (!middle && !noon) return unit.startsWith('h') && !unit.endsWith(':ss') ? withHours : withHours / 60;
  const isPlain = !noon && (seconds > 0 || (showsSeconds && withHours < 600));
  if (isPlain || withHours === 0 || unit.startsWith('h')) return withHours;
  if (unit.endsWith(':ss')) return seconds > 0 ? withHours : withHours / 60;
  const fix = 'Write it with units, such as 35s or 35 min, or end the heading with (m:ss) or (h:mm:ss).';
  throw ambiguous(where, text, `minutes and seconds that a spreadsheet took for a time of day. ${fix}`);
}

/** One or more numbers with their units, from the largest down: `1.5 min`, `1m30s`, `1 min 30`. */
function parseParts(text: string, bareUnit: Seconds, where: string): Seconds {
  let [total, previous, consumed] = [0, Infinity, 0];
  for (const [part, digits, word] of text.matchAll(
    /([.,]?\d(?:[\d.,]|[\s'’](?=\d{3}\b)|e[+-]?(?=\d))*)\s*([a-z]+|''|["″”'′’])?\.?[\s,]*(?:and\s+)?/gy,
  )) {
    const [, whole, fraction] = /^([1-9]\d{0,2})[.,](\d{3})$/.exec(digits!) ?? [];
    const readings = whole && `${whole}${fraction} or ${Number(`${whole}.${fraction}`)}`;
    if (readings)
      throw ambiguous(where, text, `${readings}. Write it with no separator, or with fewer decimals.`);
    const unit = word ? unitOf(word) : consumed === 0 ? bareUnit : previous / 60;
    if (unit === undefined || unit >= previous || (!word && consumed > 0 && unit < 1)) return NaN;
    total += parseNumber(digits!) * unit;
    previous = unit;
    consumed += part.length;
  }
  return consumed > 0 && consumed === text.length ? total : NaN;
}

/** A duration as people write it, or NaN. */
export function parseDuration(cell: TimeCell): Seconds {
  const [{ value, where }, bareUnit] = [cell, unitOf(cell.unit) ?? 1];
  if (typeof value === 'number') return value * bareUnit;
  if (value.length > LONGEST_NUMBER) return NaN;
  const text = narrow(value.toLowerCase()).replace(/^(every|about|approx\.?|ca\.?|~|≈|\+)\s*/, '');
  if (/\d\s*[a-z]*\s*(-|–|—|\bto\b)\s*\d/.test(text) && !/\de-\d/.test(text))
    throw ambiguous(where, value, 'a range or a date. Write one length, such as 90s.');
  return parseClock(text, cell) ?? parseParts(text, bareUnit, where);
}
