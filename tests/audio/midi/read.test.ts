import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeMidi } from '../../../src/audio/midi/describe.js';
import { readSong } from '../../../src/audio/midi/file/read.js';
import { readPiece } from '../../../src/audio/midi/piece.js';
import { formOf } from '../../../src/audio/midi/play/timing.js';
import { checkReader } from '../../support/hostile.js';
import { bend, control, line, marker, metre, midiFile, name, note, PIECES, program, tempo } from './files.js';

const read = (tracks, options?) => readSong(midiFile(tracks, options));
const pick = (items, ...fields) => items.map((item) => fields.map((field) => item[field]));
const lengths = (song) => song.bars.map((bar) => bar.beats);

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
    const song = read([[tempo(0, 60), note(0, 1, 60), note(2, 1, 62)]], { ppq: 1000, header });
    expect(pick(song.tracks[0].notes, 'beat', 'length')).toEqual([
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
    const song = read([[program(40), program(45, 0, 2), line('C4:2 C4:2')], [line('C2', { channel: 9 })]]);
    expect(song.tracks[0].notes.map((it) => it.program)).toEqual([40, 45]);
    expect(song.tracks.map((it) => it.isDrums)).toEqual([false, true]);
  });

  it('leave empty tracks out, and give the others names of their own', () => {
    const song = read([
      [tempo(0, 90)],
      [],
      [name('Flûte'), line('C5')],
      [name('Nothing')],
      [name('Flûte'), line('E5')],
    ]);
    expect(pick(song.tracks, 'number', 'name')).toEqual([
      [1, 'Flûte'],
      [2, 'Flûte 2'],
    ]);
  });
});

describe('controllers', () => {
  it('count when they come before the program change, or from another track', () => {
    const song = read([
      [control(2, 11, 0, 3)],
      [control(0, 7, 50, 3), control(0, 10, 127, 3), program(48, 3), line('C4:4', { channel: 3 })],
    ]);
    expect(pick(song.tracks[0].volume, 'beat', 'value')).toEqual([
      [0, 0.25],
      [2, 0],
    ]);
    expect(song.tracks[0].pan).toEqual([{ beat: 0, value: 1 }]);
  });

  it("stay a track's own when every track is on one channel", () => {
    const song = read([
      [program(73), control(0, 7, 100), line('C5')],
      [program(32), control(0, 7, 50), line('C2')],
    ]);
    expect(song.tracks.map((it) => [it.notes[0].program, it.volume.at(-1).value])).toEqual([
      [73, 1],
      [32, 0.25],
    ]);
  });

  it('hold notes of both staves until the pedal is lifted or the key is struck again', () => {
    const song = read([
      [control(0.5, 64, 127), control(3, 64, 0), line('C5 E5 C5:0.5 -:1 G5:0.5')],
      [line('C3')],
    ]);
    expect(pick(song.tracks[0].notes, 'length', 'held')).toEqual([
      [1, 2],
      [1, 2],
      [0.5, 1],
      [0.5, 0.5],
    ]);
    expect(song.tracks[1].notes[0].held).toBe(3);
  });

  it('bend by two semitones, or by the range that the file sets', () => {
    const range = [control(2, 101, 0), control(2, 100, 0), control(2, 6, 12)];
    const song = read([[line('C4:4'), bend(1, 4096), bend(1.5, 0), ...range, bend(3, -8192)]]);
    expect(pick(song.tracks[0].bend, 'beat', 'value')).toEqual([
      [1, 1],
      [1.5, 0],
      [3, -12],
    ]);
  });
});

