import { cheapestPath } from '../theory/cheapest-path.js';
import { inChord } from '../theory/chords.js';
import { STEPS_PER_BAR } from '../theory/patterns.js';
import { fold, pitchClass, wrap } from '../theory/pitch.js';
import { semitonesOf } from '../theory/scales.js';
import type { Chord } from './chord-choice.js';
import type { LeadSheet } from './lead-sheet.js';
import type { Melody, MelodyNote } from './theme.js';

/** By scale steps between a counter-line and the tune: thirds and sixths are sweet, and a unison is no second voice. */
const AGAINST_TUNE = [2.5, 3, 0, 1, 1, 0, 3];

/** Works a part out for a whole passage, once. */
function perSheet<Part>(
  make: (sheet: LeadSheet, lowest: number) => Part,
): (sheet: LeadSheet, lowest: number) => Part {
  const made = new WeakMap<LeadSheet, Map<number, Part>>();
  return (sheet, lowest) => {
    const parts = made.get(sheet) ?? new Map<number, Part>();
    if (!parts.has(lowest)) made.set(sheet, parts.set(lowest, make(sheet, lowest)));
    return parts.get(lowest)!;
  };
}

/** Every way to lay a chord out in the octave and a half around an instrument's upper octave, each from the bottom up. */
function layouts({ scale, root, voicing }: Chord, key: number, lowest: number): number[][] {
  let ways: number[][] = [[]];
  for (const tone of voicing) {
    const pitch = fold(key + semitonesOf(scale, root + tone), lowest + 7);
    const places = pitch + 12 <= lowest + 25 ? [pitch, pitch + 12] : [pitch];
    ways = ways.flatMap((way) => places.map((place) => [...way, place]));
  }
  return ways.map((way) => way.sort((a, b) => a - b));
}

/** How many pairs of voices move together in fifths. */
function parallelFifths(from: number[], to: number[]): number {
  if (from.length !== to.length) return 0;
  const isFifth = (chord: number[], low: number, high: number): boolean =>
    pitchClass(chord[high]! - chord[low]!) === 7;
  return from.flatMap((pitch, low) =>
    from.filter(
      (_, high) => high > low && pitch !== to[low] && isFifth(from, low, high) && isFifth(to, low, high),
    ),
  ).length;
}

/** The chords of a passage as a section would hold them: common tones kept, short moves, and no parallel fifths. */
export function voicingsOf(sheet: LeadSheet, lowest: number): number[][] {
  return voicings(sheet, lowest);
}

const voicings = /* @__PURE__ */ perSheet(({ chords, key, isHarmonized }, lowest) => {
  if (!isHarmonized) {
    return chords.map(({ scale, root, voicing }) =>
      voicing.map((tone) => fold(key + semitonesOf(scale, root + tone), lowest + 12)),
    );
  }
  const travel = (from: number[], to: number[]): number =>
    to.reduce((sum, pitch) => sum + Math.min(...from.map((other) => Math.abs(other - pitch))), 0);
  return cheapestPath(
    chords.map((chord) => layouts(chord, key, lowest)),
    (pitches, before) => {
      const last = before.at(-1) ?? pitches;
      const offCentre = Math.abs((pitches[0]! + pitches.at(-1)!) / 2 - (lowest + 17));
      // A second between the lowest voices is mud.
      const muddy = pitches[1]! - pitches[0]! < 3 ? 3 : 0;
      const moves = (travel(last, pitches) + travel(pitches, last)) / 2;
      return moves + 0.3 * offCentre + muddy + 6 * parallelFifths(last, pitches);
    },
  );
});

/** A second melody in an instrument's middle range. It holds while the tune moves, and moves while the tune holds. */
export function counterLineOf(sheet: LeadSheet, lowest: number): Melody {
  return counterLines(sheet, lowest);
}

const counterLines = /* @__PURE__ */ perSheet(({ chords, melody, key, luck }, lowest) => {
  const slots = chords.flatMap((chord, bar) => {
    const tune = melody[bar]!;
    const isStill = tune.length > 0 && tune.every(({ step }) => step < 8);
    const isLast = bar === chords.length - 1;
    const steps = isLast || tune.length > 3 ? [0] : isStill || luck(bar, lowest) < 0.3 ? [0, 8, 12] : [0, 8];
    return steps.map((step, i) => {
      const against = tune.findLast((note) => note.step <= step)?.degree;
      return { bar, chord, step, length: (steps[i + 1] ?? STEPS_PER_BAR) - step, against };
    });
  });
  // The first degree that is at least a third above the instrument's lowest note.
  const bottom = Math.ceil(((lowest + 4 - key) * 7) / 12);
  const reach = Array.from({ length: 9 }, (_, i) => bottom + i);
  const options = slots.map(({ chord, length }) =>
    reach.filter((degree) => length <= 4 || inChord(degree, chord.root)),
  );
  const line = cheapestPath(options, (degree, before) => {
    const at = before.length;
    const { chord, against } = slots[at]!;
    const interval = against === undefined ? undefined : wrap(against - degree, 7);
    const cost = (interval === undefined ? 0 : AGAINST_TUNE[interval]!) + 1.2 * luck(at, degree, lowest);
    if (at === 0) return cost + 0.3 * Math.abs(degree - bottom - 4);
    const [last, lastSlot] = [before[at - 1]!, slots[at - 1]!];
    const move = Math.abs(degree - last);
    const passes = !inChord(degree, chord.root) || !inChord(last, lastSlot.chord.root);
    const isParallel =
      move > 0 && [0, 4].includes(interval!) && interval === wrap((lastSlot.against ?? NaN) - last, 7);
    const stays = lastSlot.bar === slots[at]!.bar ? 2.5 : 1;
    return (
      cost + ([stays, 0, 1, 2.5][move] ?? 2 * move) + (passes && move !== 1 ? 9 : 0) + (isParallel ? 9 : 0)
    );
  });
  return chords.map((_, bar) =>
    slots.flatMap(({ step, length, bar: own }, i): MelodyNote[] =>
      own === bar ? [{ step, length, degree: line[i]! }] : [],
    ),
  );
});
