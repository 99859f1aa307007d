import { describe, expect, it } from 'vitest';
import { describeMidi } from '../../../src/audio/midi/describe.js';
import { readSequence } from '../../../src/audio/midi/file/read.js';
import { bend, control, line, midiFile, note, program, sysEx } from './files.js';

const read = (tracks, options?) => readSequence(midiFile(tracks, options));
const pick = (items, ...fields) => items.map((item) => fields.map((field) => item[field]));
const first = (...events) => read([events], { end: 8 }).tracks[0];
const parameter = (beat, number, coarse, fine?) => [
  ...control(beat, 101, 0),
  ...control(beat, 100, number),
  ...control(beat, 6, coarse),
  ...(fine === undefined ? [] : control(beat, 38, fine)),
];
const gs = (beat, ...bytes) => sysEx(beat, 0x41, 0x10, 0x42, 0x12, 0x40, ...bytes, 0);
const xg = (beat, ...bytes) => sysEx(beat, 0x43, 0x10, 0x4c, ...bytes);
const RESETS = {
  GM: (beat) => sysEx(beat, 0x7e, 0x7f, 9, 1),
  GM2: (beat) => sysEx(beat, 0x7e, 0x7f, 9, 3),
  GS: (beat) => gs(beat, 0, 0x7f, 0),
  XG: (beat) => xg(beat, 0, 0, 0x7e, 0),
};

describe('controllers', () => {
  it('count when they come before the program change, or from another track', () => {
    const sequence = read([
      [control(2, 11, 0, 3)],
      [control(0, 7, 50, 3), control(0, 10, 127, 3), program(48, 3), line('C4:4', { channel: 3 })],
    ]);
    expect(pick(sequence.tracks[0].volume, 'beat', 'value')).toEqual([
      [0, 0.25],
      [2, 0],
    ]);
    expect(sequence.tracks[0].pan).toEqual([{ beat: 0, value: 1 }]);
  });

  it("stay a track's own when every track is on one channel", () => {
    const sequence = read([
      [program(73), control(0, 7, 100), line('C5')],
      [program(32), control(0, 7, 50), line('C2')],
    ]);
    expect(sequence.tracks.map((it) => [it.notes[0].program, it.volume.at(-1)?.value ?? 1])).toEqual([
      [73, 1],
      [32, 0.25],
    ]);
  });

  it('hold notes of both staves until the pedal is lifted or the key is struck again', () => {
    const sequence = read([
      [control(0.5, 64, 127), control(3, 64, 0), line('C5 E5 C5:0.5 -:1 G5:0.5')],
      [line('C3')],
    ]);
    expect(pick(sequence.tracks[0].notes, 'length', 'held')).toEqual([
      [1, 2],
      [1, 2],
      [0.5, 1],
      [0.5, 0.5],
    ]);
    expect(sequence.tracks[1].notes[0].held).toBe(3);
  });

  it('bend by two semitones, or by the range that the file sets', () => {
    const range = [control(2, 101, 0), control(2, 100, 0), control(2, 6, 12)];
    const sequence = read([[line('C4:4'), bend(1, 4096), bend(1.5, 0), ...range, bend(3, -8192)]]);
    expect(pick(sequence.tracks[0].bend, 'beat', 'value')).toEqual([
      [1, 1],
      [1.5, 0],
      [3, -12],
    ]);
  });
});

describe('a note', () => {
  const struck = [note(0, 0, 60)[0]];
  const pedalled = [...control(0, 64, 127), ...note(0, 0.5, 60)];

  it.each([
    ['all notes off', [struck, control(1, 123, 0)], 1],
    ['a change of mode', [struck, control(1, 124, 0)], 1],
    ['all sound off, under the pedal', [pedalled, control(1, 120, 0)], 1],
    ['a reset of the controllers, which lifts the pedal', [pedalled, control(1, 121, 0)], 1],
    ['the pedal, which outlasts all notes off', [pedalled, control(1, 123, 0), control(3, 64, 0)], 3],
    ['the next note in mono mode', [control(0, 126, 1), note(0, 3, 60), note(2, 1, 62)], 2],
  ])('is ended by %s', (_, events, held) => {
    expect(first(...events).notes[0].held).toBe(held);
  });

  it('is held by the sostenuto pedal only if its key was down first', () => {
    const { notes } = first(line('C3 E4 G4'), control(0.5, 66, 127), control(4, 66, 0));
    expect(notes.map((it) => it.held)).toEqual([4, 1, 1]);
  });

  it('is softer under the soft pedal', () => {
    const { notes } = first(control(1, 67, 127), line('C4 C4'));
    expect(notes[1].velocity / notes[0].velocity).toBeCloseTo(0.8);
  });
});

describe('drums', () => {
  it.each([
    ['GM2', 10, [control(0, 0, 120, 10)], true],
    ['XG, by bank', 10, [RESETS.XG(0), control(0, 0, 127, 10)], true],
    ['XG, by part', 3, [RESETS.XG(0), xg(0, 8, 3, 7, 2)], true],
    ['XG, by default', 9, [RESETS.XG(0)], true],
    ['GS', 10, [RESETS.GS(0), gs(0, 0x1a, 0x15, 1)], true],
    ['GS, below channel 10', 0, [gs(0, 0x11, 0x15, 2)], true],
    ['GS, whose bank 127 is melodic', 10, [RESETS.GS(0), control(0, 0, 127, 10)], false],
    ['GM, with a bank of 0', 9, [control(0, 0, 0, 9)], true],
    ['GM2, taken off channel 10', 9, [RESETS.GM2(0), control(0, 0, 121, 9)], false],
    ['GS, taken off channel 10', 9, [gs(0, 0x10, 0x15, 0)], false],
    ['XG, taken off channel 10', 9, [RESETS.XG(0), control(0, 0, 0, 9)], false],
  ])('are where the file puts them in %s', (_, channel, setUp, isDrums) => {
    expect(read([setUp, [program(0, channel), line('C2 D2', { channel })]]).tracks[0].isDrums).toBe(isDrums);
  });

  it('can take over a channel, and change kit', () => {
    const { tracks } = read([[line('C4 C2 C2'), control(1, 0, 120), program(0, 0, 1), program(25, 0, 2)]]);
    expect(tracks.map(({ name, notes }) => [name, pick(notes, 'beat', 'program')])).toEqual([
      ['acoustic grand piano', [[0, 0]]],
      [
        'drums',
        [
          [1, 0],
          [2, 25],
        ],
      ],
    ]);
  });
});