describe('form', () => {
  it('follows changes of metre, and fills the last bar', () => {
    const song = read([[metre(0, 4, 4), metre(4, 7, 8), metre(7.5, 6, 8), line('C4:4 C4:3.5 C4:3 C4')]]);
    expect(lengths(song)).toEqual([4, 3.5, 3, 3]);
    expect(song.bars.map((bar) => bar.pulses)).toEqual([
      [1, 1, 1, 1],
      [1, 1, 1.5],
      [1.5, 1.5],
      [1.5, 1.5],
    ]);
  });

  it('adds no bar for a note that is let go a little late, but keeps closing rests', () => {
    expect(lengths(read([[line('C4:4.05')]]))).toEqual([4]);
    expect(lengths(read([[line('C4:4')]], { end: 8 }))).toEqual([4, 4]);
    expect(lengths(read([[line('C4:4')]], { end: 400 }))).toEqual([4]);
  });

  it('skips an empty set-up bar', () => {
    const song = read([[control(0, 7, 50), line('-:4 C4:4')]]);
    expect([lengths(song), song.tracks[0].notes[0].beat, song.tracks[0].volume[0].beat]).toEqual([[4], 0, 0]);
  });

  it('puts a pickup before the first downbeat, and lets it complete a short last bar', () => {
    const song = read([[metre(0, 1, 4), metre(1, 4, 4), metre(5, 3, 4), line('G3 C4:4 E4:3')]]);
    expect(song).toMatchObject({ pickup: 1, repeatsPickup: true, loopStart: 0, end: 8 });
    expect(song.tracks[0].notes.map((it) => it.beat)).toEqual([-1, 0, 4]);
  });

  it('does not take a short first bar of a changing metre for a pickup', () => {
    const notes = line('C4:2 '.repeat(6));
    expect(read([[metre(0, 3, 4), metre(3, 4, 4), notes]]).pickup).toBe(0);
    expect(read([[metre(0, 2, 4), metre(2, 4, 4), metre(6, 2, 4), metre(8, 4, 4), notes]]).pickup).toBe(0);
  });

  it.each([
    ['markers', [marker(4, 'loopStart'), marker(12, 'loopEnd')], 12],
    ['markers spelled otherwise', [marker(4, 'LOOP_START'), marker(12, 'Loop End')], 12],
    ['controller 111', [control(4, 111, 0)], 16],
    ['controllers 116 and 117', [control(4, 116, 0), control(12, 117, 127)], 12],
  ])('loops by %s, on any track', (_, marks, end) => {
    const song = read([[tempo(0, 100)], [line('C4:4 D4:4 E4:4 F4:4'), ...marks]]);
    expect(song).toMatchObject({ loopStart: 4, end });
    expect(song.tracks[0].notes).toHaveLength(end / 4);
    expect(formOf(song).barAt(end + 1)).toEqual({ index: end / 4, start: end, beats: 4 });
  });

  it("keeps changes of tempo as ratios of the bus's, through loops", () => {
    const form = formOf(read([[tempo(0, 100), tempo(4, 50), tempo(6.125, 200), line('C4:8')]]));
    expect([0, 4, 7, 8, 12].map((beat) => form.tempoAt(beat, 80))).toEqual([80, 40, 160, 80, 40]);
    // Half of the step at half speed and half at double.
    expect(form.tempoAt(6, 80)).toBeCloseTo(64);
  });

  it('takes the tempo after a short, slow introduction for the main one', () => {
    const form = formOf(read([[tempo(0, 60), tempo(4, 120), line('C4:32')]]));
    expect([0, 4].map((beat) => form.tempoAt(beat, 100))).toEqual([50, 100]);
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
    checkReader(damaged, (bytes) => readPiece(bytes, { arrange: true }), {
      runs: 600,
      onResult({ song, balance }) {
        const form = formOf(song);
        expect(song.end).toBeGreaterThan(song.loopStart);
        expect(form.barAt(song.end).beats).toBeGreaterThan(0);
        expect(form.tempoAt(song.end, 100)).toBeGreaterThan(10);
        expect([...balance.values()].every(Number.isFinite)).toBe(true);
      },
    });
  });
});

it('reads a track name in UTF-8 or Windows-1252, padded or not', () => {
  const raw = (text) => [[0, { type: 'trackName', text }]];
  const names = [name('Flöte'), raw('Fl\xf6te'), raw('Fl\xf6te\0\0\0\0\0\0\0\0\0\0')];
  for (const event of names) expect(read([[event, line('C5')]]).tracks[0].name).toBe('Flöte');
});
