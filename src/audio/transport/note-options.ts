import { expectNumber, expectOptions, expectThat } from '../../core/errors.js';

/** Which note `playNote` plays, and when. Give either `chordTone` or `scaleStep`. */
export interface NoteOptions {
  /** 0 is the chord's root, 1 the next tone above it, and so on into higher octaves. */
  chordTone?: number;
  /** 0 is the key note, 1 the next note of the scale, and so on. */
  scaleStep?: number;
  /** Default `now`. */
  quantize?: 'now' | 'step' | 'beat' | 'bar';
  /** 0..2. Default 1. */
  gain?: number;
}

const QUANTIZE = ['now', 'step', 'beat', 'bar'];

export function expectNoteOptions(options: NoteOptions): void {
  expectOptions(options, 'playNote', ['chordTone', 'scaleStep', 'quantize', 'gain']);
  const { chordTone, scaleStep, quantize = 'now', gain = 1 } = options;
  const givesOne = (chordTone === undefined) !== (scaleStep === undefined);
  expectThat(givesOne, 'playNote: options', 'either chordTone or scaleStep', options);
  const count = chordTone ?? scaleStep;
  const field = `playNote: ${chordTone === undefined ? 'scaleStep' : 'chordTone'}`;
  expectThat(Number.isInteger(count) && count! >= 0, field, 'a whole number, 0 or more', count);
  expectThat(QUANTIZE.includes(quantize), 'playNote: quantize', `one of ${QUANTIZE.join(', ')}`, quantize);
  expectNumber(gain, 'playNote: gain', 0, 2);
}
