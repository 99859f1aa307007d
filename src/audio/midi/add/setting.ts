import type { Arrangement, FullStyle } from '../../styles/index.js';
import { BARS_PER_PHRASE, LINE_WORDS } from '../../theory/patterns.js';
import type { Beats } from '../../transport/types.js';
import type { ChordSpan, Swing, WrittenNote } from '../piece.js';
import type { SequenceBar } from '../sequence.js';

/** A note of the style's, in the file's beats. A drum's pitch is in semitones from its own. */
export interface AddedNote extends Omit<WrittenNote, 'key'> {
  /** The style's name for its instrument. */
  readonly key: string;
}

/** All that the added notes of one bar depend on. */
export interface Setting {
  readonly style: FullStyle;
  readonly patterns: Required<Pick<Arrangement, 'parts' | 'fills'>>;
  readonly bar: SequenceBar;
  /** Its place in its phrase, from 0. */
  readonly index: number;
  /** A whole number that picks among patterns. It differs from phrase to phrase and from pass to pass. */
  readonly variation: number;
  readonly swing: Swing;
  readonly chords: readonly ChordSpan[];
  /** The file's notes that sound in the bar, or within `LOOK_AHEAD` of its end. */
  readonly tune: readonly WrittenNote[];
  readonly bass: readonly WrittenNote[];
  readonly drums: readonly WrittenNote[];
  /** Those that nothing may clash with: the tune or its stand-in, and held notes that are not of the chord. */
  readonly exposed: readonly WrittenNote[];
  /** Where the file's players strike, in order. */
  readonly onsets: readonly Beats[];
}

/** No added note lasts longer than this past its bar. */
export const LOOK_AHEAD: Beats = 4;

/** How early or late a player may be, and still mean the beat. */
export const LEEWAY: Beats = 0.12;

/** The velocity of a pattern's signs. */
export const ACCENTS: Readonly<Record<string, number>> = { X: 1, x: 0.7, o: 0.4 };

/** The style's pattern for an instrument. Each phrase picks one, and ends on a fill if there is one. */
export function patternOf(
  { patterns, index, variation, bar }: Setting,
  instrument: string,
): string | undefined {
  const place = bar.pulses.length === 2 ? index >> 1 : index;
  const isLast = place % BARS_PER_PHRASE === BARS_PER_PHRASE - 1;
  // A line that is made from the style's own tune has no place under the file's.
  const choices = [(isLast && patterns.fills[instrument]) || patterns.parts[instrument] || []]
    .flat()
    .filter((pattern) => pattern !== '.' && !LINE_WORDS.some((word) => pattern.startsWith(word)));
  return choices[variation % choices.length];
}
