// A song cut into bars, with what each sounds like. Music in free time is cut at its onsets, and those are its bars.
import type { Seconds } from '../../../core/math.js';
import type { Steps } from '../../worker/slices.js';
import type { TimeRange } from '../../score/song-types.js';
import { type Features, meanFrame } from './features.js';
import { distance, indexOfMax, mean, quantile, tabulate, toUnit } from './series.js';

/** The shortest and longest bar of music in free time. */
const FREE_BAR: readonly [Seconds, Seconds] = [1.5, 3];
/** Where the spectrum is compared on either side of a bar line: at once, and over about a beat. */
const EDGES: readonly Seconds[] = [0.12, 0.45];
/** A frame that is this near to a bar line has both sides in it. */
const BLUR: Seconds = 0.025;
/** How much harmony counts beside the spectrum. A wrong chord is heard more than its share of the spectrum says. */
const HARMONY = 2;

export interface Bar extends TimeRange {
  /** The spectrum and harmony of each quarter. Near ones sound alike. */
  readonly sound: Float32Array;
  readonly timbre: Float32Array;
  /** The spectrum just after its start, and just before its end. */
  readonly head: Float32Array;
  readonly tail: Float32Array;
  readonly decibels: number;
  /** Loudness, onsets and treble together, on a scale like that of decibels. */
  readonly drive: number;
}

export function freeLines({ onsets, perSecond }: Features, { start, end }: TimeRange): Seconds[] {
  const lines = [start];
  for (let last = start; last + FREE_BAR[0] + FREE_BAR[1] < end; lines.push(last)) {
    const first = Math.round((last + FREE_BAR[0]) * perSecond);
    const strengths = tabulate((FREE_BAR[1] - FREE_BAR[0]) * perSecond, (i) =>
      mean(onsets.map((each) => each[first + i]!)),
    );
    last = (first + indexOfMax(strengths)) / perSecond;
  }
  return [...lines, end];
}

function join(parts: readonly Float32Array[]): Float32Array {
  return Float32Array.from(parts.flatMap((part) => [...part]));
}

function describeBar(
  { spectrum, chroma, power, onsets, perSecond }: Features,
  start: Seconds,
  end: Seconds,
): Bar {
  const over = (series: Float32Array): number => mean(series, start * perSecond, end * perSecond);
  const quarters = tabulate(4, (i) => {
    const [from, to] = [start + ((end - start) * i) / 4, start + ((end - start) * (i + 1)) / 4];
    return [
      meanFrame(spectrum, from, to),
      toUnit(meanFrame(chroma, from, to)).map((value) => HARMONY * value),
    ];
  });
  const decibels = 10 * Math.log10(over(power) + 1e-7);
  const busy = mean(onsets.map(over)) + over(onsets[3]!) + over(onsets[4]!);
  return {
    start,
    end,
    sound: join(quarters.flat()),
    timbre: meanFrame(spectrum, start, end),
    head: join(EDGES.map((edge) => meanFrame(spectrum, start + BLUR, start + edge))),
    tail: join(EDGES.map((edge) => meanFrame(spectrum, end - edge, end - BLUR))),
    decibels,
    drive: 0.7 * decibels + 3 * Math.log2(busy + 0.2),
  };
}

export function* describeBars(features: Features, lines: readonly Seconds[]): Steps<Bar[]> {
  const bars = [];
  for (let i = 1; i < lines.length; i++) {
    bars.push(describeBar(features, lines[i - 1]!, lines[i]!));
    yield;
  }
  return bars;
}

/** Judges going on with one bar in place of another. Both measures are 1 for what is usual in the song itself. */
export interface Joins {
  /** The change of spectrum from the end of the bar before `from` to the start of bar `to`. */
  abruptness(from: number, to: number): number;
  /** How unlike the two places are, by what leads to them or else by what follows. Usual is two bars in a row. */
  mismatch(from: number, to: number): number;
}

export function joinsOf(bars: readonly Bar[]): Joins {
  const change = (from: number, to: number): number => distance(bars[from - 1]!.tail, bars[to]!.head);
  const apart = (a: number, b: number): number =>
    bars[a] && bars[b] ? distance(bars[a].sound, bars[b].sound) : Infinity;
  const usual = (measure: (line: number) => number): number =>
    quantile(
      tabulate(bars.length - 1, (i) => measure(i + 1)),
      0.5,
    ) + 0.05;
  const usualChange = usual((line) => change(line, line));
  const usualStep = usual((line) => apart(line - 1, line));
  return {
    abruptness: (from, to) => change(from, to) / usualChange,
    mismatch(from, to) {
      const [before, after] = [apart(from - 1, to - 1), apart(from, to)];
      const best = Math.min(before, after);
      // One side that fits makes a join that the song itself has. Two make it one that nobody could find.
      return (0.8 * best + 0.2 * Math.min(Math.max(before, after), best + 1.5 * usualStep)) / usualStep;
    },
  };
}
