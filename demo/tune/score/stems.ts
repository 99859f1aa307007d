import type { Seconds } from 'tension-engine';
import type { Score } from 'tension-engine/audio';

export interface Stem {
  name: string;
  length: Seconds;
  /** The level at which it is fully in. */
  from: number;
  /** Set by hand, in place of the count that its length gives. */
  bars?: number;
}

/** Loose stems, as loops of one piece at one tempo. */
export interface StemSet {
  bpm: number;
  beatsPerBar: number;
  /** The files run on past their last bar, and that is to ring over the loop point. */
  tails: boolean;
  stems: Stem[];
}

const USUAL_BPM = 120;
const SLOWEST_GUESS = 80;

/** A tempo in a file's name wins. Otherwise the shortest loop is taken to be 1, 2, 4, 8... bars of four beats. */
export function guessTempo(stems: readonly Omit<Stem, 'from'>[]): number {
  const named = stems
    .map(({ name }) => Number(/(\d{2,3}(?:\.\d+)?)[ _-]?bpm/i.exec(name)?.[1]))
    .find((bpm) => bpm >= 30 && bpm <= 240);
  if (named) return named;
  const oneBar = 240 / Math.min(...stems.map(({ length }) => length));
  if (!(oneBar > 0 && oneBar <= 240)) return USUAL_BPM;
  const doublings = Math.max(0, Math.ceil(Math.log2(SLOWEST_GUESS / oneBar)));
  return Number((oneBar * 2 ** doublings).toFixed(2));
}

/** A first arrangement: in order of name, with entries spread from level 1 up. */
export function arrange(found: readonly Omit<Stem, 'from'>[]): StemSet {
  const stems = found
    .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
    .map((stem, i) => ({ ...stem, from: 1 + Math.floor((i * 5) / Math.max(found.length, 2)) }));
  return { bpm: guessTempo(stems), beatsPerBar: 4, tails: false, stems };
}

export function barsOf({ length, bars }: Stem, { bpm, beatsPerBar, tails }: StemSet): number {
  const exact = (length * bpm) / 60 / beatsPerBar;
  return bars ?? Math.max(1, tails ? Math.floor(exact + 0.01) : Math.round(exact));
}

export function scoreOf(set: StemSet): Score {
  const { bpm, beatsPerBar, tails, stems } = set;
  const layers = stems.map((stem) => ({
    src: stem.name,
    bars: barsOf(stem, set),
    ...(stem.from > 1 && { from: stem.from }),
    ...(tails && { tail: true }),
  }));
  return { version: 1, sections: { stems: { bpm, beatsPerBar, layers } } };
}
