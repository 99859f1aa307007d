import fc from 'fast-check';
import {
  BeatSheetPlayer,
  LINT_RULES,
  lintPacing,
  parseBeatSheet,
  planRun,
  Recorder,
  TensionBus,
} from 'tension-engine';
import { describe, expect, test } from 'vitest';
import { levelStretches } from '../../../../src/core/pacing/lint/stretches.js';
import { fixture, play } from '../support.js';

const ROOMS = { C: 'COMBAT', E: 'ELITE', B: 'BOSS', V: 'EVENT', T: 'TREASURE', R: 'REST', S: 'SHOP' };
const ROWS = { t: 'tension', r: 'relief', x: 'exploration', c: 'climax' };

/** `V1 C2 B4`: each room's type and level. */
const plan = (text) => text.split(' ').map((room) => ({ type: ROOMS[room[0]], level: Number(room[1]) }));

/** `x30 t45@4`: each row's type, length and perhaps level. */
const sheet = (text) => ({
  rows: text.split(' ').map((row) => ({
    type: ROWS[row[0]],
    length: parseInt(row.slice(1)),
    level: Number(row.split('@')[1]) || null,
  })),
});

/** `C2:30 !death threat=0.9 hold=1 :10`: a room and its seconds, a mark, a source, an override, a wait. */
function recording(text) {
  const bus = new TensionBus();
  const recorder = new Recorder(bus);
  for (const word of text.split(' ')) {
    const [[name, amount], [room, seconds]] = [word.split('='), word.split(':')];
    if (word[0] === '!') recorder.mark(...word.slice(1).split('/'));
    else if (name === 'hold') bus.override(Number(amount));
    else if (amount) bus.addSource(name, Number(amount), { decayRate: 0 });
    else if (room) bus.setTension(Number(room[1]), ROOMS[room[0]]);
    if (seconds) play(bus, Number(seconds), 0.5);
  }
  return recorder.recording();
}

const spikes = (gaps) => gaps.map((gap) => `a=0.9 :5 a=0 :${gap}`).join(' ');

