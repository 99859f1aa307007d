// Places in a section: where it can be left, and where the next one is entered.
import { endOfPass, type Loop, loopOffset, loopsBy } from '../theory/loops.js';
import { type Beats, EPSILON, type Timing } from '../transport/types.js';
import type { SectionForm } from './section-source.js';
import type { ScoreTransition } from './types.js';

/** The same place in the first pass. */
export function firstPass(loop: Loop, beat: Beats): Beats {
  return beat - loopOffset(loop, beat + EPSILON);
}

/** The first boundary of a kind at or after `earliest`. */
export function nextBoundary(
  form: Pick<Timing, 'barAt'> & Partial<Loop>,
  at: NonNullable<ScoreTransition['at']>,
  earliest: Beats,
): Beats {
  const before = earliest - 2 * EPSILON;
  const { beats, loopStart = 0 } = form;
  if (at === 'end' && beats)
    return endOfPass({ beats, loopStart }, loopsBy({ beats, loopStart }, before + EPSILON));
  const bar = form.barAt(before);
  const unit = at === 'now' ? 0.25 : at === 'beat' ? 1 : bar.beats;
  return bar.start + Math.min(bar.beats, Math.ceil((before - bar.start) / unit) * unit);
}

/** The place in `to` that has the bar and beat of `beat` in `from`. Past the end of a shorter bar, it is the next downbeat. */
export function samePlace(from: SectionForm, beat: Beats, to: SectionForm): Beats {
  const place = firstPass(from, beat);
  const { index, start } = from.barAt(place + EPSILON);
  let bar = to.barAt(EPSILON);
  for (let count = index - from.barAt(EPSILON).index; count > 0; count--) {
    bar = to.barAt(bar.start + bar.beats + EPSILON);
  }
  return Math.max(0, firstPass(to, bar.start + Math.min(bar.beats, place - start)));
}
