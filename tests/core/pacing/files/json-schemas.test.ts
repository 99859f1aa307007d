import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import { formatPlan, parseBeatSheet, parsePlan, planRun } from 'tension-engine';
import { expect, test } from 'vitest';
import { mutatedJson } from '../../../support/hostile.js';
import { fixture } from '../support.js';

const compile = (name) =>
  new Ajv().compile(
    JSON.parse(readFileSync(new URL(`../../../../schemas/${name}.json`, import.meta.url), 'utf8')),
  );
const [isPlan, isSheet] = [compile('plan'), compile('beat-sheet')];
const [plan, sheet] = ['plan.json', 'beat-sheet.json'].map((name) => JSON.parse(fixture(name).toString()));

test('stored files and fresh ones pass their own schema, and not the other', () => {
  for (const file of [plan, JSON.parse(formatPlan(planRun({ rooms: 40 })))])
    expect([isPlan(file), isSheet(file)]).toEqual([true, false]);
  for (const file of [sheet, parseBeatSheet(fixture('beat-sheet.csv'))])
    expect([isPlan(file), isSheet(file)]).toEqual([false, true]);
});

test.each([
  { type: 'relief' },
  { type: 'relief', length: null, trigger: null },
  { type: 'nap', length: 5 },
  { type: 'relief', length: 5, level: 0.5 },
])('the row %j is refused by the schema as by the reader', (row) => {
  expect(isSheet({ rows: [row] })).toBe(false);
  expect(() => parseBeatSheet({ rows: [row] })).toThrow('rows[0]');
});

test.each([
  // JSON Schema cannot say that an index counts up, or that a value agrees with its level.
  [
    'plan',
    isPlan,
    parsePlan,
    { ...plan, $schema: 'x', rooms: plan.rooms.map(({ type, level }) => ({ type, level })) },
  ],
  ['beat sheet', isSheet, parseBeatSheet, { ...sheet, $schema: 'x' }],
])('a %s that passes its schema is read', (_name, passes, read, valid) => {
  const files = fc.sample(mutatedJson(valid), { seed: 1, numRuns: 300 }).map((text) => JSON.parse(text));
  const passing = files.filter((file) => passes(file));
  expect(passing.length).toBeGreaterThan(10);
  expect(passing.length).toBeLessThan(290);
  for (const file of passing) expect(() => read(file)).not.toThrow();
});
