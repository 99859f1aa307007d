// Writes demo/public/theme.mid: "The Lantern", the demo's theme. Run it with `node scripts/theme.mjs`.
// It is an ordinary piece for five players, with no drums and no levels. `arrange: true` does the rest.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { control, metre, midiFile, name, note, program, tempo } from './write-midi.mjs';

/** Between the end of one note and the next. */
const GAP_BEATS = 1 / 48;
const PICKUP_BEATS = 1;

// A bar is a list of notes. `D5:3` lasts three eighths, a note with no number lasts one, and `-` is a rest.
// The tune leaps a fifth, turns, and lifts to the bright B natural of D Dorian. The rest grows from those two bars.
// prettier-ignore
const CALL = [
  // chords  flute                          horn
  ['Dm',     'D5:2 A5:3 G5 F5 G5',          'F4:4 A4:4'],
  ['G',      'A5 B5 G5:4 D5 E5',            'G4:2 D4:2 B4:4'],
  ['F',      'F5:2 C6:3 A5 G5 F5',          'A4:4 F4:4'],
  ['C',      'G5 A5 E5:4 D5 E5',            'E4:2 G4:2 C5:4'],
  ['Bb',     'F5:2 Bb5:3 A5 G5 F5',         'D4:4 F4:4'],
];
// prettier-ignore
const QUESTION = [
  ['Dm',     'A5:2 F5:2 D5:3 F5',           'F4:4 A4:4'],
  ['Gm',     'G5:3 F5 E5:2 D5:2',           'Bb4:4 G4:4'],
  ['A',      'E5:6 A4 C#5',                 'A4:2 G4:2 E4:4'],
];
// prettier-ignore
const ANSWER = [
  ['Dm',     'A5:2 C6 D6:4 C6',             'F4:4 A4:4'],
  ['Gm A',   'Bb5 A5 G5:2 E5:2 C#5:2',      'G4:2 Bb4:2 A4:2 G4:2'],
  ['Dm',     'D5:6 -:2',                    'F4:2 E4 D4:5'],
];
// The middle opens out into F major, in longer notes, and comes home by way of a dark E flat.
// prettier-ignore
const MIDDLE = [
  ['Bb',     'F5:4 D5:2 F5:2',              '-:2 Bb3:2 F4:3 D4'],
  ['C',      'G5:4 E5:2 C5:2',              '-:2 C4:2 G4:3 E4'],
  ['F',      'A5:3 G5 F5:2 C5:2',           'F4:4 A4:4'],
  ['Dm',     'D5:6 D5 E5',                  'F4:2 A4:3 G4 F4 G4'],
  ['Bb',     'F5:4 D5:2 F5:2',              'D4:2 Bb3:2 F4:3 D4'],
  ['C',      'G5:2 E5 G5 C6:4',             'E4:4 G4 A4 G4 E4'],
  ['Eb',     'Bb5:4 G5:2 Eb5:2',            'G4:4 Bb4:4'],
  ['A',      'A5:6 A4 C#5',                 'E4:2 A4:2 E4:4'],
];

/** `strength` is the phrase's dynamic. The horn waits until the tune has been heard once. */
const PHRASES = [
  { bars: [...CALL, ...QUESTION], strength: 0.88, horn: false },
  { bars: [...CALL, ...ANSWER], strength: 0.94, horn: true },
  { bars: MIDDLE, strength: 0.9, horn: true },
  { bars: [...CALL, ...ANSWER], strength: 1, horn: true },
];

// prettier-ignore
const VOICINGS = {
  //   bass: root, fifth   strings         harp, from the bottom up
  Dm: ['D2 A2',            'A3 D4 F4',     'D3 A3 D4 F4 A4'],
  G:  ['G2 D2',            'B3 D4 G4',     'G3 B3 D4 G4 B4'],
  Gm: ['G2 D2',            'Bb3 D4 G4',    'G3 Bb3 D4 G4 Bb4'],
  F:  ['F2 C2',            'A3 C4 F4',     'F3 A3 C4 F4 A4'],
  C:  ['C2 G2',            'G3 C4 E4',     'C3 G3 C4 E4 G4'],
  Bb: ['Bb1 F2',           'Bb3 D4 F4',    'Bb2 F3 Bb3 D4 F4'],
  Eb: ['Eb2 Bb1',          'Bb3 Eb4 G4',   'Eb3 Bb3 Eb4 G4 Bb4'],
  A:  ['A1 E2',            'A3 C#4 E4',    'A2 E3 A3 C#4 E4'],
};
/** Which string of its chord the harp plucks on each eighth. */
const HARP_FIGURE = [0, 1, 2, 3, 4, 3, 2, 1];

function pitchOf(text) {
  const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(text);
  return 12 * (Number(octave) + 1) + 'C D EF G A B'.indexOf(letter) + ({ '#': 1, b: -1 }[accidental] ?? 0);
}

function addPlayer(tracks, title, instrument, pan) {
  const channel = tracks.length - 1;
  const track = [
    name(title),
    program(instrument, channel),
    control(0, 10, Math.floor(63.5 * (1 + pan)), channel),
  ];
  tracks.push(track);
  /** Plays a line from a beat on. Notes on the beat are a little stronger than those between. */
  return (line, start, velocity) => {
    let beat = start;
    for (const word of line.split(' ')) {
      const [pitch, eighths = 1] = word.split(':');
      const accent = (beat - PICKUP_BEATS) % 4 === 0 ? 1 : beat % 1 === 0 ? 0.95 : 0.88;
      const length = eighths / 2 - GAP_BEATS;
      if (pitch !== '-')
        track.push(note(beat, length, pitchOf(pitch), Math.floor(127 * velocity * accent), channel));
      beat += eighths / 2;
    }
  };
}

/** The theme, as the bytes of a MIDI file. */
export function writeTheme() {
  const tracks = [[name('The Lantern'), tempo(0, 96), metre(0, PICKUP_BEATS, 4), metre(PICKUP_BEATS, 4, 4)]];
  const flute = addPlayer(tracks, 'Flute', 73, 0);
  const horn = addPlayer(tracks, 'Horn', 60, 0.35);
  const harp = addPlayer(tracks, 'Harp', 46, -0.45);
  const strings = addPlayer(tracks, 'Strings', 48, 0.2);
  const basses = addPlayer(tracks, 'Basses', 43, 0);

  flute('A4 C5', 0, 0.75);
  let beat = PICKUP_BEATS;
  for (const phrase of PHRASES) {
    const { bars, strength } = phrase;
    for (const [chords, tune, counter] of bars) {
      flute(tune, beat, 0.88 * strength);
      if (phrase.horn) horn(counter, beat, 0.7 * strength);
      const eighths = 8 / chords.split(' ').length;
      for (const chord of chords.split(' ')) {
        const [[root, fifth], held, plucked] = VOICINGS[chord].map((notes) => notes.split(' '));
        const figure = HARP_FIGURE.slice(0, eighths).map((string) => plucked[string]);
        basses(
          eighths === 8 ? `${root}:3 ${root} ${fifth}:2 ${root}:2` : `${root}:3 ${root}`,
          beat,
          0.8 * strength,
        );
        for (const pitch of held) strings(`${pitch}:${eighths}`, beat, 0.55 * strength);
        harp(figure.join(' '), beat, 0.72 * strength);
        beat += eighths / 2;
      }
    }
  }
  return new Uint8Array(midiFile(tracks));
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL('../demo/public/theme.mid', import.meta.url), writeTheme());
