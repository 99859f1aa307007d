import fc from 'fast-check';
import { BeatSheetPlayer, parseBeatSheet } from 'tension-engine';
import { describe, expect, test } from 'vitest';
import { checkReader, damagedText, hostileJson } from '../../../support/hostile.js';
import { fixture } from '../support.js';

const HEADER = ['type', 'action', 'length', 'signal', 'spawn interval'];
const TABLE = [
  HEADER,
  ['tension', 'Hold the café’s door', '90', 'hit', '2.5'],
  ['relief', 'Loot', '30', '', '0'],
];
const blank = { level: null, trigger: null, role: null };
const ROWS = [
  {
    type: 'tension',
    action: 'Hold the café’s door',
    length: 90,
    signal: 'hit',
    spawnInterval: 2.5,
    ...blank,
  },
  { type: 'relief', action: 'Loot', length: 30, signal: null, spawnInterval: 0, ...blank },
];

const join = (separator, table = TABLE, end = '\n') =>
  table.map((cells) => cells.join(separator)).join(end) + end;
const csv = join(',');
const headed = (header) => join(',', [header, ...TABLE.slice(1)]);
const mapCells = (change) => TABLE.map((cells) => cells.map(change));
const markdown = (table = TABLE) =>
  [table[0], HEADER.map(() => ':--'), ...table.slice(1)]
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');
const lengthOf = (text, heading = 'length') =>
  parseBeatSheet(`type\t${heading}\nrelief\t${text}`).rows[0].length;

test.each(
  Object.entries({
    CSV: csv,
    TSV: join('\t'),
    'semicolons and decimal commas': join(';').replace('2.5', '2,5'),
    'a quoted decimal comma': csv.replace('2.5', '"2,5"'),
    pipes: join('|'),
    "a spreadsheet's sep= line": `sep=~\n${join('~')}`,
    CRLF: join(',', TABLE, '\r\n'),
    'CR alone': join(',', TABLE, '\r'),
    'doubled CR': join(',', TABLE, '\r\r\n'),
    'a BOM': Buffer.from(`\ufeff${csv}`),
    'UTF-16 LE': Buffer.from(`\ufeff${join('\t')}`, 'utf16le'),
    'UTF-16 BE': Buffer.from(`\ufeff${csv}`, 'utf16le').swap16(),
    'an ArrayBuffer': new TextEncoder().encode(csv).buffer,
    'any letter case': headed(HEADER.map((name) => name.toUpperCase())).replace('tension', 'Tension'),
    'stray spaces': join(
      ',',
      mapCells((cell) => `\u00a0 ${cell}  `),
    ),
    'spaces around quotes': join(
      ' , ',
      mapCells((cell) => `"${cell}"`),
    ),
    'empty rows': csv.replaceAll('\n', '\n\n,,,,\n'),
    'a title': `Act 1, the docks; second draft\nType of level: chase\n\n${join(';')}`,
    'a title in brackets': `[Act 1]\n${csv}`,
    'a margin and trailing separators': join(
      ',',
      TABLE.map((cells) => ['', ...cells, '', '']),
    ),
    'another order': join(
      ',',
      TABLE.map((cells) => cells.toReversed()),
    ),
    synonyms: headed(['Beat Type', 'What the player does', 'Duration (s)', 'Cue', 'spawn_interval_sec']),
    'loose names': headed(['Beat', 'Description', 'Time', 'Signal', 'spawnInterval']),
    'numbers and notes': join(
      ',',
      TABLE.map((cells, row) =>
        row ? [`#${row}`, ...cells, 'x', 'y'] : ['#', ...cells, 'Notes', '# owner'],
      ),
    ),
    'comments, a repeated header and a total': `${csv}# cut this\n${HEADER.join()}\nTotal,,120,,\n`,
    'words for nothing': csv.replace(',,0', ',—,none'),
    'a short last row': csv.replace(',,0', ''),
    Markdown: markdown(),
    'Markdown with no outer pipes': `${HEADER.join(' | ')}\n--- | --- | --- | --- | ---\n${join(' | ', TABLE.slice(1))}`,
    'Markdown among prose and other tables': `# Act 1\n\n| who | when |\n|-|-|\n| a | b |\n\n${markdown().replace('tension', '**tension**')}\nThen a | b.\n`,
    'a code fence': `\`\`\`csv\n${csv}\`\`\`\n`,
    'a JSON list as typed': JSON.stringify(
      TABLE.slice(1).map((cells) => Object.fromEntries(cells.map((cell, at) => [HEADER[at], cell]))),
    ),
    'parsed JSON': { title: 'Act 1', rows: ROWS },
  }),
)('%s gives the same rows', (_name, file) =>
  expect(parseBeatSheet(file)).toEqual({ version: 1, rows: ROWS }),
);

