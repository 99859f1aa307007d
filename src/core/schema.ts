import * as v from 'valibot';
import type { Curve } from './curve.js';
import { acceptedNumbers, describe, mismatch } from './errors.js';

// Schemas are built inside functions: nothing runs at import time, and a bundler drops the unused ones.

export function range(min: number, max: number): v.GenericSchema<number> {
  const accepted = min === max ? `${min}` : acceptedNumbers(min, max);
  return v.pipe(v.number(accepted), v.minValue(min, accepted), v.maxValue(max, accepted));
}

export function curveOf<Output>(output: v.GenericSchema<Output>): v.GenericSchema<Curve<Output>> {
  return v.pipe(
    v.array(v.strictTuple([range(0, 1), output], 'a [tension value, output] pair'), 'a list of points'),
    v.minLength(1, 'at least one point'),
    v.check(
      (points) => points.every((point, i) => i === 0 || point[0] >= points[i - 1]![0]),
      'points in rising order of tension value',
    ),
  );
}

/** A mapping from the tension value to a number from `min` to `max`. */
export function curve(min: number, max: number): v.GenericSchema<Curve> {
  return curveOf(range(min, max));
}

/** An object that refuses unknown keys, and lists the known ones when it does. */
export function fields<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, string> {
  return v.strictObject(entries, `an object with the fields ${Object.keys(entries).join(', ')}`);
}

export function childPath(parent: string, key: unknown): string {
  return parent + (typeof key === 'string' && /^[\w$-]{1,40}$/.test(key) ? `.${key}` : `[${describe(key)}]`);
}

/**
 * Checks data against a schema, and throws one line that names the JSON path, what is accepted and what was
 * received. A schema's own message, if it has one, is the "what is accepted" part.
 */
export function validate<Output>(
  schema: v.GenericSchema<unknown, Output>,
  data: unknown,
  name: string,
): Output {
  const result = v.safeParse(schema, data, {
    abortEarly: true,
    message: (issue) => issue.expected ?? issue.type,
  });
  if (result.success) return result.output;
  const [{ path = [], message, input, expected }] = result.issues;
  const where = path.reduce((parent, { key }) => childPath(parent, key), name);
  if (path.at(-1)?.origin !== 'key') throw new TypeError(mismatch(where, message, input));
  throw new TypeError(
    `${where}: ${expected === 'never' ? 'unknown field' : 'missing or invalid field'}; expected ${message}`,
  );
}

/** Refuses data from a later release before anything else is said about it. */
export function expectVersion(data: unknown, name: string): void {
  const version = (data as { version?: unknown } | null | undefined)?.version;
  if (typeof version === 'number' && version > 1) {
    throw new RangeError(
      `${name}.version: version ${version} is newer than this release. Update tension-engine.`,
    );
  }
}
