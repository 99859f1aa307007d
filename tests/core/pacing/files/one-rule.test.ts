// Every row and cell is read, is of a kind that the manual says is passed over, or is named in a message.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parseBeatSheet, parsePacingFile, parsePlan, parseRecording } from 'tension-engine';
import { describe, expect, test } from 'vitest';

const rowsOf = (file, options?) => parsePacingFile(file, options).sheet.rows;
const column = (file, field, options?) => rowsOf(file, options).map((row) => row[field]);
const lengths = (heading, ...cells) =>
  column([`type;${heading}`, ...cells.map((cell) => `relief;${cell}`)].join('\n'), 'length');

describe.each(['en-US', 'en-GB', 'de-DE'])('a LibreOffice export in %s', (locale) => {
  // The German one is as that system saves it, in Windows-1252.
  const options = { encoding: locale === 'de-DE' ? 'windows-1252' : undefined };
  const exported = (name) =>
    readFileSync(
      new URL(`../../../fixtures/v1-additions/libreoffice/${name}.${locale}.csv`, import.meta.url),
    );

  test('keeps lengths that have units', () => {
    expect(
      rowsOf(exported('units'), options).map(({ action, length, spawnInterval }) => [
        action,
        length,
        spawnInterval,
      ]),
    ).toEqual([
      ['Find the café', 35, 0],
      ['Hold the bridge', 90, 1.5],
      ['Rest', 20, 0],
      ['Face the warden', 785, 2],
    ]);
  });

  test('of a typed 0:35 is refused with the way out, and the way out works', () => {
    expect(() => rowsOf(exported('typed'), options)).toThrow(
      /row 2, column C \(length\).*time of day.*35s.*\(m:ss\)/,
    );
    const headed = (heading) =>
      Buffer.from(exported('typed').toString('latin1').replace('length', heading), 'latin1');
    expect(rowsOf(headed('length (m:ss)'), options)).toEqual(rowsOf(exported('units'), options));
    expect(column(headed('length (h:mm:ss)'), 'length', options)).toEqual([2100, 5400, 1200, 47_100]);
  });
});

test.each([
  ['Time (min)', ['2'], [120]],
  ['Time', ['1:30', '0:45', '2:00'], [90, 45, 120]],
  ['Time', ['30', '30'], [30, 30]],
  ['Length (h:mm)', ['1:30'], [5400]],
  ['Length (mm:ss)', ['1:30', '25:00:00', '12:45 AM'], [90, 1500, 45]],
  ['length', ['0:01:30', '0:02:00'], [90, 120]],
  ['length', ['0.5', '0.0625s'], [0.5, 0.0625]],
])('under %s, %j are %j seconds', (heading, cells, seconds) =>
  expect(lengths(heading, ...cells)).toEqual(seconds),
);

test.each([
  ['length', ['00:45:00', '00:30:00'], /row 2, column B.*time of day/],
  ['length', ['0:01:30', '00:35:00'], /row 3, column B.*time of day/],
  ['length', ['0.0625'], /row 2, column B.*fraction of a day/],
  ['length (m:ss)', ['0,024305556'], /fraction of a day/],
  ['Time', ['0:30', '1:30', '2:15'], /column B.*lengths or start times\?/],
  ['Time (s)', ['0', '45'], /lengths or start times\?/],
  ['Length (frames)', ['30'], /column B: unknown column "Length \(frames\)"/],
  ['length;Intensity (1-3)', ['30;3'], /column C: unknown column "Intensity \(1-3\)".*1-5/],
  ['length;trigger', ['30;TBD'], /row 2, column C \(trigger\).*"TBD"/],
])('under %s, %j are named in a message', (heading, cells, message) =>
  expect(() => lengths(heading, ...cells)).toThrow(message),
);

test('a numbered Beat column is no action', () => {
  expect(column('Beat,Type,Description,Length\n1,tension,Hold the gate,30', 'action')).toEqual([
    'Hold the gate',
  ]);
  expect(column('Beat,Type,Length\n1,tension,30\nThe gate,relief,5', 'action')).toEqual(['', 'The gate']);
  expect(column('Name,Description,Type,Length\nGate,Hold it,tension,30', 'action')).toEqual(['Gate']);
});

test('a placeholder is no trigger, but a door may be number 0', () => {
  const triggers = (...cells) =>
    column(['type,length,trigger', ...cells.map((cell) => `relief,5,${cell}`)].join('\n'), 'trigger');
  expect(triggers('N.A.', '(none)', 'FALSE', '0', '[-]', 'door')).toEqual([
    null,
    null,
    null,
    null,
    null,
    'door',
  ]);
  expect(triggers('0', '1', '🚪')).toEqual(['0', '1', '🚪']);
});

