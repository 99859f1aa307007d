import { midiFile, note, program } from '../../scripts/write-midi.mjs';

const ROOTS = [0, 8, 3, 10, 5, 0, 7, 7];

/**
 * Strings, choir, brass and piano in chords, with a bass, a harp and a flute: 16 keys are down at every moment. Each has
 * a program, a lowest note, the notes that it holds at once, and the beats between them.
 */
const BAND = [
  [48, 48, 4, 4],
  [52, 60, 3, 4],
  [61, 48, 3, 2],
  [0, 60, 3, 1],
  [32, 24, 1, 1],
  [46, 48, 1, 0.5],
  [73, 72, 1, 1],
];

/** Each player's notes. */
export function bandNotes(bars) {
  return BAND.map(([, lowest, voices, length]) => {
    const notes = [];
    for (let beat = 0, count = 0; beat < bars * 4; beat += length, count++) {
      const root = ROOTS[Math.floor(beat / 4) % ROOTS.length];
      const chord = [0, [0, 5, 7].includes(root) ? 3 : 4, 7];
      for (let voice = 0; voice < voices; voice++) {
        const rung = voice + (voices === 1 ? (count * 2) % 5 : 0);
        notes.push({
          beat,
          length,
          pitch: lowest + ((root + chord[rung % 3]) % 12) + 12 * Math.floor(rung / 3),
        });
      }
    }
    return notes;
  });
}

/** The band as a MIDI file at 120 BPM, where 30 bars take a minute. */
export function bandFile(bars) {
  return midiFile(
    bandNotes(bars).map((notes, channel) => [
      program(BAND[channel][0], channel),
      ...notes.map(({ beat, length, pitch }) => note(beat, length, pitch, 89, channel)),
    ]),
  );
}
