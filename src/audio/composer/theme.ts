import { Random } from '../../core/random.js';
import type { ThemeCharacter } from '../styles/index.js';
import { cheapestPath } from '../theory/cheapest-path.js';
import { inChord } from '../theory/chords.js';
import { type Hit, hitsIn, STEPS_PER_BAR } from '../theory/patterns.js';
import { wrap } from '../theory/pitch.js';

export interface MelodyNote {
  /** In sixteenths, from the bar line. */
  step: number;
  length: number;
  /** Scale steps above the key note. */
  degree: number;
}

/** A tune, bar by bar. */
export type Melody = MelodyNote[][];

/** For a style that gives none: a plain song. */
// prettier-ignore
export const SONG: ThemeCharacter = {
  motifs:  ['x--- x-x- x--- x---', 'x--- --x- x--- x---', 'x-x- x--- x--- x---', 'x--- x--- x--- x-x-',
            'x--- x--- x--- --x-', 'x--- --x- x-x- x---', 'x--- ---- x-x- x-x-', 'x--x x--- x--- x---'],
  answers: ['x--- ---- x--- x---', 'x--- x--- x--- ----', 'x--- --x- x--- ----', 'x--- ---- ---- x---',
            'x--- ---- --x- x-x-', 'x-x- x--- ---- x---'],
  closes:  ['x--- ---- ---- ....', 'x--- x--- ---- ....', 'x--- ---- .... x---', 'x-x- x--- ---- ....',
            'x--- ---- .... x-x-'],
  leaps: 0.4,
};

/**
 * Eight bars, by rhythm: `M` is the motif and `S` the motif on other notes of the scale; `m` is its rhythm with new
 * notes, `n` another lively bar, `a` a broad one, and `c` a close. The high point is in the sixth.
 */
const PLANS = ['MaScManc', 'MaScMamc', 'MSacMamc', 'MnScMamc', 'MSncManc', 'MaMcMnac'];
const CLIMAX = 5;
/** A tune lies between these degrees, and spans a tenth at most. */
const LOWEST = -3;
const SPAN = 9;
/** The degrees that are a tritone apart in the major or in the minor. */
const TRITONES: Record<number, number> = { 1: 5, 5: 1, 3: 6, 6: 3 };
/** By scale steps: a step is free, and a repeated note is dull. */
const MOVE_COSTS = [2.1, 0, 1.3, 2.6, 3.4, 7, 30, 12];
const LEADING_NOTE = 6;
const LAST_NOTE = 'x--- ---- ---- ....';
const MOST_LEAPS = 0.33;
/** A motif is what tells one game's theme from another's, so chance has more say in it than in the rest. */
const MOTIF_WHIM = 4.5;
const DRAFTS = 5;

/** A note still to be given its pitch. */
interface Slot extends Hit {
  bar: number;
  /** The chord that the tune implies there. Each level harmonises it afresh. */
  root: number;
  degrees: number[];
}

function between(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, i) => from + i);
}

function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(random.next() * items.length)]!;
}

/** How far a note stands out: only a chord's tone can bear much. */
export function weightOf({ step, length }: Pick<Hit, 'step' | 'length'>): number {
  return length * (step === 0 ? 2 : step === 8 ? 1.4 : step % 4 === 0 ? 1 : 0.6);
}

function longest<Note extends Hit>(notes: Note[]): Note {
  return notes.reduce((best, note) => (note.length > best.length ? note : best));
}