describe('a length', () => {
  test.each([
    '90',
    '90s',
    '90 Sec.',
    '90 seconds',
    '1:30',
    '01:30',
    '0:01:30',
    '1.5 min',
    '1,5 MIN',
    '1.5m',
    '1m30s',
    '1 min 30',
    `1'30"`,
    '~90',
    '9E+01',
    '0.025 h',
    '90000 ms',
    '９０',
    '="90"',
  ])('%s is 90 seconds', (text) => expect(lengthOf(text)).toBe(90));

  test('takes the unit of its heading only when it has none', () => {
    expect(['1.1', '45s', '1:30'].map((text) => lengthOf(text, 'Length (minutes)'))).toEqual([66, 45, 90]);
    expect(['1 200', '1,200.5', '1.200,5', '0.125'].map((text) => lengthOf(text))).toEqual([
      1200, 1200.5, 1200.5, 0.125,
    ]);
  });

  test.each([
    ['1,500', /could mean 1500 or 1.5/],
    ['1.500 s', /could mean 1500 or 1.5/],
    ['1:30:00', /time of day/],
    ['1:30 AM', /time of day/],
    ['30-45', /a range/],
    ['1 to 2 min', /a range/],
    ...['1:75', '30s 1m', '90 90', '1.2.3', '90 frames', 'long', '-5', '0x10', '#REF!'].map((text) => [
      text,
      /expected a length such as/,
    ]),
    ['1e99', /0.01 to 86400 seconds/],
    ['0', /no trigger/],
  ])('%s is refused, by its cell', (text, reason) => {
    expect(() => lengthOf(text)).toThrow(reason);
    expect(() => lengthOf(text)).toThrow('row 2, column B (length)');
  });
});

test("the optional columns are read, and the designer's words stay as written", () => {
  const file =
    'role,until,intensity,type,action\nTen,Big Door,Crisis,climax,"=1+1 <b>""x""</b>\nmore"\n起,lever,"2,5",explore,None';
  expect(parseBeatSheet(file).rows).toMatchObject([
    { role: 'twist', trigger: 'Big Door', level: 4, length: null, action: '=1+1 <b>"x"</b>\nmore' },
    { role: 'introduction', level: 2.5, type: 'exploration', action: 'None' },
  ]);
  expect(parseBeatSheet(markdown().replace('Loot', 'a \\| b')).rows[1].action).toBe('a | b');
});

test.each(
  Object.entries({
    'an unknown type': [`Title\n\n${csv.replace('relief', 'releif')}`, /row 5, column A \(type\).*"releif"/],
    'an unknown column': [csv.replace('signal', 'sginal'), /row 1, column D: unknown column "sginal"/],
    'an unknown unit in a heading': [csv.replace('length', 'length (frames)'), /column C: unknown column/],
    'a column given twice': [csv.replace('action', 'duration'), /column C: "duration" and "length" both/],
    'no length column': ['type,action\nrelief,x', /no length or trigger column/],
    'a value for a level': ['type,length,level\nrelief,5,0.6', /column C \(level\).*not a 0..1 value/],
    'an unquoted decimal comma': [csv.replace('2.5', '2,5'), /row 2, column F: "5" has no heading/],
    'one that leaves only a blank over': [
      'type,length,signal\nrelief,1,5 min,\ntension,5,',
      /row 2 has more cells/,
    ],
    'an open quote': [csv.replace('Loot', '"Loot'), /row 3 has a quote/],
    'a bad JSON cell': ['{"rows":[{"type":"relief","length":true}]}', /rows\[0\].length.*received true/],
    'broken JSON': ['{\n"rows": [],\n}', /row 3: not valid JSON/],
    'a newer version': [{ version: 2, acts: [] }, /version 2 is newer/],
    'an .xlsx or .ods': [Buffer.from('PK\x03\x04\x14\0', 'latin1'), /workbook.*Export the sheet as CSV/],
    'an .xls': [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /workbook.*Export the sheet as CSV/],
    'UTF-16 that was read as UTF-8': [Buffer.from(csv, 'utf16le').toString(), /Pass the file's bytes/],
    'no header': [join(',', TABLE.slice(1)), /no header row/],
    'only a header': [HEADER.join(), /1 to 100000 rows, received 0/],
    'an empty file': [new Uint8Array(), /empty/],
    'too many bytes': [new Uint8Array(16_000_001), /at most 16000000 bytes/],
    'too many lines': [`${csv}${'\r'.repeat(300_000)}x`, /more than 250000 lines/],
    'too long a line': [
      csv.replace('Loot', 'x'.repeat(100_001)),
      /row 3: expected at most 100000 characters/,
    ],
    'too many cells': [`${csv}${`${','.repeat(10_000)}x\n`.repeat(301)}`, /more than 3000000 cells/],
    'too many rows': [{ rows: Array.from({ length: 100_001 }) }, /1 to 100000 rows/],
  }),
)('%s is refused, with its place', (_name, [file, message]) =>
  expect(() => parseBeatSheet(file)).toThrow(message),
);

test('the version 1 fixtures open, and agree', () => {
  const stored = JSON.parse(fixture('beat-sheet.json').toString());
  expect(parseBeatSheet(fixture('beat-sheet.json'))).toEqual(stored);
  expect(parseBeatSheet(fixture('beat-sheet.csv'))).toEqual(stored);
});

test('a damaged file gives a sheet that plays, or a clear error', () => {
  const files = fc.oneof(
    hostileJson(parseBeatSheet(fixture('beat-sheet.json'))),
    damagedText(fixture('beat-sheet.csv').toString()),
    damagedText(markdown()),
    fc.uint8Array(),
  );
  checkReader(files, parseBeatSheet, {
    runs: 600,
    onResult: (sheet) => new BeatSheetPlayer(sheet).update(1000),
  });
});

test.each(['sheet.csv', 'C:\\levels\\Act 1.TSV'])('says so when it is given the path %s', (path) => {
  expect(() => parseBeatSheet(path)).toThrow('looks like its path');
});
