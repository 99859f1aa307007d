import { describe, mismatch } from '../../errors.js';
import type { Seconds } from '../../math.js';

const UNITS: readonly [spelling: RegExp, size: Seconds][] = [
  [/^(s|secs?|seconds?|"|″|”|'')$/, 1],
  [/^(m|mins?|minutes?|'|′|’)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(ms|msecs?|milliseconds?)$/, 0.001],
];

const LENGTH = 'a length such as 90, 90s, 1:30 or 1.5 min';
/** Longer than any way to write one length, and short enough for the patterns below to be quick. */
const LONGEST_NUMBER = 60;

/** Japanese and Chinese keyboards type full-width digits, points and colons. */
function narrow(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (char) => char.normalize('NFKC'));
}

export function unitOf(word: string): Seconds | undefined {
  return UNITS.find(([spelling]) => spelling.test(word))?.[1];
}

/** A number with a decimal point or comma, and any grouping that cannot be one of those. NaN for anything else. */
export function parseNumber(written: string): number {
  if (written.length > LONGEST_NUMBER) return NaN;
  const text = narrow(written);
  if (/^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text.replace(',', '.'));
  const [, whole, group, point, fraction] =
    /^(\d{1,3}([\s,.'’])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?$/.exec(text) ?? [];
  return whole === undefined || group === point
    ? NaN
    : Number(`${whole.replace(/\D/g, '')}.${fraction ?? 0}`);
}

function ambiguous(where: () => string, text: string, readings: string): TypeError {
  return new TypeError(`${where()}: ${describe(text)} could mean ${readings}`);
}

/** `m:ss` or `h:mm:ss`. */
function parseClock(text: string, where: () => string): Seconds | undefined {
  const [, hours, minutes, seconds, noon] =
    /^(?:(\d+):(?=\d\d:))?(\d+):([0-5]\d(?:[.,]\d+)?)\s*(?:min|([ap]m))?$/.exec(text) ?? [];
  if (seconds === undefined) return undefined;
  // A spreadsheet takes a typed 1:30 for half past one, and saves it as 1:30:00 or 1:30 AM.
  if (noon || (Number(hours) > 0 && seconds === '00')) {
    throw ambiguous(
      where,
      text,
      'minutes and seconds that a spreadsheet took for a time of day. Write it with units, such as 90s or 90 min.',
    );
  }
  return Number(hours ?? 0) * 3600 + Number(minutes) * 60 + parseNumber(seconds);
}

/** One or more numbers with their units, from the largest down: `1.5 min`, `1m30s`, `1 min 30`. */
function parseParts(text: string, bareUnit: Seconds, where: () => string): Seconds {
  let [total, previous, consumed] = [0, Infinity, 0];
  for (const [part, digits, word] of text.matchAll(
    /([.,]?\d(?:[\d.,]|[\s'’](?=\d{3}\b)|e[+-]?(?=\d))*)\s*([a-z]+|''|["″”'′’])?\.?[\s,]*(?:and\s+)?/gy,
  )) {
    const [, whole, fraction] = /^([1-9]\d{0,2})[.,](\d{3})$/.exec(digits!) ?? [];
    if (whole)
      throw ambiguous(
        where,
        text,
        `${whole}${fraction} or ${Number(`${whole}.${fraction}`)}. Write it with no separator, or with fewer decimals.`,
      );
    const unit = word ? unitOf(word) : consumed === 0 ? bareUnit : previous / 60;
    if (unit === undefined || unit >= previous || (!word && consumed > 0 && unit < 1)) return NaN;
    total += parseNumber(digits!) * unit;
    previous = unit;
    consumed += part.length;
  }
  return consumed > 0 && consumed === text.length ? total : NaN;
}

/** A duration as people write it. A bare number is in `unit`. Throws an error that starts with `where`. */
export function parseDuration(value: string | number, unit: Seconds, where: () => string): Seconds {
  let seconds = typeof value === 'number' ? value * unit : NaN;
  if (typeof value === 'string' && value.length <= LONGEST_NUMBER) {
    const text = narrow(value)
      .toLowerCase()
      .replace(/^(every|about|approx\.?|ca\.?|~|≈|\+)\s*/, '');
    if (/\d\s*[a-z]*\s*(-|–|—|\bto\b)\s*\d/.test(text) && !/\de-\d/.test(text)) {
      throw ambiguous(where, value, 'a range or a date. Write one length, such as 90s.');
    }
    seconds = parseClock(text, where) ?? parseParts(text, unit, where);
  }
  if (Number.isNaN(seconds)) throw new TypeError(mismatch(where(), LENGTH, value));
  // So that 1.1 min is exactly the 66 that it would be as 66s.
  return Number(seconds.toPrecision(12));
}
