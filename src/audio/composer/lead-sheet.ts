import { randomAt } from '../../core/random.js';
import type { Place } from '../form/index.js';
import type { FullArrangement, FullStyle } from '../styles/index.js';
import { BARS_PER_PHRASE } from '../theory/patterns.js';
import { wrap } from '../theory/pitch.js';
import { MAJOR, MINOR } from '../theory/scales.js';
import { type Chord, harmonize, type Language, rootsOf, rubs } from './chord-choice.js';
import { deliver, fitToChord, ornament, settle } from './delivery.js';
import { type Goal, type Line, lineFor } from './material.js';
import type { Melody } from './theme.js';

/** A passage's key, tune and chords: all that its players have to agree on. */
export interface LeadSheet {
  /** The key note, in semitones above C. */
  key: number;
  melody: Melody;
  chords: Chord[];
  /** False where the chords are the style's progressions, to the letter. */
  isHarmonized: boolean;
  /** A number that is fixed for the passage and the keys. */
  luck: (...keys: number[]) => number;
}

export interface SheetOptions {
  style: FullStyle;
  arrangement: FullArrangement;
  seed: number;
  key: number;
}

/** A relative key has other chords on each degree, so it cannot borrow the home key's progressions. */
const RELATIVE_MAJOR = { by: 3, scale: MAJOR, progressions: ['1564', '1645', '1425', '1415'], cadence: '45' };
const RELATIVE_MINOR = {
  by: -3,
  scale: MINOR,
  progressions: ['1637', '1476', '1645', '1736'],
  cadence: '4V',
};
/** Where written progressions go in place of the relative key. */
const SUBDOMINANT = 5;
const ORNAMENTS = 0.45;

/** A passage with no tune still leads somewhere: home if it takes a breath, and otherwise on to the next. */
function tuneless({ passage: { bars, breath } }: Place): Line {
  const ending: Goal[] = breath ? ['home', 'dominant'] : ['dominant'];
  const goals = Array.from({ length: bars }, (_, bar) => (bar === 0 ? 'home' : ending[bars - 1 - bar]));
  return { melody: goals.map(() => []), goals };
}

/** Each phrase takes one of the progressions. An ending comes in late, so as to finish on the home chord. */
function writtenChords(
  { passage }: Place,
  { scale, voicing, progressions }: FullArrangement,
  luck: LeadSheet['luck'],
): Chord[] {
  const { bars, tune } = passage;
  return Array.from({ length: bars }, (_, bar) => {
    const at = tune === 'ending' ? bar + 3 * bars + 1 : bar;
    const degrees = progressions[Math.floor(luck(Math.floor(at / BARS_PER_PHRASE)) * progressions.length)]!;
    const root = tune === 'ending' && bar === bars - 1 ? 0 : rootsOf(degrees)[at % BARS_PER_PHRASE]!;
    return { scale, root, bass: root, voicing };
  });
}

/** Frees the chord under the motif's return in mid-tune, where a listener who knows it enjoys a surprise. */
function withDetour({ melody, goals }: Line): Line {
  const isMidway = (bar: number): boolean => bar > 0 && bar < goals.length - 1;
  return { melody, goals: goals.map((goal, bar) => (goal === 'home' && isMidway(bar) ? undefined : goal)) };
}

/** Ends a tune on its last chord's root. */
function closed(melody: Melody, root: number): Melody {
  const end = melody.at(-1)!.at(-1);
  const home = end && { ...end, degree: end.degree + wrap(root - end.degree + 3, 7) - 3 };
  return melody.map((notes) => notes.map((note) => (note === end ? home! : note)));
}

export function leadSheet(place: Place, { style, arrangement, seed, key }: SheetOptions): LeadSheet {
  const { passage, round, index } = place;
  const { tunes, cadence, manner = 'plain' } = arrangement;
  const luck = (...keys: number[]): number => randomAt(seed, round, index, ...keys);
  const source = { seed, character: style.theme, written: tunes };
  const line = passage.tune ? lineFor(source, passage.tune, place) : tuneless(place);

  // A tune is heard plain before it is decorated, or given other chords.
  const isRepeat =
    place.form.slice(0, index).some(({ tune }) => tune) || (round > 0 && passage.tune === 'theme');
  const relative = arrangement.scale[2] === 4 ? RELATIVE_MINOR : RELATIVE_MAJOR;
  const shift = passage.key !== 'relative' ? passage.key : cadence ? relative.by : SUBDOMINANT;
  let chords: Chord[];
  let melody: Melody;
  if (cadence) {
    const language: Language = { ...arrangement, cadence, ...(passage.key === 'relative' && relative) };
    chords = harmonize(
      isRepeat ? withDetour(line) : line,
      language,
      (...keys) => luck(...keys) * (isRepeat ? 2 : 1),
    );
    melody = chords.map(({ root, scale }, bar) =>
      settle(line.melody[bar]!, root, (degree) => rubs(degree, root, scale)),
    );
  } else {
    chords = writtenChords(place, arrangement, luck);
    melody = chords.map(({ root }, bar) => fitToChord(line.melody[bar]!, root));
    if (line.goals.at(-1) === 'home') melody = closed(melody, chords.at(-1)!.root);
  }

  const decorates = (bar: number, i: number): boolean => isRepeat && bar > 0 && luck(bar, i, 1) < ORNAMENTS;
  melody = melody.map((notes, bar) =>
    deliver(
      ornament(notes, (i) => decorates(bar, i)),
      manner,
    ),
  );
  return { key: wrap(key + shift, 12), melody, chords, isHarmonized: cadence !== undefined, luck };
}
