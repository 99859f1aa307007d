import { inChord, nearestChordTone } from '../theory/chords.js';
import { wrap } from '../theory/pitch.js';
import { BARS_PER_PHRASE, hitsIn, STEPS_PER_BAR } from '../styles/index.js';

export interface MelodyNote {
  step: number;
  length: number;
  /** Scale steps above the key note. */
  degree: number;
}

/** The four phrases of a period. */
const STATEMENT = 0;
const REPLY = 1;
const DEVELOPMENT = 2;
const RETURN = 3;

const LOWEST = -2;
const HIGHEST = 9;

/** True for a note outside the chord that is too long, or too exposed, to be heard as passing through. */
function clashes({ step, length, degree }: MelodyNote, next: MelodyNote | undefined, root: number): boolean {
  const resolves = next
    ? Math.abs(next.degree - degree) === 1 && inChord(next.degree, root)
    : step + length === STEPS_PER_BAR;
  return !inChord(degree, root) && (resolves ? length > 4 : length > 3 || step % 8 === 0);
}

/** Moves a whole figure, as little from `wanted` as will suit the chord and the range, so that it keeps its shape. */
function transpose(figure: MelodyNote[], wanted: number, root: number): MelodyNote[] {
  let best = figure;
  let least = Infinity;
  for (const extra of [0, 1, -1, 2, -2, -3, 3]) {
    const moved = figure.map((note) => ({ ...note, degree: note.degree + wanted + extra }));
    const cost = moved.reduce(
      (sum, note, i) =>
        sum +
        (note.degree < LOWEST || note.degree > HIGHEST
          ? 99
          : clashes(note, moved[i + 1], root)
            ? note.length
            : 0),
      3 * Math.abs(extra),
    );
    if (cost < least) [best, least] = [moved, cost];
  }
  return best;
}

/** Splits a long note in two, the second part leading by step into the note that follows. */
function ornament(note: MelodyNote, next: number): MelodyNote[] {
  const gap = next - note.degree;
  const degree = Math.abs(gap) > 1 ? next - Math.sign(gap) : next + (gap || 1);
  return [
    { ...note, length: note.length - 2 },
    { step: note.step + note.length - 2, length: 2, degree },
  ];
}

/**
 * One bar of a tune as it develops over sixteen bars: it is stated; answered at a new pitch; its first bar is
 * taken through a sequence, at times upside down; and it returns, decorated, to close on the chord's root.
 * `chance` gives a number that is fixed for the phrase and its arguments.
 */
export function melodyIn(
  tune: string,
  bar: number,
  root: number,
  chance: (...keys: number[]) => number,
): MelodyNote[] {
  const place = bar % BARS_PER_PHRASE;
  const role = Math.floor(bar / BARS_PER_PHRASE) % 4;
  const sequence = role === DEVELOPMENT && place < 3;
  const direction = chance(0) < 0.6 ? 1 : -1;
  const shift = sequence
    ? direction * (place + (chance(1) < 0.5 ? -1 : 0))
    : role === REPLY && place > 1
      ? 2 * direction
      : 0;

  const hits = hitsIn(tune, sequence ? 0 : place);
  const degrees = hits.map(({ sign }) => Number(sign) - 1);
  const mirror = sequence && chance(2) < 0.5 ? Math.min(...degrees) + Math.max(...degrees) : undefined;
  const figure = hits.map(({ step, length }, i) => ({
    step,
    length,
    degree: mirror === undefined ? degrees[i]! : mirror - degrees[i]!,
  }));

  const notes = transpose(figure, shift, root).map((note, i, all) => {
    const [before, after] = [all[i - 1]?.degree, all[i + 1]?.degree];
    if (role === RETURN && place === 3 && after === undefined) {
      return { ...note, degree: note.degree + wrap(root - note.degree + 3, 7) - 3 };
    }
    // Leaning away from its neighbours keeps a step from flattening into a repeated note.
    const lean = before === note.degree - 1 || after === note.degree - 1 ? 1 : -1;
    return clashes(note, all[i + 1], root)
      ? { ...note, degree: nearestChordTone(note.degree, root, lean) }
      : note;
  });

  const decoration = role === STATEMENT ? (bar < 16 ? 0 : 0.3) : role === RETURN ? 0.6 : 0.35;
  return notes.flatMap((note, i) => {
    const next = notes[i + 1];
    return next && note.length > 3 && chance(3, place, i) < decoration ? ornament(note, next.degree) : note;
  });
}
