import { clamp } from '../../../core/math.js';
import { nearestChordTone, wrap } from './harmony.js';
import { BARS_PER_PHRASE, hitsIn } from './pattern.js';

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

/** Splits a long note in two, the second half leading by step into the note that follows. */
function ornament(note: MelodyNote, next: number): MelodyNote[] {
  const length = note.length > 4 ? 2 : note.length / 2;
  const gap = next - note.degree;
  const degree = Math.abs(gap) > 1 ? next - Math.sign(gap) : note.degree + (gap ? -gap : 1);
  return [
    { ...note, length: note.length - length },
    { step: note.step + note.length - length, length, degree },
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
  const reach = chance(1) < 0.5 ? 1 : 2;
  const shift = sequence
    ? direction * (place + reach - 1)
    : role === REPLY && place > 1
      ? direction * reach
      : 0;
  const mirror = sequence && chance(2) < 0.5 ? -1 : 1;

  const hits = hitsIn(tune, sequence ? 0 : place);
  const pivot = Number(hits[0]?.sign);
  let previous = NaN;
  const notes = hits.map(({ step, length, sign }, i) => {
    let degree = clamp(pivot - 1 + mirror * (Number(sign) - pivot) + shift, -2, 9);
    if (role === RETURN && place === 3 && i === hits.length - 1) degree += wrap(root - degree + 3, 7) - 3;
    // Long notes and strong beats belong to the chord. Leaning away from the last note keeps the contour.
    if (length > 3 || step % 8 === 0) degree = nearestChordTone(degree, root, degree > previous ? 1 : -1);
    else if (sign === hits[i - 1]?.sign) degree = previous;
    previous = degree;
    return { step, length, degree };
  });

  const decoration = role === STATEMENT ? (bar < 16 ? 0 : 0.3) : role === RETURN ? 0.6 : 0.35;
  return notes.flatMap((note, i) => {
    const next = notes[i + 1];
    return next && note.length > 3 && chance(3, place, i) < decoration ? ornament(note, next.degree) : note;
  });
}