/** The rule, the kind of subject, one that fires it and where, and a near miss that does not. */
const CASES = [
  ['flat', plan, 'V1 C2 C2 V2 C2 B4', 'rooms 1-4', 'V1 C2 C2 V2 C3 B5'],
  ['flat', sheet, 'r9 x100 t100@2 c9', 'rows 2-3', 'r9 x100 t100 c200'],
  ['flat', recording, 'C2:20 C3:200 R1:9', '0:21-3:40', 'C2:20 C3:100 a=0.4 :100 R1:9'],
  ['no-relief', plan, 'V1 C2 C3 C2 C3 C2 R1', 'rooms 1-5', 'V1 C2 C3 C2 C3 R1 C2'],
  ['no-relief', plan, 'V1 B4 C3 C3 R1 B5', 'rooms 1-3', 'V1 B4 C3 R1 B5 C3'],
  ['no-relief', sheet, 'x9 c9 t9 c9', 'rows 2-4', 'x9 c9 r9 c9'],
  ['no-relief', recording, 'V1:9 C2:9 C3:9 C2:9 C3:9 C2:9', '0:09-0:54', ':9 C2:9 C3:9 C2:9 C3:9 V2:9'],
  ['no-relief', recording, 'V1:9 B5:20 C3:320 R1:9', '0:11-5:50', 'V1:9 B5:20 C3:60 R1:9 B5:400'],
  ['missing-peak', plan, 'V1 C2 C3 B4', 'room 3', 'V1 C2 B4 B4'],
  ['missing-peak', plan, 'V1 C2 E3', 'rooms 0-2', 'V1 R4 B4'],
  ['missing-peak', sheet, 'x9 t9 r9', 'rows 1-3', 'x9 t9 c9'],
  ['missing-peak', sheet, 'x9 t9@4 c9', 'row 3', 'x9 t9@3 c9'],
  ['missing-peak', recording, 'C3:9 B4:9', '0:09-0:18', 'C2:9 B4:9'],
  ['missing-peak', recording, 'C2:9 C3:9', '0:00-0:18', 'C2:9 a=0.9 :9'],
  ['cliff', plan, 'V1 E4', 'room 1', 'V1 B5 C2 E4'],
  ['cliff', sheet, 'r9 t9@4', 'row 2', 'r9 c9 r9 t9'],
  ['cliff', recording, 'V1:9 a=1 :9', '0:09-0:11', 'C4:9 V1:9 B5:9 V1:9 !row/climax a=1 :9'],
  ['failed-ending', plan, 'T1 C2 B5', 'room 2', 'V1 T2 B5'],
  ['failed-ending', plan, 'V1 C2 B5 R1 V1', 'room 2', 'V1 C2 B5 R1 S1'],
  ['failed-ending', sheet, 'r9 t9 c9', 'row 3', 'x9 t9 c9 r9'],
  ['failed-ending', recording, '!reward C2:9 !death :3', '0:09-0:12', 'C2:9 !death :3 !reward'],
  ['failed-ending', recording, 'V1:9 C2:9 !death', '0:18', 'C2:9 !death V1:90 !quit'],
  ['failed-ending', recording, 'T1:9 C2:90 B5:30 !victory', '1:39-2:09', 'C2:90 T1:9 B5:100 !victory'],
  ['failed-ending', recording, 'C2:9 B5:30', '0:09-0:39', 'C2:9 B5:30 !quit'],
  ['failed-ending', recording, '!row/climax :90 !victory', '1:30', '!row/climax :9 !row/relief :90 !victory'],
  ['fatigue', plan, 'V1 E3 B5 B4 C2 R1', 'rooms 1-4', 'V1 E3 B5 B4 R1 C2'],
  ['fatigue', sheet, 'r9 t200 x221 r9', 'rows 2-3', 'r9 t200 x220 r9 t400'],
  ['fatigue', recording, 'V1:9 C3:300 R1:3 C3:130', '0:10-7:22', 'V1:9 C3:300 V2:9 C3:130'],
  ['mismatch', recording, 'C2:9 a=0.9 R1:9', '0:10-0:18', 'C2:9 a=0.9 R1:3 a=0 :9'],
  ['mismatch', recording, 'C2:9 a=0.9 hold=1 :9', '0:10-0:18', 'C2:9 a=0.9 hold=4 :9'],
  ['repeated-beat', sheet, 'x9 t9 t9@4 t9 r9', 'rows 2-4', 'x9 t9 r9 t9'],
  [
    'repeated-beat',
    recording,
    '!row/relief :9 !row/relief :9 !row/climax :9',
    '0:00-0:18',
    '!row/relief :9 !row/climax :9 !row :9 !row',
  ],
  ['single-source', recording, 'a=0.1 b=0.1 :9', '0:00-0:09', 'a=0.1 b=0.1 :9 c=0.1 :1'],
  ['fixed-period', plan, 'E4 V1 E4 V1 E4 V1 E4 V1 E4', 'rooms 0-8', 'E4 V1 E4 V1 C2 E4 V1 E4 V1 E4'],
  ['fixed-period', sheet, 'c9 r50 c9 r52 c9 r50 c9 r49 c9', 'rows 1-9', 'c9 r50 c9 r80 c9 r50 c9 r30 c9'],
  ['fixed-period', recording, spikes([30, 31, 30, 29, 30]), '0:02-2:22', spikes([30, 45, 20, 38, 30])],
  ['stuck-high', plan, 'V1 B5 B5', 'rooms 1-2', 'V1 B5 R1 B5'],
  ['stuck-high', sheet, 'r9 t61@5', 'row 2', 'r9 c200'],
  ['stuck-high', recording, 'V1:9 C3:9 a=1 :70', '0:19-1:28', 'V1:9 B5:200 C3:9 a=1 :50'],
].map(([rule, make, bad, place, good]) => ({ rule, kind: make.name, make, bad, place, good }));

