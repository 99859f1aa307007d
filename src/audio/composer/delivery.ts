import type { Arrangement } from '../styles/index.js';
import { inChord, nearestChordTone } from '../theory/chords.js';
import { STEPS_PER_BAR } from '../theory/patterns.js';
import { transposed } from './material.js';
import type { MelodyNote } from './theme.js';

export type Manner = NonNullable<Arrangement['manner']>;

const LOWEST = -3;
const HIGHEST = 10;

/** True for a note outside the chord that is too long, or too exposed, to be heard as passing through. */
export function sticksOut(
  { step, length, degree }: MelodyNote,
  next: MelodyNote | undefined,
  root: number,
): boolean {
  const resolves = next
    ? Math.abs(next.degree - degree) === 1 && inChord(next.degree, root)
    : step + length === STEPS_PER_BAR;
  return !inChord(degree, root) && (resolves ? length > 4 : length > 3 || step % 8 === 0);
}

/** Moves each note that sticks out, and that `matters`, to a tone of the chord. */
export function settle(
  notes: MelodyNote[],
  root: number,
  matters: (degree: number) => boolean,
): MelodyNote[] {
  return notes.map((note, i) => {
    if (!sticksOut(note, notes[i + 1], root) || !matters(note.degree)) return note;
    // Leaning away from its neighbours keeps a step from flattening into a repeated note.
    const lean = [notes[i - 1], notes[i + 1]].some((other) => other?.degree === note.degree - 1) ? 1 : -1;
    return { ...note, degree: nearestChordTone(note.degree, root, lean) };
  });
}

/** Fits a bar to a chord that is given: first as a whole, so that it keeps its shape, and then note by note. */
export function fitToChord(notes: MelodyNote[], root: number): MelodyNote[] {
  const costOf = (by: number): number =>
    transposed(notes, by).reduce(
      (sum, note, i, all) => {
        const isOutOfReach = note.degree < LOWEST || note.degree > HIGHEST;
        return sum + (isOutOfReach ? 99 : sticksOut(note, all[i + 1], root) ? note.length : 0);
      },
      3 * Math.abs(by),
    );
  const by = [0, 1, -1, 2, -2, -3, 3].reduce((best, next) => (costOf(next) < costOf(best) ? next : best));
  return settle(transposed(notes, by), root, () => true);
}

/** Decorates a tune that has been heard before: a long note gives its end to one that leads on by step. */
export function ornament(notes: MelodyNote[], isChosen: (index: number) => boolean): MelodyNote[] {
  return notes.flatMap((note, i) => {
    const gap = (notes[i + 1]?.degree ?? NaN) - note.degree;
    if (!(note.length >= 4 && Math.abs(gap) !== 1 && Math.abs(gap) < 4 && isChosen(i))) return note;
    const degree = gap === 0 ? note.degree - 1 : note.degree + gap - Math.sign(gap);
    const length = note.length - 2;
    return [
      { ...note, length },
      { step: note.step + length, length: 2, degree },
    ];
  });
}

/** Quick notes are absorbed by the note before. */
function tender(notes: MelodyNote[]): MelodyNote[] {
  const kept: MelodyNote[] = [];
  for (const note of notes) {
    const last = kept.at(-1);
    if (note.length < 2 && last && last.step + last.length === note.step) last.length += note.length;
    else kept.push({ ...note });
  }
  return kept;
}

/** The third beat comes an eighth early, and a long note is struck again on the way. */
function driven(notes: MelodyNote[]): MelodyNote[] {
  const pushed = notes.findIndex(
    ({ step }, i) => step === 8 && notes[i - 1]?.step === 4 && notes[i - 1]!.length === 4,
  );
  return notes.flatMap((note, i) => {
    if (pushed > 0 && i === pushed - 1) return { ...note, length: 2 };
    if (i === pushed) return { ...note, step: 6, length: note.length + 2 };
    if (note.length < 6 || i === notes.length - 1) return note;
    const rest = { ...note, step: note.step + 4, length: note.length - 4 };
    return [{ ...note, length: 3 }, { ...note, step: note.step + 3, length: 1 }, rest];
  });
}

/** The same notes in another rhythm or articulation. */
export function deliver(notes: MelodyNote[], manner: Manner): MelodyNote[] {
  if (manner === 'tender') return tender(notes);
  if (manner === 'driven') return driven(notes);
  if (manner === 'plain') return notes;
  return notes.map((note) => (note.length > 4 ? note : { ...note, length: Math.max(1, note.length / 2) }));
}
