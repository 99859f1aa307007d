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
const MOST_LEAPS = 0.33;
const DRAFTS = 6;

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
  const leap = [1.7, 0, 1.3, 2.6, 3.4, 7, 30, 12][size] ?? 30;
  cost += size > 1 ? leap * (breathes ? 0.4 : 1.3 - 0.8 * leaps) : leap;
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
function sing(slots: Slot[], random: Random, leaps: number): number[] {
  const whims = slots.map(({ degrees }) => new Map(degrees.map((degree) => [degree, 2.2 * random.next()])));
  return cheapestPath(
    slots.map(({ degrees }) => degrees),
    (degree, before) => awkwardness(slots, degree, before, leaps) + whims[before.length]!.get(degree)!,
  );
}

function slotsOf(rhythm: string, bar: number, root: number, degrees: number[]): Slot[] {
  return hitsIn(rhythm, 0).map((hit) => ({ ...hit, bar, root, degrees }));
}

/** One bar on the home chord, which starts on one of its tones and covers some ground. */
function motifOf(rhythm: string, random: Random, leaps: number): number[] {
  const first = pick(random, [0, 0, 2, 4, 4, -3]);
  const slots = slotsOf(rhythm, 0, 0, between(Math.max(LOWEST, first - 4), Math.min(5, first + 5)));
  slots[0]!.degrees = [first];
  const goal = slots.slice(1).sort((a, b) => weightOf(b) - weightOf(a))[0];
  if (goal)
    goal.degrees = [
      pick(
        random,
        goal.degrees.filter((to) => to !== first && inChord(to, 0)),
      ),
    ];
  return sing(slots, random, leaps);
}

function draft(
  character: ThemeCharacter,
  rhythm: string,
  random: Random,
): { melody: Melody; faults: number } {
  const plan = pick(random, PLANS).split('');
  const motif = motifOf(rhythm, random, character.leaps);
  const [low, high] = [Math.min(...motif), Math.max(...motif)];
  const shift = pick(
    random,
    [-2, -1, 1, 2, 3].filter((by) => low + by >= LOWEST && high + by <= 6),
  );
  const top = high + Math.max(0, shift);
  const roots = [
    0,
    pick(random, [3, 5, 6, 4, 2]),
    pick(random, [3, 5]),
    4,
    0,
    pick(random, [3, 5, 3, 2]),
    pick(random, [4, 4, 6]),
    0,
  ];
  plan.forEach((kind, bar) => (roots[bar] = kind === 'S' ? shift : kind === 'M' ? 0 : roots[bar]!));
  const peak = between(Math.max(4, top + 1, high + 2), 12).find((degree) => inChord(degree, roots[CLIMAX]!))!;
  const range = between(Math.min(low, low + shift, Math.max(-1, peak - SPAN), 0), peak - 1);

  const others = character.motifs.filter((other) => other !== rhythm);
  const rhythms: Record<string, string> = {
    a: pick(random, character.answers),
    n: pick(random, others) ?? rhythm,
  };
  const bars = plan.map((kind, bar) =>
    slotsOf(
      kind === 'c' ? pick(random, character.closes) : (rhythms[kind] ?? rhythm),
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
  // The question hangs on the second or the fifth. The answer comes home by step, and has no upbeat after it.
  longest(bars[3]!).degrees = range.filter((degree) => [-3, 1, 4].includes(degree));
  const end = longest(bars[7]!);
  bars[7] = bars[7]!.filter(({ step }) => step <= end.step);
  const slots = bars.flat();
  const home = peak > 8 ? 7 : 0;
  end.degrees = [home];
  slots.at(-2)!.degrees = range.filter((degree) => Math.abs(degree - home) === 1);

  const line = sing(slots, random, character.leaps);
  const melody = bars.map((bar) =>
    bar.map((slot) => ({ step: slot.step, length: slot.length, degree: line[slots.indexOf(slot)]! })),
  );
  const costs = line.map((degree, i) => awkwardness(slots, degree, line.slice(0, i), character.leaps));
  const tooWide = Math.max(0, peak - Math.min(...line) - SPAN);
  const leaps = line.filter((degree, i) => Math.abs(degree - (line[i - 1] ?? degree)) > 1).length;
  const tooJumpy = 10 * Math.max(0, leaps / line.length - MOST_LEAPS);
  const mean = costs.reduce((sum, cost) => sum + cost) / line.length;
  return { melody, faults: mean + Math.max(...costs) / 10 + tooWide + tooJumpy };
}

/**
 * A singable tune of eight bars: a motif, its repeat on other notes and a half cadence; then the motif again, one high
 * point, and a descent to the key note. Tunes with the same `family` open with the same rhythm.
 */
export function composeTune(character: ThemeCharacter, family: string, name: string): Melody {
  const rhythm = pick(new Random(family), character.motifs);
  const random = new Random(`${family} ${name}`);
  const drafts = Array.from({ length: DRAFTS }, () => draft(character, rhythm, random));
  return drafts.reduce((best, next) => (next.faults < best.faults ? next : best)).melody;
}
