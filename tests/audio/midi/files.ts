// Small MIDI files, written event by event so that a test can say exactly what a sequencer exported.
import { metre, midiFile, name, note, program } from '../../../scripts/write-midi.mjs';
import { parseNote } from '../../../src/audio/styles/sampled/notes.js';

export * from '../../../scripts/write-midi.mjs';

/** Notes one after another: `'C4 E4:2 -:1 C3+G3:0.5'` is a beat, two beats, a rest and half a beat of two notes. */
export function line(text, { start = 0, channel = 0, velocity = 100 } = {}) {
  let beat = start;
  return text
    .split(/[\s|]+/)
    .filter(Boolean)
    .flatMap((word) => {
      const [names, length = 1] = word.split(':');
      beat += +length;
      if (names === '-') return [];
      return names.split('+').flatMap((it) => note(beat - length, +length, parseNote(it), velocity, channel));
    });
}

export const TUNE = `E5 G5:0.5 F5:0.5 E5 C5 | D5:1.5 B4:0.5 G4 -:1 | A4 C5:0.5 D5:0.5 E5 A5 | G5:2 E5 -:1 |
  F5 A5:0.5 G5:0.5 F5 C5 | E5:1.5 D5:0.5 C5 G5 | D5 G5:0.5 F5:0.5 D5 B4 | C5:3 -:1`;
/** The root of each bar's chord under that tune. */
export const TUNE_ROOTS = [0, 7, 9, 0, 5, 0, 7, 0];

const alberti = (low, middle, high) => `${low}:0.5 ${high}:0.5 ${middle}:0.5 ${high}:0.5 `.repeat(2);
const [C, G, Am, F] = [
  alberti('C3', 'E3', 'G3'),
  alberti('G2', 'B2', 'D3'),
  alberti('A2', 'C3', 'E3'),
  alberti('F2', 'A2', 'C3'),
];
export const LEFT_HAND = [C, G, Am, C, F, C, G, C].join('|');

export const JIG = `A4:0.5 D5:0.5 E5:0.5 F5:1 E5:0.5 | D5:0.5 C5:0.5 A4:0.5 G4:1 E4:0.5 | F4:0.5 A4:0.5 D5:0.5 F5:0.5 E5:0.5 D5:0.5 |
  E5:1.5 A4:1.5 | D5:0.5 F5:0.5 A5:0.5 G5:1 F5:0.5 | E5:0.5 G5:0.5 E5:0.5 C5:1.5 | D5:1 F5:0.5 E5:1 C#5:0.5 | D5:3`;
export const WALTZ = 'B4:2 D5 | G5:2 F#5 | E5 C5 E5 | D5:3 | C5:2 A4 | F#5:2 D5 | G5 B5 G5 | G5:3';
const oomPah = (bass, chord) => `${bass} ${chord} ${chord}`;
const [G3, C3, D3] = [oomPah('G2', 'B3+D4'), oomPah('C3', 'G3+E4'), oomPah('D3', 'A3+F#4')];

/** Pieces of each kind that the arranger has to cope with. */
export const PIECES = {
  'a bare melody': () => midiFile([[program(73), line(TUNE)]]),
  'a bare jig': () => midiFile([[metre(0, 6, 8), program(40), line(JIG)]]),
  'a piano piece on one track': () =>
    midiFile([[line(TUNE), line(LEFT_HAND, { velocity: 80 })]], { format: 0 }),
  'a piano waltz': () =>
    midiFile([
      [metre(0, 3, 4), line(WALTZ), line([G3, G3, C3, G3, D3, D3, G3, G3].join('|'), { velocity: 75 })],
    ]),
  'a band': () =>
    midiFile([
      [name('Kit'), line('C2+F#2 F#2 D2+F#2 F#2 '.repeat(8), { channel: 9 })],
      [
        name('Guitar'),
        program(25, 3),
        line(
          LEFT_HAND.replace(/[23](?=:)/g, (octave) => +octave + 1),
          { channel: 3, velocity: 70 },
        ),
      ],
      [
        name('Strings'),
        program(48, 2),
        line('C4+E4+G4:4 B3+D4+G4:4 C4+E4+A4:4 C4+E4+G4:4 C4+F4+A4:4 C4+E4+G4:4 B3+D4+G4:4 C4+E4+G4:4', {
          channel: 2,
          velocity: 70,
        }),
      ],
      [name('Oboe'), program(68), line(TUNE)],
      [
        name('Low'),
        program(33, 1),
        line(['C2', 'G1', 'A1', 'C2', 'F2', 'C2', 'G1', 'C2'].map((it) => `${it}:2 ${it}:2`).join(' '), {
          channel: 1,
        }),
      ],
    ]),
};