it('changes bank with the next program, as GS, GM2 and XG number it', () => {
  const banks = (...events) =>
    first(program(4), ...events, program(4, 0, 2), line('C4 C4 C4')).notes.map((it) => it.bank);
  expect(banks(control(1, 0, 8), control(1, 32, 3))).toEqual([0, 0, 8]);
  expect(banks(control(1, 0, 121), control(1, 32, 3))).toEqual([0, 0, 3]);
  expect(banks(RESETS.XG(0), control(1, 32, 40))).toEqual([0, 0, 40]);
});

it.each(Object.entries(RESETS))('goes back to the defaults at a %s reset, from any track', (_, reset) => {
  const setUp = [program(40), control(0, 7, 50), control(0, 1, 127), bend(0, 4096), parameter(0, 2, 66)];
  const [track] = read([
    [...setUp, line('C4:2 C4')],
    [reset(0), reset(1.5)],
  ]).tracks;
  expect(pick(track.notes, 'program', 'pitch', 'held')).toEqual([
    [40, 62, 1.5],
    [0, 60, 1],
  ]);
  expect([track.volume, track.bend, track.vibrato].map((points) => points.map((it) => it.value))).toEqual([
    [0.25, 1],
    [1, 0],
    [0.5, 0],
  ]);
});

it('keeps the volume and the pan through a reset of the controllers', () => {
  const track = first(
    control(0, 7, 50),
    control(0, 10, 0),
    control(0, 11, 0),
    bend(0, 99),
    control(1, 121, 0),
    line('C4:4'),
  );
  expect([track.volume, track.pan, track.bend].map((points) => points.at(-1).value)).toEqual([0.25, -1, 0]);
});

describe('tuning', () => {
  it.each([
    ['coarse tuning', parameter(0, 2, 61), 57],
    ['fine tuning', parameter(0, 1, 96), 60.5],
    ['a bend range with cents', [...parameter(0, 0, 1, 50), ...bend(0, -8192)], 58.5],
    ['master tuning', [...sysEx(0, 0x7f, 0x7f, 4, 3, 0, 32), ...sysEx(0, 0x7f, 0x7f, 4, 4, 0, 66)], 61.5],
    ['GS', [...gs(0, 0, 0, 0, 4, 0xc, 8), ...gs(0, 0x11, 0x16, 63)], 59.2],
    ['XG', [...xg(0, 0, 0, 0, 0, 3, 3, 8), ...xg(0, 0, 0, 6, 76)], 71.8],
    [
      "a maker's own parameter, which is no range",
      [...parameter(0, 0, 2), ...control(0, 99, 1), ...control(0, 6, 64), ...bend(0, 4096)],
      61,
    ],
  ])('follows %s', (_, events, pitch) => {
    const track = first(events, line('C4'));
    expect(track.notes[0].pitch + (track.bend[0]?.value ?? 0)).toBeCloseTo(pitch, 6);
  });

  it('leaves the drums on their keys', () => {
    expect(first(gs(0, 0, 5, 66), line('C2', { channel: 9 })).notes[0].pitch).toBe(36);
  });
});

it('follows the master volume, and the range of the mod wheel', () => {
  const track = first(sysEx(1, 0x7f, 0x7f, 4, 1, 0, 0), control(0, 1, 127), parameter(2, 5, 1), line('C4:4'));
  expect(pick(track.volume, 'beat', 'value')).toEqual([[1, 0]]);
  expect(pick(track.vibrato, 'beat', 'value')).toEqual([
    [0, 0.5],
    [2, 1],
  ]);
});

describe('what is not played', () => {
  const warningsOf = async (...events) => (await describeMidi(midiFile([[...events, line('C4')]]))).warnings;

  it.each([
    ['portamento', control(0, 65, 127)],
    ["edits to an instrument's tone", control(0, 74, 10)],
    ["edits to an instrument's tone", [...control(0, 99, 1), ...control(0, 98, 32), ...control(0, 6, 20)]],
    ['breath control', [...control(0, 2, 80), ...control(0.5, 2, 30)]],
    ['chorus', control(0, 93, 100)],
    ['aftertouch', [[0, { type: 'channelAftertouch', channel: 0, amount: 90 }]]],
    ['a tuning of single keys', gs(0, 0x11, 0x40, 64, 14, ...Array(10).fill(64))],
  ])('gets a warning: %s', async (what, events) => {
    expect(await warningsOf(events)).toEqual([`The file has ${what}, which will not be heard.`]);
  });

  it('gets none where a sequencer only sends the defaults', async () => {
    const defaults = [
      [2, 80],
      [65, 0],
      [71, 64],
      [74, 64],
      [91, 40],
      [93, 0],
      [121, 0],
    ];
    expect(
      await warningsOf(RESETS.GS(0), ...defaults.map(([number, value]) => control(0, number, value))),
    ).toEqual([]);
  });
});
