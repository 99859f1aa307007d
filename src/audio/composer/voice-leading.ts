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
/** The same between two counter-lines, which may meet in octaves but should not be one line. */
const AGAINST_LINE = [2, 5, 0, 0.5, 0.5, 0, 5];
const LAYOUTS_TRIED = 6;

/** Where an accompanist sits: the lowest note of its instrument, and the pitch of the key note for each who has the tune. */
export interface Seat {
  lowest: number;
  tonics: readonly number[];
  /** The lowest notes of those with a counter-line who were seated first. */
  rivals: readonly number[];
}

/** Works a part out for a whole passage, once. */
function perSheet<Part>(
  make: (sheet: LeadSheet, seat: Seat) => Part,
): (sheet: LeadSheet, seat: Seat) => Part {
  const made = new WeakMap<LeadSheet, Map<string, Part>>();
  return (sheet, seat) => {
    const parts = made.get(sheet) ?? new Map<string, Part>();
    const name = `${seat.lowest} ${seat.tonics.join()} ${seat.rivals.join()}`;
    if (!parts.has(name)) made.set(sheet, parts.set(name, make(sheet, seat)));
    return parts.get(name)!;
  };
}

type Sung = MelodyNote & { pitch: number };

/** Each bar of the tune, in every octave in which it is played. */
function sungIn({ melody, chords }: LeadSheet, tonics: Seat['tonics']): Sung[][] {
  return melody.map((notes, bar) =>
    [...new Set(tonics)].flatMap((tonic) =>
      notes.map((note) => ({ ...note, pitch: tonic + semitonesOf(chords[bar]!.scale, note.degree) })),
    ),
  );
}

/** The sixteenths for which a held pitch is a semitone from the tune, or half of those for a minor ninth. */
function friction(pitch: number, tune: Sung[], from = 0, to = STEPS_PER_BAR): number {
  return tune.reduce((sum, note) => {
    const apart = Math.abs(note.pitch - pitch);
    const together = Math.max(0, Math.min(to, note.step + note.length) - Math.max(from, note.step));
    return sum + (apart === 1 ? together : apart === 13 ? together / 2 : 0);
  }, 0);
}

/** True for two notes that are too close for how low they are. */
export function isMuddy(low: number, high: number): boolean {
  return high - low < (low < 41 ? 7 : low < 47 ? 5 : low < 55 ? 3 : 1);
}