const placesOf = (rule, subject, options) =>
  lintPacing(subject, options).flatMap((finding) => (finding.rule === rule ? finding.place.label : []));

describe.each(CASES)('$rule in a $kind', ({ rule, make, bad, place, good }) => {
  test(`fires on ${bad}`, () => {
    const subject = make(bad);
    expect(placesOf(rule, subject)).toEqual([place]);
    expect(placesOf(rule, subject, { ignore: [rule] })).toEqual([]);
  });
  test(`does not fire on ${good}`, () => expect(placesOf(rule, make(good))).toEqual([]));
});

test('every rule has a case', () =>
  expect(new Set(CASES.map(({ rule }) => rule))).toEqual(new Set(LINT_RULES)));

test('a finding says what, where and what to do', () => {
  expect(lintPacing(sheet('r9 t9@4 r9 c9'))).toEqual([
    {
      rule: 'cliff',
      message: 'Tension jumps from level 1 to 4 with no climax.',
      remedy: expect.stringMatching(/^Climb a level at a time/),
      place: { kind: 'row', from: 1, to: 1, label: 'row 2' },
    },
  ]);
});

test('a good plan and a good sheet are clean, and so are recordings of them', () => {
  const rooms = planRun({ rooms: 20 });
  const played = rooms.map(({ type, level }) => `${type === 'EVENT' ? 'V' : type[0]}${level}:60`);
  expect(lintPacing({ version: 1, rooms })).toEqual([]);
  expect(lintPacing(recording(`a=0.01 b=0.01 c=0.01 ${played.join(' ')} !victory`))).toEqual([]);

  const good = parseBeatSheet(fixture('beat-sheet.csv'));
  const bus = new TensionBus();
  const [recorder, player] = [new Recorder(bus), new BeatSheetPlayer(good, { bus })];
  play(bus, 420, 0.25, (time) => time === 165 && player.trigger('door'));
  expect(lintPacing(good)).toEqual([]);
  expect(lintPacing(recorder.recording(), { minSources: 0 })).toEqual([]);
});

test('options change the figures and the profile', () => {
  expect(placesOf('cliff', plan('V1 C3'), { cliffRise: 2 })).toEqual(['room 1']);
  expect(placesOf('fatigue', plan('V1 C2 C3'), { roomLengths: { COMBAT: 300 } })).toEqual(['rooms 1-2']);
  expect(placesOf('cliff', sheet('r9 t9'), { levels: { tension: 4 } })).toEqual(['row 2']);
  const profile = { rooms: { REST: { ceiling: 1 } } };
  expect(placesOf('mismatch', recording('a=0.9 R1:9'), { profile })).toEqual([]);
  expect(placesOf('cliff', plan('V1 R4'), { profile })).toEqual(['room 1']);
});

test.each([
  ['type,level', {}, /a plan, a beat sheet or a recording/],
  [[], {}, /a list of 1 to/],
  [[{ type: 'BOSS', level: 0.8 }], {}, /plan\[0\].level/],
  [{ version: 2, rooms: [] }, {}, /newer/],
  [plan('B5'), { ignore: ['falt'] }, /ignore\[0\].*"falt"/],
])('%j with %j is refused by name', (subject, options, message) =>
  expect(() => lintPacing(subject, options)).toThrow(message),
);

test('the search for level stretches finds one exactly when a plain search does', () => {
  const isLevel = (part) => Math.max(...part) - Math.min(...part) < 3;
  fc.assert(
    fc.property(fc.array(fc.nat(5), { maxLength: 30, size: 'max' }), (values) => {
      const found = levelStretches(
        values,
        () => 3,
        (first, last) => last - first >= 3,
      );
      expect(found.length > 0).toBe(
        values.some((_, at) => at + 4 <= values.length && isLevel(values.slice(at, at + 4))),
      );
      expect(
        found.every(
          ([first, last], at) => isLevel(values.slice(first, last + 1)) && first > (found[at - 1]?.[1] ?? -1),
        ),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});