test.each(
  Object.entries({
    'two acts with their own columns':
      'Act 1\ntype,length\ntension,1\nrelief,2\n\nAct 2\nsignal,length,type\nboss,3,climax',
    'a total under each act':
      'type,length\ntension,1\nrelief,2\nTotal,3\nAct 2\ntype,length\nclimax,3\nTotal,3',
    'a blank line in Markdown': 'type | length\n---|---\ntension | 1\n\nrelief | 2\nclimax | 3',
    'two Markdown tables':
      '|type|length|\n|-|-|\n|tension|1|\n\n## Act 2\n\n|length|type|\n|-|-|\n|2|relief|\n|3|climax|',
    'cut Markdown rows':
      '|type|length|\n|-|-|\n|tension|1|\n|~~climax~~|9|\n<!-- cut\n|climax|9|\n-->\n|relief|~~9~~ 2|\n|climax|3 <!-- ok? -->|',
  }),
)('%s: all three rows are read', (_name, file) => expect(column(file, 'length')).toEqual([1, 2, 3]));

test.each(
  Object.entries({
    'above the header': ['tension,30\ntype,length\nrelief,5', 1],
    'under a misspelt header': ['tpye,length\ntension,30\n\ntype,length\nrelief,5', 2],
    'under a misspelt Markdown header': [
      '|type|length|\n|-|-|\n|relief|5|\n\n|typ|length|\n|-|-|\n|climax|9|',
      7,
    ],
    'with another separator': ['type,length\nrelief,5\nclimax;9\ntype,length\nrelief,5', 3],
    'outside a Markdown table': ['|type|length|\n|-|-|\n|relief|5|\n\nclimax, 9', 5],
  }),
)('a row %s is named', (_name, [file, row]) =>
  expect(() => rowsOf(file)).toThrow(`row ${row} looks like data`),
);

test('titles, prose and other tables may use the words of a sheet', () => {
  const table = '|type|action|length|\n|-|-|-|\n|relief|a|5|\n';
  for (const file of [
    'Rest, 2nd draft\nFocus,exploration\ntype,action,length\nrelief,a,5',
    `# Climax\n\nA fight, 3 waves, then rest.\n\n${table}\n|Enemy|Count|Role|\n|-|-|-|\n|Rat|3|fight|`,
  ])
    expect(column(file, 'length')).toEqual([5]);
});

test('a plan in two parts is read whole', () => {
  expect(
    parsePlan('Floor 1\ntype,level\nCOMBAT,3\n\nFloor 2\ntype,value\nBOSS,1').map(({ level }) => level),
  ).toEqual([3, 5]);
});

