import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeMidi } from '../../../src/audio/midi/describe.js';
import { readSequence } from '../../../src/audio/midi/file/read.js';
import { formOf } from '../../../src/audio/midi/play/timing.js';
import { checkReader } from '../../support/hostile.js';
import { bend, control, line, marker, metre, midiFile, name, note, PIECES, program, tempo } from './files.js';
import { pieceOf } from './levels.js';

const read = (tracks, options?) => readSequence(midiFile(tracks, options));
const pick = (items, ...fields) => items.map((item) => fields.map((field) => item[field]));

describe('notes', () => {
  it.each([24, 96, 480, 960, 15360])('are the same at %i ticks a beat, triplets included', (ppq) => {
    const { notes } = read([[note(0, 1 / 3, 60), note(1 / 3, 2 / 3, 62, 64), note(2.5, 0.25, 127)]], { ppq })
      .tracks[0];
    expect(pick(notes, 'pitch', 'velocity')).toEqual([
      [60, 100 / 127],
      [62, 64 / 127],
      [127, 100 / 127],
    ]);
    [
      [0, 1 / 3],
      [1 / 3, 2 / 3],
      [2.5, 0.25],
    ].forEach(([beat, length], i) => {
      expect(notes[i].beat).toBeCloseTo(beat, 9);
      expect(notes[i].length).toBeCloseTo(length, 9);
    });
  });

  it('keep unquantised timing', () => {
    const { notes } = read([[note(0.025, 1, 60), note(1.0375, 0.9, 62)]]).tracks[0];
    expect(notes.map((it) => it.beat)).toEqual([0.025, 1.0375]);
  });

  it('are the same in type 0 and type 1, with running status and note-ons for note-offs', () => {
    const parts = [
      [program(73), line('C5 D5 E5:2')],
      [program(32, 1), line('C2:4', { channel: 1 })],
    ];
    const packed = read([parts.flat()], { format: 0, options: { running: true, useByte9ForNoteOff: true } });
    expect(packed).toEqual(read(parts));
    expect(packed.tracks.map((it) => it.name)).toEqual(['flute', 'acoustic bass']);
  });

  it('are timed by the tempo in a file that counts frames of film', () => {
    const header = { ticksPerBeat: undefined, framesPerSecond: 25, ticksPerFrame: 40 };
    const sequence = read([[tempo(0, 60), note(0, 1, 60), note(2, 1, 62)]], { ppq: 1000, header });
    expect(pick(sequence.tracks[0].notes, 'beat', 'length')).toEqual([
      [0, 1],
      [2, 1],
    ]);
  });

  it('survive missing note-offs', () => {
    const struck = (beat, pitch) => [note(beat, 0, pitch)[0]];
    const { notes } = read(
      [[struck(0, 60), note(0, 1, 60), note(2, 1, 60), struck(3, 64), struck(3.5, 64)]],
      { end: 4 },
    ).tracks[0];
    expect(pick(notes, 'beat', 'length')).toEqual([
      [0, 1],
      [0, 1],
      [2, 1],
      [3, 0.5],
      [3.5, 0.5],
    ]);
  });

  it('of one pitch may overlap', () => {
    const { notes } = read([[note(0, 1.25, 60), note(1, 1, 60)]]).tracks[0];
    expect(pick(notes, 'beat', 'length')).toEqual([
      [0, 1.25],
      [1, 1],
    ]);
  });

  it('take the program that is current, and channel 10 is drums', () => {
    const sequence = read([
      [program(40), program(45, 0, 2), line('C4:2 C4:2')],
      [line('C2', { channel: 9 })],
    ]);
    expect(sequence.tracks[0].notes.map((it) => it.program)).toEqual([40, 45]);
    expect(sequence.tracks.map((it) => it.isDrums)).toEqual([false, true]);
  });

  it('leave empty tracks out, and give the others names of their own', () => {
    const sequence = read([
      [tempo(0, 90)],
      [],
      [name('Flûte'), line('C5')],
      [name('Nothing')],
      [name('Flûte'), line('E5')],
    ]);
    expect(pick(sequence.tracks, 'number', 'name')).toEqual([
      [1, 'Flûte'],
      [2, 'Flûte 2'],
    ]);
  });
});