/** Every way to lay a chord out in the octave and a half around an instrument's upper octave, each from the bottom up. */
function layouts({ scale, root, voicing }: Chord, key: number, lowest: number): number[][] {
  // The root is left to the bass where a major seventh would lie a semitone under it.
  const hasMajorSeventh =
    voicing.length > 3 &&
    voicing.includes(6) &&
    semitonesOf(scale, root + 6) - semitonesOf(scale, root) === 11;
  let ways: number[][] = [[]];
  for (const tone of voicing.filter((tone) => tone !== 0 || !hasMajorSeventh)) {
    const pitch = fold(key + semitonesOf(scale, root + tone), lowest + 5);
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

/** What is wrong with a layout by itself: mud, a semitone that is not meant, and being in the tune's way. */
function roughness(pitches: number[], root: number, tune: Sung[]): number {
  return pitches.reduce((sum, pitch, i) => {
    const above = pitches[i + 1] ?? Infinity;
    const grates = above - pitch === 1 && pitchClass(pitch - root) !== 0;
    const isThick = isMuddy(pitch, above) || (i === 0 && above - pitch < 3);
    const covers = tune.filter((note) => note.pitch < pitch).length / Math.max(1, tune.length);
    return sum + (grates ? 6 : 0) + (isThick ? 5 : 0) + 4 * covers + 0.7 * friction(pitch, tune);
  }, 0);
}

/**
 * The chords of a passage as a section would hold them: under the tune, with common tones kept, short moves, and no
 * parallel fifths.
 */
export function voicingsOf(sheet: LeadSheet, seat: Seat): number[][] {
  return voicings(sheet, { ...seat, rivals: [] });
}

const voicings = /* @__PURE__ */ perSheet((sheet, { lowest, tonics }) => {
  const { chords, key } = sheet;
  if (!sheet.isHarmonized) {
    return chords.map(({ scale, root, voicing }) =>
      voicing.map((tone) => fold(key + semitonesOf(scale, root + tone), lowest + 12)),
    );
  }
  const tune = sungIn(sheet, tonics);
  const options = chords.map((chord, bar) =>
    layouts(chord, key, lowest)
      .map((pitches) => {
        const offCentre = Math.abs((pitches[0]! + pitches.at(-1)!) / 2 - (lowest + 17));
        const root = key + semitonesOf(chord.scale, chord.root);
        return { pitches, cost: 0.3 * offCentre + roughness(pitches, root, tune[bar]!) };
      })
      .sort((a, b) => a.cost - b.cost)
      .slice(0, LAYOUTS_TRIED),
  );
  const travel = (from: number[], to: number[]): number =>
    to.reduce((sum, pitch) => sum + Math.min(...from.map((other) => Math.abs(other - pitch))), 0);
  return cheapestPath(options, ({ pitches, cost }, before) => {
    const last = before.at(-1)?.pitches ?? pitches;
    return cost + (travel(last, pitches) + travel(pitches, last)) / 2 + 8 * parallelFifths(last, pitches);
  }).map(({ pitches }) => pitches);
});

/** True where an instrument's middle range lies above all who have the tune. */
export function isDescant(sheet: LeadSheet, { lowest, tonics }: Seat): boolean {
  const pitches = sungIn(sheet, tonics).flatMap((notes) => notes.map(({ pitch }) => pitch));
  return pitches.length > 0 && pitches.reduce((sum, pitch) => sum + pitch) / pitches.length < lowest + 6;
}

/**
 * A second melody. Under the tune, it holds while the tune moves, and moves while the tune holds. Above it, where the
 * ear would take it for the tune, it keeps to long notes.
 */
export function counterLineOf(sheet: LeadSheet, seat: Seat): Melody {
  return counterLines(sheet, seat);
}

const counterLines = /* @__PURE__ */ perSheet((sheet, seat): Melody => {
  const { chords, melody, key, luck } = sheet;
  const { lowest, tonics, rivals } = seat;
  const isAbove = isDescant(sheet, seat);
  const sung = sungIn(sheet, tonics);
  const others = rivals.map((rival, i) =>
    counterLineOf(sheet, { lowest: rival, tonics, rivals: rivals.slice(0, i) }),
  );
  const slots = chords.flatMap((chord, bar) => {
    const tune = melody[bar]!;
    const isStill = tune.length > 0 && tune.every(({ step }) => step < 8);
    const holds = bar === chords.length - 1 || tune.length > 3 || (isAbove && !isStill);
    const walks = !isAbove && rivals.length === 0 && (isStill || luck(bar, lowest) < 0.3);
    const steps = holds ? [0] : walks ? [0, 8, 12] : [0, 8];
    return steps.map((step, i) => {
      const sounding = (notes: MelodyNote[]): number | undefined =>
        notes.findLast((note) => note.step <= step)?.degree;
      const length = (steps[i + 1] ?? STEPS_PER_BAR) - step;
      return {
        bar,
        chord,
        step,
        length,
        against: sounding(tune),
        beside: others.map((line) => sounding(line[bar]!)!),
      };
    });
  });
  // The first degree that the instrument has.
  const bottom = Math.ceil(((lowest - key) * 7) / 12);
  const reach = Array.from({ length: 11 }, (_, i) => bottom + i);
  const options = slots.map(({ bar, chord, step, length, against, beside }, at) =>
    reach
      .filter((degree) => length <= 4 || inChord(degree, chord.root))
      .map((degree) => {
        const pitch = key + semitonesOf(chord.scale, degree);
        const interval = against === undefined ? undefined : wrap(against - degree, 7);
        const crosses = !isAbove && sung[bar]!.length > 0 && sung[bar]!.every((note) => note.pitch <= pitch);
        const cost =
          (interval === undefined ? 0 : AGAINST_TUNE[interval]!) +
          beside.reduce(
            (sum, other) => sum + AGAINST_LINE[wrap(other - degree, 7)]! + (other === degree ? 3 : 0),
            0,
          ) +
          friction(pitch, sung[bar]!, step, step + length) +
          (crosses ? 3 : 0) +
          0.15 * Math.abs(degree - bottom - 5) +
          1.2 * luck(at, degree, lowest);
        return { degree, pitch, interval, passes: !inChord(degree, chord.root), cost };
      }),
  );
  const line = cheapestPath(options, ({ degree, pitch, interval, passes, cost }, before) => {
    const last = before.at(-1);
    if (!last) return cost;
    const move = Math.abs(degree - last.degree);
    const stays = slots[before.length]!.step > 0 ? 2.5 : 1;
    const isParallel = move > 0 && (interval === 0 || interval === 4) && interval === last.interval;
    const isStranded = (passes || last.passes) && move !== 1;
    const isAugmented = move === 1 && Math.abs(pitch - last.pitch) > 2;
    return cost + ([stays, 0, 1, 2.5][move] ?? 2 * move) + (isParallel || isStranded || isAugmented ? 9 : 0);
  });
  return chords.map((_, bar) =>
    slots.flatMap(({ step, length, bar: own }, i): MelodyNote[] =>
      own === bar ? [{ step, length, degree: line[i]!.degree }] : [],
    ),
  );
});
