const LETTERS = 'C D EF G A B';
const ACCIDENTALS: Record<string, number> = { '': 0, '#': 1, '##': 2, x: 2, b: -1, bb: -2 };

/** The MIDI number of a note written as Tone does: `C4` and `60` are both middle C. */
export function parseNote(name: string): number | undefined {
  const [, letter, accidental = '', octave] = /^([A-Ga-g])(##?|bb?|x)?(-?\d)$/.exec(name) ?? [];
  const pitch = letter
    ? 12 * (Number(octave) + 1) + LETTERS.indexOf(letter.toUpperCase()) + ACCIDENTALS[accidental]!
    : Number(/^\d+$/.exec(name)?.[0]);
  return pitch >= 0 && pitch <= 127 ? pitch : undefined;
}
