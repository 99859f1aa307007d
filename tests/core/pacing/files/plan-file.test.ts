import fc from 'fast-check';
import {
  formatPlan,
  lintPacing,
  packRecording,
  parsePacingFile,
  parsePlan,
  planRun,
  Recorder,
  TensionBus,
} from 'tension-engine';
import { describe, expect, test } from 'vitest';
import { checkReader, damagedText, hostileJson } from '../../../support/hostile.js';
import { fixture } from '../support.js';

const stored = JSON.parse(fixture('plan.json').toString());

describe.each(['json', 'csv'])('a plan as %s', (format) => {
  test('opens from its version 1 fixture, and is written the same again', () => {
    expect(parsePlan(fixture(`plan.${format}`))).toEqual(stored.rooms);
    expect(formatPlan(stored.rooms, format)).toBe(fixture(`plan.${format}`).toString());
  });

  test('comes back as it was, whatever its types and levels', () => {
    const types = ['=SUM(A1)', '+1', "'@X", '#1', 'A, "B"\nC', 'TYPE', 'TOTAL'];
    const plan = parsePlan([...planRun({ rooms: 40 }), ...types.map((type) => ({ type, level: 2.125 }))]);
    expect(plan.slice(40).map(({ type }) => type)).toEqual(types);
    expect(parsePlan(formatPlan(plan, format))).toEqual(plan);
  });
});

test('any plan is accepted in both formats, and comes back the same', () => {
  const room = fc.record({
    type: fc.stringMatching(/^[A-Z][A-Z_ ,;|"]{0,8}[0-9]$/),
    level: fc.integer({ min: 4, max: 20 }).map((n) => n / 4),
  });
  fc.assert(
    fc.property(fc.array(room, { minLength: 1 }), fc.constantFrom('json', 'csv'), (rooms, format) => {
      expect(parsePacingFile(Buffer.from(formatPlan(rooms, format))).plan).toMatchObject(rooms);
    }),
    { seed: 1 },
  );
});

test('a CSV has no cell that a spreadsheet would run', () => {
  const rooms = ['=1+1', '+1', '-1', '@A', '=A\nB'].map((type) => ({ type, level: 1 }));
  expect(formatPlan(rooms, 'csv').match(/^\d,"'/gm)).toHaveLength(5);
});

test('a plan typed by hand needs only a type and a level or a value', () => {
  expect(parsePlan('Room Type;Level;Value\nboss.;crisis;\nvault;;0,3')).toEqual([
    { index: 0, type: 'BOSS', level: 4, value: 0.8 },
    { index: 1, type: 'VAULT', level: 2, value: 0.3 },
  ]);
});

test.each([
  ['index,type,level\n1,EVENT,1', /row 2, column A \(index\): expected 0, as rooms count from 0/],
  ['type,level,value\nCOMBAT,3,0.3', /column C \(value\): expected 0.6 or nothing, to agree with level 3/],
  ['type,level\nCOMBAT,6', /column B \(level\).*"6"/],
  ['type,level\n,2', /column A \(type\): empty/],
  ['{"version":2,"rooms":[]}', /version 2 is newer/],
])('%j is refused, with its place', (file, message) => expect(() => parsePlan(file)).toThrow(message));

test('a damaged plan gives rooms that can be linted, or a clear error', () => {
  checkReader(fc.oneof(hostileJson(stored), damagedText(fixture('plan.csv').toString())), parsePlan, {
    onResult: lintPacing,
  });
});

describe('parsePacingFile', () => {
  const recording = new Recorder(new TensionBus()).recording();

  test.each([
    ['plan', fixture('plan.csv')],
    ['plan', fixture('plan.json')],
    ['plan', JSON.stringify(stored.rooms)],
    ['plan', 'type,level\nBOSS,5'],
    ['beat-sheet', fixture('beat-sheet.csv')],
    ['beat-sheet', fixture('beat-sheet.json')],
    ['beat-sheet', 'index,type,level,length\n1,relief,1,5'],
    ['beat-sheet', '[{"type":"relief","trigger":"door"}]'],
    ['recording', packRecording(recording)],
    ['recording', JSON.stringify(recording)],
  ])('knows a %s by its content', (kind, file) => {
    const { kind: found, ...content } = parsePacingFile(file);
    expect(found).toBe(kind);
    expect(lintPacing(Object.values(content)[0])).toBeInstanceOf(Array);
  });

  test.each(['hello, world', '{"version":1,"glide":{}}', '[1,2]'])('says what it expected of %s', (file) => {
    expect(() => parsePacingFile(file)).toThrow(/^not a plan, a beat sheet or a recording; expected/);
  });

  test('gives a clear error for any damaged file', () => {
    checkReader(
      fc.oneof(hostileJson(stored), hostileJson(recording), fc.uint8Array(), fc.json()),
      parsePacingFile,
    );
  });
});
