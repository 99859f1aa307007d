import { clamp } from '../../../core/math.js';
import type { MidiRole } from '../../score/midi-types.js';
import type { Beats } from '../../transport/types.js';
import { bestPath } from '../analysis/best-path.js';
import { barIndexAt, type Note, type Sequence } from '../sequence.js';
import { runsOf } from '../sorted.js';
import type { RatedLine } from '../tune/find-tune.js';
import type { PartPlan } from './parts.js';

/** By part, the notes that lead while the tune rests. They play at every level. */
export type StandIns = ReadonlyMap<PartPlan, ReadonlySet<Note>>;

/** A shorter rest is the tune's own breath. */
const LONGEST_REST_BARS = 1.75;
/** A held note has died away or become background after this long. */
const HEARD_FOR: Beats = 8;
/** How well a part leads. Chords and figures lose up to `POOR_LINE` for sounding less like a tune than the best line. */
const WORTH: Record<MidiRole, number> = {
  tune: 0,
  figure: 3.5,
  chords: 3,
  bass: 1.2,
  percussion: 0.3,
  drums: 0,
};
const POOR_LINE = 2.5;
const SILENT = -5;
const CHANGE_COST = 2;

function endOf({ beat, held }: Note): Beats {
  return beat + Math.min(held, HEARD_FOR);
}

/** The bars that a note begins in or sounds on in. */
function barsOf(sequence: Sequence, note: Note): number[] {
  const first = barIndexAt(sequence, note.beat + 0.1);
  const last = Math.max(first, barIndexAt(sequence, endOf(note) - 1));
  return Array.from({ length: last + 1 - first }, (_, i) => first + i);
}

/** The bars that lie mostly in a long rest of the tune. One at the end of the loop goes on at its start. */
function restingBars(sequence: Sequence, tune: readonly Note[]): number[] {
  const { bars, loopStart, end } = sequence;
  const rests: { from: Beats; to: Beats; beats: Beats }[] = [];
  let reached = 0;
  for (const note of tune) {
    if (note.beat > reached) rests.push({ from: reached, to: note.beat, beats: note.beat - reached });
    reached = Math.max(reached, endOf(note));
  }
  const closing = { from: reached, to: end, beats: Math.max(0, end - reached) };
  const opening = rests.find(({ from, to }) => from <= loopStart && to > loopStart);
  if (opening) {
    closing.beats += opening.to - loopStart;
    opening.beats = Math.max(opening.beats, closing.beats);
  }
  return [...rests, closing].flatMap(({ from, to, beats }) => {
    const [first, last] = [barIndexAt(sequence, from), barIndexAt(sequence, to)];
    if (beats <= LONGEST_REST_BARS * bars[first]!.beats) return [];
    return Array.from({ length: last + 1 - first }, (_, i) => first + i).filter((index) => {
      const bar = bars[index]!;
      return Math.min(to, bar.start + bar.beats) - Math.max(from, bar.start) > bar.beats / 2;
    });
  });
}

/** Where the tune rests for long, the file's next best line takes its place, so that level 1 is never bare. */
export function findStandIns(
  sequence: Sequence,
  plans: readonly PartPlan[],
  lines: readonly RatedLine[],
): StandIns {
  const heard = plans.filter(({ track, gain }) => track && gain !== 0);
  const tune = heard
    .flatMap(({ role, notes }) => (role === 'tune' ? notes : []))
    .sort((a, b) => a.beat - b.beat);
  const candidates = heard.filter(({ role, isPinned }) => role !== 'tune' && !isPinned);
  if (candidates.length === 0) return new Map();
  const playedBars = candidates.map(({ notes }) => new Set(notes.flatMap((note) => barsOf(sequence, note))));
  const ratings = candidates.map(({ track, role }) =>
    WORTH[role] >= WORTH.chords ? lines.find((line) => line.track === track)?.ratings : undefined,
  );
  const leaders = new Map<number, PartPlan>();
  for (const run of runsOf(restingBars(sequence, tune), (bar, i) => bar - i)) {
    const scores = run.map((bar) => {
      const best = Math.max(...ratings.map((rating) => rating?.[bar] || -Infinity));
      return candidates.map(({ role }, i) => {
        if (!playedBars[i]!.has(bar)) return SILENT;
        const lag = ratings[i] ? best - (ratings[i][bar] || -Infinity) : 0;
        return WORTH[role] - (Number.isNaN(lag) ? POOR_LINE : clamp(lag / 3, 0, POOR_LINE));
      });
    });
    bestPath(scores, () => CHANGE_COST).forEach((chosen, i) => leaders.set(run[i]!, candidates[chosen]!));
  }
  const leads = (plan: PartPlan): Set<Note> =>
    new Set(plan.notes.filter((note) => barsOf(sequence, note).some((bar) => leaders.get(bar) === plan)));
  return new Map([...new Set(leaders.values())].map((plan) => [plan, leads(plan)]));
}

/** The stretches that some notes fill. */
export function stretchesOf(notes: Iterable<Note>): { start: Beats; end: Beats }[] {
  const stretches: { start: Beats; end: Beats }[] = [];
  for (const { beat, length } of notes) {
    const last = stretches.at(-1);
    if (last && beat < last.end + 4) last.end = Math.max(last.end, beat + length);
    else stretches.push({ start: beat, end: beat + length });
  }
  return stretches;
}