describe('a bad file', () => {
  const good = new Uint8Array(PIECES['a band']());
  const withTrack = (...bytes) =>
    new Uint8Array([...good.slice(0, 10), 0, 1, 1, 224, 77, 84, 114, 107, 0, 0, 0, bytes.length, ...bytes]);

  it.each([
    ['empty', new Uint8Array(0), /not a MIDI file/],
    ['a web page', new TextEncoder().encode('<!doctype html>'), /got HTML/],
    ['cut short', good.slice(0, -40), /damaged MIDI file: it is cut short/],
    ['too large', new Uint8Array(3e6), /too large for a MIDI file: the limit is 2 MB/],
    ['silent', midiFile([[tempo(0, 90)]]), /has no notes/],
    ['of type 2', midiFile([[line('C4')]], { format: 2 }), /export it as type 0 or 1/],
    ['days long', midiFile([[note(0, 1, 60), note(500_000, 1, 60)]]), /too long/],
    // A text of length -8, which sends the parser back to the start of the same event.
    ['a loop for the parser', withTrack(0, 255, 1, 0x8f, 0xff, 0xff, 0xff, 0x78), /damaged MIDI file/],
  ])('that is %s is refused by name', async (_, bytes, cause) => {
    const reading = describeMidi(new File([bytes], 'theme.mid'));
    await expect(reading).rejects.toThrow(cause);
    await expect(reading).rejects.toThrow('theme.mid');
  });

  it('gives a clear error or a playable piece, whichever bytes are damaged', () => {
    const source = new Uint8Array(
      midiFile([
        [metre(0, 1, 4), metre(1, 6, 8), tempo(0, 90), marker(4, 'loopStart'), marker(7, 'loopEnd')],
        [program(3), bend(1, 99), control(1, 64, 127), line('C4 E4+G4 C3:2 D5:3')],
      ]),
    );
    const damage = fc.array(fc.tuple(fc.nat(source.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const damaged = damage.map(
      (changes) => changes.reduce((bytes, [at, byte]) => bytes.with(at, byte), source).buffer,
    );
    checkReader(damaged, (bytes) => pieceOf(bytes), {
      runs: 600,
      onResult({ sequence, parts }) {
        const form = formOf(sequence);
        expect(sequence.end).toBeGreaterThan(sequence.loopStart);
        expect(form.barAt(sequence.end).beats).toBeGreaterThan(0);
        expect(form.tempoAt(sequence.end, 100)).toBeGreaterThan(8);
        expect(parts.every(({ balance }) => Number.isFinite(balance))).toBe(true);
      },
    });
  });
});

it('reads a track name in UTF-8 or Windows-1252, padded or not', () => {
  const raw = (text) => [[0, { type: 'trackName', text }]];
  const names = [name('Flöte'), raw('Fl\xf6te'), raw('Fl\xf6te\0\0\0\0\0\0\0\0\0\0')];
  for (const event of names) expect(read([[event, line('C5')]]).tracks[0].name).toBe('Flöte');
});

it('reads every track, though the header counts too few', () => {
  const bytes = new Uint8Array(midiFile([[line('C4')], [line('E4')], [line('G4')]]));
  expect(readSequence(bytes.with(11, 1).buffer)).toEqual(readSequence(bytes.buffer));
});

describe('a wrapper', () => {
  const plain = [...new Uint8Array(midiFile([[tempo(0, 90)], [line('C4 D4 E4 F4')]]))];
  const word = (text) => [...new TextEncoder().encode(text)];
  const chunk = (tag, bytes) => [
    ...word(tag),
    bytes.length,
    0,
    0,
    0,
    ...bytes,
    ...(bytes.length % 2 ? [0] : []),
  ];
  const riff = (...chunks) => chunk('RIFF', [...word('RMID'), ...chunks.flat()]);
  const open = (bytes) => readSequence(Uint8Array.from(bytes).buffer);
  const other = [...word('XFIH'), 0, 0, 0, 3, 1, 2, 3];

  it.each([
    ['RIFF', riff(chunk('data', plain))],
    ['RIFF with a chunk of odd length first', riff(chunk('DISP', [1, 2, 3]), chunk('data', plain))],
    ['an unknown chunk before the tracks', [...plain.slice(0, 14), ...other, ...plain.slice(14)]],
    ['an unknown chunk and padding after them', [...plain, ...other, ...Array(21).fill(0x1a)]],
  ])('of %s changes nothing', (_, bytes) => {
    expect(open(bytes)).toEqual(open(plain));
  });

  it('that holds instruments says that they are not played', () => {
    expect(open(riff(chunk('data', plain), chunk('RIFF', word('DLS ')))).ignored).toEqual([
      'instruments of its own',
    ]);
  });
});
