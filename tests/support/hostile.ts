import fc from 'fast-check';
import { expect } from 'vitest';

const KEYS = ['__proto__', 'constructor', 'prototype', 'toString', 'version', '', '<b>x</b>', 'a\nb'];
const DEEP_LIST = '['.repeat(20_000) + ']'.repeat(20_000);
const DEEP_OBJECT = '{"a":'.repeat(20_000) + '1' + '}'.repeat(20_000);
const MARK = '@@hostile@@';

/** JSON text to put in the place of one value. */
const replacement = fc.oneof(
  { weight: 5, arbitrary: fc.json({ maxDepth: 2 }) },
  {
    weight: 5,
    arbitrary: fc.constantFrom(
      'null',
      '-1',
      '0',
      '0.5',
      '2',
      '1e999',
      '-1e999',
      '1e15',
      '""',
      '[]',
      '{}',
      'true',
    ),
  },
  { weight: 1, arbitrary: fc.constantFrom(DEEP_LIST, DEEP_OBJECT, JSON.stringify('x'.repeat(200_000))) },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      '{"__proto__":{"polluted":1}}',
      '{"constructor":{"prototype":{"polluted":1}}}',
    ),
  },
);

function paths(value, path = []) {
  if (typeof value !== 'object' || !value) return [path];
  const keys = Array.isArray(value) ? Object.keys(value).slice(0, 6) : Object.keys(value);
  return [path, ...keys.flatMap((key) => paths(value[key], [...path, key]))];
}

/** Text cut short, or with a stretch replaced. */
export function damagedText(text: string) {
  const at = fc.nat(text.length);
  return fc.oneof(
    at.map((end) => text.slice(0, end)),
    fc
      .tuple(
        at,
        fc.nat(8),
        fc.oneof(
          fc.string({ unit: 'binary', maxLength: 4 }),
          fc.constantFrom('"', ',', '\n', '9e99', '-', '|'),
        ),
      )
      .map(([start, length, insert]) => text.slice(0, start) + insert + text.slice(start + length)),
  );
}

/** The JSON text of a valid document with one value replaced, removed or added. It always parses. */
export function mutatedJson(valid) {
  return fc
    .tuple(
      fc.constantFrom(...paths(valid)),
      fc.constantFrom('replace', 'replace', 'remove', 'add'),
      fc.constantFrom(...KEYS),
      replacement,
    )
    .map(([path, action, key, text]) => {
      const holder = { root: JSON.parse(JSON.stringify(valid)) };
      const steps = ['root', ...path];
      const parent = steps.slice(0, -1).reduce((node, step) => node[step], holder);
      const last = steps.at(-1);
      if (action === 'remove' && path.length > 0) delete parent[last];
      else if (action === 'add' && typeof parent[last] === 'object' && parent[last]) {
        Object.defineProperty(parent[last], key, { value: MARK, enumerable: true, configurable: true });
      } else parent[last] = MARK;
      return JSON.stringify(holder.root).replace(`"${MARK}"`, () => text);
    });
}

/** Mutated, deeply nested, oversized, `__proto__`-laden, truncated or garbled JSON text. */
export function hostileJson(valid) {
  return fc.oneof(
    { weight: 4, arbitrary: mutatedJson(valid) },
    { weight: 1, arbitrary: damagedText(JSON.stringify(valid)) },
  );
}

/** An error that was meant: one short line, and not the runtime tripping over the input. */
export function expectClearError(error) {
  expect(error).toBeInstanceOf(Error);
  expect(error.message).toMatch(/^.{10,600}$/);
  expect(error.message).not.toMatch(
    /Cannot (read|set|convert|destructure)|is not (a function|iterable|defined)|call stack|Invalid (array|string|typed array) length|\[object Object\]/,
  );
}

/**
 * Feeds `inputs` to `read`. Each must give a result that `onResult` accepts, or a clear error, after which `onError`
 * may check that nothing changed. Both must happen, or a reader that refused everything would pass.
 */
export function checkReader(
  inputs,
  read,
  { onResult = (_result) => {}, onError = () => {}, runs = 300 } = {},
) {
  let refused = 0;
  fc.assert(
    fc.property(inputs, (input) => {
      let result;
      try {
        result = read(input);
      } catch (error) {
        refused++;
        expectClearError(error);
        onError();
        return;
      } finally {
        expect({}.polluted).toBeUndefined();
      }
      onResult(result);
    }),
    { seed: 1, numRuns: runs },
  );
  expect(refused, 'inputs refused').toBeGreaterThan(0);
  expect(runs - refused, 'inputs accepted').toBeGreaterThan(0);
}
