import * as toneMidi from '@tonejs/midi';

const { Midi } = toneMidi.default ?? toneMidi;
const ROOTS = [0, 8, 3, 10, 5, 0, 7, 7];

/** Each track has a program, a lowest note, the notes that it holds at once, and the beats between them. */
function write(bars, players) {
  const midi = new Midi();
  const { ppq } = midi.header;
  players.forEach(([program, lowest, voices, beats], channel) => {
    const track = Object.assign(midi.addTrack(), { channel });
    track.instrument.number = program;
    for (let beat = 0, count = 0; beat < bars * 4; beat += beats, count++) {
      const root = ROOTS[Math.floor(beat / 4) % ROOTS.length];
      const chord = [0, [0, 5, 7].includes(root) ? 3 : 4, 7];
      for (let voice = 0; voice < voices; voice++) {
        const rung = voice + (voices === 1 ? (count * 2) % 5 : 0);
        const pitch = lowest + ((root + chord[rung % 3]) % 12) + 12 * Math.floor(rung / 3);
        track.addNote({ midi: pitch, ticks: beat * ppq, durationTicks: beats * ppq, velocity: 0.7 });
      }
    }
  });
  return midi.toArray();
}

/** Strings, choir, brass and piano in chords, with a bass, a harp and a flute: 16 keys are down at every moment. */
const BAND = [
  [48, 48, 4, 4],
  [52, 60, 3, 4],
  [61, 48, 3, 2],
  [0, 60, 3, 1],
  [32, 24, 1, 1],
  [46, 48, 1, 0.5],
  [73, 72, 1, 1],
];

export const sixteenNotes = () => write(8, BAND);

/** The same band for as many minutes at 120 BPM. */
export const longFile = (minutes) => write(30 * minutes, BAND);
