import { KEYS } from '../../core/profile/sound.js';
import { HARMONIC_MINOR, MAJOR } from './scales.js';

/** The key and chord of the music. Pitch classes count semitones, from 0 for C to 11 for B. */
export interface Harmony {
  /** The key note, spelled as in a profile's `audio.key`. */
  readonly key: (typeof KEYS)[number];
  /** Pitch classes, from the key note upward. */
  readonly scale: readonly number[];
  /** Pitch classes, from the root upward. `playNote`'s `chordTone` counts through them. */
  readonly chord: readonly number[];
}

/** Each mode is the major scale begun on a later degree. */
const MODES = ['major', 'dorian', 'phrygian', 'lydian', 'mixolydian', 'minor', 'locrian'];
const MODE_ALIASES: Record<string, string> = { '': 'major', m: 'minor', ionian: 'major', aeolian: 'minor' };

/** Semitones above the root and within its octave, by what follows the root in a chord's name. */
const CHORDS: Record<string, readonly number[]> = {
  '': [0, 4, 7],
  m: [0, 3, 7],
  '5': [0, 7],
  dim: [0, 3, 6],
  aug: [0, 4, 8],
  sus2: [0, 2, 7],
  sus4: [0, 5, 7],
  '6': [0, 4, 7, 9],
  m6: [0, 3, 7, 9],
  '7': [0, 4, 7, 10],
  m7: [0, 3, 7, 10],
  maj7: [0, 4, 7, 11],
  mmaj7: [0, 3, 7, 11],
  m7b5: [0, 3, 6, 10],
  dim7: [0, 3, 6, 9],
  '7sus4': [0, 5, 7, 10],
  add9: [0, 2, 4, 7],
  madd9: [0, 2, 3, 7],
  '9': [0, 2, 4, 7, 10],
  m9: [0, 2, 3, 7, 10],
  maj9: [0, 2, 4, 7, 11],
};

/** Splits a name into the pitch class of its note and the rest. */
function splitNote(name: string): [pitchClass: number, rest: string] | undefined {
  const plain = name.trim().replaceAll('♯', '#').replaceAll('♭', 'b');
  const [, letter, sign, rest] = /^([A-G])([#b]?)(.*)$/.exec(plain) ?? [];
  if (!letter) return undefined;
  const shift = sign === '#' ? 1 : sign === 'b' ? 11 : 0;
  return [(MAJOR['CDEFGAB'.indexOf(letter)]! + shift) % 12, rest!];
}

/** A key such as `D`, `Dm` or `E phrygian`, with the triad on its key note. Undefined if the text is no key. */
export function parseKey(text: string): Harmony | undefined {
  const [root, rest] = splitNote(text) ?? [];
  if (root === undefined || rest === 'M') return undefined;
  const name = rest!.trim().toLowerCase();
  const mode = MODES.indexOf(Object.hasOwn(MODE_ALIASES, name) ? MODE_ALIASES[name]! : name);
  if (mode < 0 && name !== 'harmonic minor') return undefined;
  const steps = mode < 0 ? HARMONIC_MINOR : MAJOR.map((_, i) => MAJOR[(mode + i) % 7]! - MAJOR[mode]! + 12);
  const scale = steps.map((step) => (root + step) % 12);
  return { key: KEYS[root]!, scale, chord: [scale[0]!, scale[2]!, scale[4]!] };
}

/** The chords of one bar as pitch classes, each with its root first. A bass note, as in `C/E`, is left out. */
export function parseChords(text: string): number[][] | undefined {
  const chords: number[][] = [];
  for (const name of text.trim().split(/\s+/)) {
    const [root, quality] = splitNote(name.replace(/\/[A-G][#b♯♭]?$/, '')) ?? [];
    if (root === undefined || !Object.hasOwn(CHORDS, quality!)) return undefined;
    chords.push(CHORDS[quality!]!.map((step) => (root + step) % 12));
  }
  return chords;
}