/** What a singer would hold against the next note of a line. */
function awkwardness(slots: Slot[], degree: number, before: readonly number[], leaps: number): number {
  const at = before.length;
  const slot = slots[at]!;
  const isOutside = !inChord(degree, slot.root);
  let cost = isOutside ? Math.max(0, weightOf(slot) - 3.5) * 0.9 : 0;
  if (at === 0) return cost;
  const last = before[at - 1]!;
  const move = degree - last;
  const size = Math.abs(move);
  const lastMove = at > 1 ? last - before[at - 2]! : 0;
  const lastSlot = slots[at - 1]!;
  const breathes =
    lastSlot.bar * STEPS_PER_BAR + lastSlot.step + lastSlot.length < slot.bar * STEPS_PER_BAR + slot.step;
  const leap = MOVE_COSTS[size] ?? 30;
  cost += size > 1 ? leap * (breathes ? 0.4 : 1.3 - 0.8 * leaps) : leap;
  // A long note is an arrival, which it cannot be if the tune is there already.
  if (move === 0 && slot.length > Math.max(4, lastSlot.length)) cost += 3;
  if (TRITONES[wrap(last, 7)] === wrap(degree, 7)) cost += 5;
  // A note outside the chord is reached and left by step.
  if (isOutside && size > 1) cost += 3;
  if (!inChord(last, lastSlot.root) && size !== 1) cost += 4;
  // Quick notes do not leap, and a leap is followed by a step back.
  if (size > 1 && lastSlot.length < 2) cost += 3;
  if (Math.abs(lastMove) > 2 && !breathes) cost += move * lastMove >= 0 ? 5 : size > 2 ? 3 : 0;
  if (move === 0 && lastMove === 0 && at > 1) cost += 3;
  // Rocking between two notes goes nowhere.
  if (move !== 0 && move === -lastMove) cost += last === before[at - 3] ? 4 : 0.6;
  return cost;
}

/** The smoothest line through the slots, with enough chance in it that no two are alike. */
function sing(slots: Slot[], random: Random, leaps: number, whim = 2.2): number[] {
  const whims = slots.map(({ degrees }) => degrees.map(() => whim * random.next()));
  return cheapestPath(
    slots.map(({ degrees }) => degrees),
    (degree, before) =>
      awkwardness(slots, degree, before, leaps) +
      whims[before.length]![slots[before.length]!.degrees.indexOf(degree)]!,
  );
}

function slotsOf(rhythm: Hit[], bar: number, root: number, degrees: number[]): Slot[] {
  return rhythm.map((hit) => ({ ...hit, bar, root, degrees }));
}

/** One rhythm's first half with another's second, if that is neither busier nor plainer than all of the style's own. */
function crossed(rhythms: readonly string[], random: Random): Hit[] {
  const all = rhythms.map((rhythm) => hitsIn(rhythm, 0));
  const [first, second] = [pick(random, all), pick(random, all)];
  const [head, tail] = [first.filter(({ step }) => step < 8), second.filter(({ step }) => step >= 8)];
  const [joint, count] = [head.at(-1), head.length + tail.length];
  const counts = all.map(({ length }) => length);
  if (first === second || !joint || !tail[0] || count < Math.min(...counts) || count > Math.max(...counts))
    return first;
  return [...head.slice(0, -1), { ...joint, length: tail[0].step - joint.step }, ...tail];
}

/** One bar on the home chord, which starts on one of its tones and covers some ground. */
function motifOf(rhythm: Hit[], random: Random, leaps: number): number[] {
  const first = pick(random, [0, 0, 2, 2, 4, 4, 7, -3]);
  const highest = Math.max(first, Math.min(5, first + 5));
  const slots = slotsOf(rhythm, 0, 0, between(Math.max(LOWEST, first - 4), highest));
  slots[0]!.degrees = [first];
  const goal = slots.slice(1).sort((a, b) => weightOf(b) - weightOf(a))[0];
  if (goal)
    goal.degrees = [
      pick(
        random,
        goal.degrees.filter((to) => to !== first && inChord(to, 0)),
      ),
    ];
  return sing(slots, random, leaps, MOTIF_WHIM);
}

/** True for a motif that only hovers, that sprawls, or that is mostly leaps. */
function isShapeless(motif: number[]): boolean {
  const span = Math.max(...motif) - Math.min(...motif);
  const isFlat = new Set(motif).size < Math.min(4, motif.length - 1) || span < 2;
  return isFlat || span > 5 || leapsIn(motif) > Math.max(1, (motif.length - 1) / 2);
}

function leapsIn(line: number[]): number {
  return line.filter((degree, i) => Math.abs(degree - (line[i - 1] ?? degree)) > 1).length;
}