describe('a generated sheet', () => {
  const FIELDS = ['type', 'length', 'action', 'signal', 'notes'];
  const beat = fc.record({
    type: fc.constantFrom('tension', 'relief', 'exploration', 'climax'),
    length: fc.integer({ min: 1, max: 900 }),
    action: fc.constantFrom('', 'Run', 'Type the code', 'Beat', 'Total war', 'Zoë’s door', 'Time'),
    signal: fc.constantFrom('', 'hit', 'boss'),
    spelling: fc.nat(2),
    before: fc.constantFrom('', '', '', 'blank', 'comment', 'header'),
  });
  const act = fc.record({
    fields: fc
      .shuffledSubarray(FIELDS, { minLength: 2 })
      .map((some) => [...new Set([...some, 'type', 'length'])]),
    title: fc.constantFrom('', 'Act 2', 'The last fight'),
    beats: fc.array(beat, { minLength: 1, maxLength: 4 }),
    hasTotal: fc.boolean(),
  });
  const sheets = fc.record({
    acts: fc.array(act, { minLength: 1, maxLength: 3 }),
    separator: fc.constantFrom(',', ';', '\t', '|'),
    encoding: fc.constantFrom('utf8', 'utf16le'),
  });

  /** The file's lines, and the row that each of them must give. */
  function write({ acts, separator }) {
    const join = (cells) => (separator === '|' ? `| ${cells.join(' | ')} |` : cells.join(separator));
    return acts.flatMap(({ fields, title, beats, hasTotal }) => [
      { text: '' },
      { text: title },
      { text: join(fields) },
      ...(separator === '|' ? [{ text: join(fields.map(() => '---')) }] : []),
      ...beats.flatMap(({ before, spelling, ...row }) => {
        const clock = `${Math.floor(row.length / 60)}:${String(row.length % 60).padStart(2, '0')}`;
        const cells = { ...row, length: [row.length, `${row.length}s`, clock][spelling], notes: 'x' };
        const aside = { blank: '', comment: '# to do', header: join(fields) }[before];
        const given = (field) => (fields.includes(field) ? row[field] : '');
        const expected = { ...row, action: given('action'), signal: given('signal') || null };
        return [
          ...(before ? [{ text: aside }] : []),
          { text: join(fields.map((field) => cells[field])), expected },
        ];
      }),
      ...(hasTotal ? [{ text: join(fields.map((field) => (field === 'type' ? 'Total' : ''))) }] : []),
    ]);
  }
  const textOf = (lines) => lines.map(({ text }) => text).join('\r\n');
  const check = (property) => void fc.assert(property, { seed: 1, numRuns: 300 });

  test('is always accepted, with every row and cell in its place', () => {
    check(
      fc.property(sheets, (sheet) => {
        const lines = write(sheet);
        let file;
        const rows = rowsOf(Buffer.from(textOf(lines), sheet.encoding), {
          encoding: sheet.encoding === 'utf16le' ? 'utf-16le' : undefined,
          onRead: (read) => (file = read),
        });
        expect(rows).toMatchObject(lines.flatMap(({ expected }) => expected ?? []));
        expect(file).toEqual({
          text: textOf(lines),
          rowNumbers: lines.flatMap(({ expected }, at) => (expected ? at + 1 : [])),
        });
      }),
    );
  });

  test('with one line misspelt, moved or removed loses no other row in silence', () => {
    const DAMAGE = [
      (lines, at) => lines.with(at, { text: lines[at].text.replace(/type|tension|relief|length/, 'oops') }),
      (lines, at) => [lines[at], ...lines.toSpliced(at, 1)],
      (lines, at) => lines.toSpliced(at, 1),
      (lines, at) => lines.with(at, { text: lines[at].text.replaceAll(/[,;\t]/g, '|') }),
    ];
    const outcomes = { read: 0, named: 0 };
    check(
      fc.property(sheets, fc.nat(), fc.constantFrom(...DAMAGE), (sheet, at, damage) => {
        const whole = write(sheet);
        const lines = damage(whole, at % whole.length);
        const beats = lines.filter(
          ({ text }) =>
            /tension|relief|exploration|climax/.test(text) || (/oops/.test(text) && /\d/.test(text)),
        );
        let rows;
        try {
          rows = parseBeatSheet(textOf(lines)).rows;
        } catch (error) {
          outcomes.named++;
          expect(error.message).toMatch(/row \d+|no header row/);
          return;
        }
        outcomes.read++;
        expect(rows).toHaveLength(beats.length);
      }),
    );
    expect(Math.min(outcomes.read, outcomes.named)).toBeGreaterThan(50);
  });
});

describe('bytes', () => {
  test.each([
    ['windows-1251', 'e4e2e5f0fc', 'дверь'],
    ['shift_jis', '94e0', '扉'],
    ['windows-1252', '80929c', '€’œ'],
  ])('in %s are read when it is named, and never guessed at', (encoding, hex, trigger) => {
    const bytes = Buffer.concat([Buffer.from('type;trigger\nrelief;'), Buffer.from(hex, 'hex')]);
    expect(column(bytes, 'trigger', { encoding })).toEqual([trigger]);
    expect(() => rowsOf(bytes)).toThrow('not UTF-8 text. Save it as UTF-8, or name its encoding');
  });

  describe.each([parseBeatSheet, parsePlan, parsePacingFile, parseRecording])('given to $name', (read) => {
    test('must be in a known encoding', () => {
      expect(() => read(new Uint8Array(9), { encoding: 'ansi' })).toThrow(
        /options.encoding: expected.*"ansi"/,
      );
      expect(() => read('', { encodng: 'utf-8' })).toThrow('"encodng"');
    });

    test.each([
      [new Blob(['x']), 'received a Blob. Pass await blob.arrayBuffer().'],
      [new File(['x'], 'x'), 'await file.arrayBuffer()'],
      [new Response('x'), 'await response.arrayBuffer()'],
      [Promise.resolve(''), 'received a Promise. Await it first.'],
    ])('must be taken out of %s', (input, message) => expect(() => read(input)).toThrow(message));
  });

  test('can be read by passing the reader to map', () => {
    expect(['type,length\nrelief,5', 'type,level\nBOSS,5'].map(parsePacingFile)).toHaveLength(2);
    expect(['{"rows":[{"type":"relief","length":5}]}'].map(parseBeatSheet)).toHaveLength(1);
  });
});
