import { BARS_PER_PHRASE } from '../../theory/patterns.js';
import type { Beats } from '../../transport/types.js';
import { keepTime } from '../analysis/feel.js';
import type { Phrase } from '../piece.js';
import { barIndexAt, type Note, type Sequence } from '../sequence.js';
import { between, latest } from '../sorted.js';
import type { PartPlan } from './parts.js';

/** The first bar of each phrase, and then the count of bars. They are counted from the start, and again from the loop point. */
function boundaries(sequence: Sequence): number[] {
  const { bars, loopStart } = sequence;
  const loopBar = barIndexAt(sequence, loopStart);
  // Bars of two beats go in pairs.
  const length = BARS_PER_PHRASE * (bars[loopBar]!.pulses.length <= 2 ? 2 : 1);
  const firsts = (from: number, to: number): number[] =>
    Array.from(
      { length: Math.max(Math.sign(to - from), Math.round((to - from) / length)) },
      (_, i) => from + i * length,
    );
  return [...firsts(0, loopBar), ...firsts(loopBar, bars.length), bars.length];
}

/** The start of the note that comes after the longest wait, from most of a bar before `beat` to a little after it. */
function breathNear(tune: readonly Note[], beat: Beats, bar: Beats): Beats {
  const waitBefore = (note: Note): Beats => note.beat - (latest(tune, note.beat - 0.1)?.beat ?? -Infinity);
  // Of two equal waits, the one at the bar line wins.
  const worth = (note: Note): number =>
    Math.min(waitBefore(note), 2 * bar) - 0.1 * Math.abs(note.beat - beat);
  const near = between(tune, beat - 0.6 * bar, beat + 0.4 * bar);
  return near.sort((a, b) => worth(b) - worth(a))[0]?.beat ?? beat;
}

/** `keepsTime` is what was found of the whole file. */
export function findPhrases(sequence: Sequence, plans: readonly PartPlan[], keepsTime: boolean): Phrase[] {
  const { bars, tracks, loopStart, end } = sequence;
  const tune = plans
    .flatMap(({ role, notes }) => (role === 'tune' ? notes : []))
    .sort((a, b) => a.beat - b.beat);
  const firsts = boundaries(sequence);
  return firsts.slice(1).map((next, i) => {
    const firstBar = firsts[i]!;
    const [{ start, beats }, until] = [bars[firstBar]!, bars[next]?.start ?? end];
    const notes = tracks.flatMap((track) => between(track.notes, start, until));
    return {
      beat: start,
      end: until,
      firstBar,
      bars: next - firstBar,
      tuneStart: i === 0 ? -Infinity : start === loopStart ? start : breathNear(tune, start, beats),
      keepsTime: keepsTime && keepTime(notes),
    };
  });
}