function draft(
  character: ThemeCharacter,
  rhythm: Hit[],
  motif: number[],
  random: Random,
): { melody: Melody; faults: number } {
  const plan = pick(random, PLANS).split('');
  const [low, high] = [Math.min(...motif), Math.max(...motif)];
  const fits = (by: number): boolean =>
    low + by >= LOWEST && high + by <= Math.max(6, high) && high - low + Math.abs(by) <= SPAN - 2;
  const shift = pick(random, [-2, -1, 1, 2, 3].filter(fits)) ?? 0;
  const [bottom, top] = [low + Math.min(0, shift), high + Math.max(0, shift)];
  const floor = Math.max(4, top + 1, high + 2);
  // A tune that turned back from the leading note would seem to have fallen short.
  const peaks = [floor, floor + 1].filter((degree) => degree !== LEADING_NOTE);
  const peak =
    pick(
      random,
      peaks.filter((degree) => degree - bottom <= SPAN),
    ) ?? peaks[0]!;
  const roots = [
    0,
    pick(random, [3, 5, 6, 4, 2]),
    pick(random, [3, 5]),
    4,
    0,
    pick(
      random,
      [3, 5, 3, 2, 4, 1].filter((root) => inChord(peak, root)),
    ),
    pick(random, [4, 4, 6]),
    0,
  ];
  plan.forEach((kind, bar) => (roots[bar] = kind === 'S' ? shift : kind === 'M' ? 0 : roots[bar]!));
  const range = between(Math.min(bottom, Math.max(-1, peak - SPAN), peak > 8 ? 4 : 0), peak - 1);

  const rhythms: Record<string, Hit[]> = {
    a: crossed(character.answers, random),
    n: crossed(character.motifs, random),
    c: hitsIn(pick(random, character.closes), 0),
  };
  const bars = plan.map((kind, bar) =>
    slotsOf(
      bar === plan.length - 1 ? hitsIn(LAST_NOTE, 0) : (rhythms[kind] ?? rhythm),
      bar,
      roots[bar]!,
      range,
    ),
  );
  plan.forEach((kind, bar) => {
    if ('MS'.includes(kind))
      bars[bar]!.forEach((slot, i) => (slot.degrees = [motif[i]! + (kind === 'S' ? shift : 0)]));
  });
  longest(bars[CLIMAX]!).degrees = [peak];
  // The question hangs on the second or the fifth. The answer comes home by step, on the downbeat.
  longest(bars[3]!).degrees = range.filter((degree) => [-3, 1, 4, 8].includes(degree));
  const slots = bars.flat();
  const home = peak > 8 ? 7 : 0;
  slots.at(-1)!.degrees = [home];
  slots.at(-2)!.degrees = range.filter((degree) => Math.abs(degree - home) === 1);

  const line = sing(slots, random, character.leaps);
  const melody = bars.map((bar) =>
    bar.map((slot) => ({ step: slot.step, length: slot.length, degree: line[slots.indexOf(slot)]! })),
  );
  const costs = line.map((degree, i) => awkwardness(slots, degree, line.slice(0, i), character.leaps));
  const tooWide = Math.max(0, peak - Math.min(...line) - SPAN);
  const tooJumpy = 10 * Math.max(0, leapsIn(line) / line.length - MOST_LEAPS);
  const mean = costs.reduce((sum, cost) => sum + cost) / line.length;
  return { melody, faults: mean + Math.max(...costs) / 10 + tooWide + tooJumpy };
}

/**
 * A singable tune of eight bars: a motif, its repeat on other notes and a half cadence; then the motif again, one high
 * point, and a descent to the key note. Tunes with the same `family` open with the same rhythm.
 */
export function composeTune(character: ThemeCharacter, family: string, name: string): Melody {
  const rhythm = crossed(character.motifs, new Random(family));
  const random = new Random(`${family} ${name}`);
  let motif = motifOf(rhythm, random, character.leaps);
  for (let left = 3 * DRAFTS; left > 0 && isShapeless(motif); left--)
    motif = motifOf(rhythm, random, character.leaps);
  const drafts = Array.from({ length: DRAFTS }, () => draft(character, rhythm, motif, random));
  return drafts.reduce((best, next) => (next.faults < best.faults ? next : best)).melody;
}
