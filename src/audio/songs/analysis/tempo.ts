// Finds the one tempo of a song that was made to a click, and tells when there is none.
import type { Seconds } from '../../../core/math.js';
import { wrap } from '../../theory/pitch.js';
import type { Steps } from '../../worker/slices.js';
import type { TimeRange } from '../../score/song-types.js';
import type { Features } from './features.js';
import {
  correlation,
  indexOfMax,
  interpolate,
  mean,
  movingMean,
  powerOfTwo,
  powerSpectrum,
  type Series,
  tabulate,
} from './series.js';

const SLOWEST_BPM = 58;
const FASTEST_BPM = 200;
/** Of two tempos that fit alike, listeners tap the one nearer to this. */
const USUAL_BPM = 118;
/** How far off a tapped tempo may be. */
const NEAR = 1.06;
const LONGEST_LAG: Seconds = 17;
/** The lags, in beats, at which music in each metre repeats itself. */
const METRES = [
  { beats: 4, lags: [2, 4, 8, 16], handicap: 0 },
  { beats: 3, lags: [3, 6, 12], handicap: 0.01 },
  { beats: 5, lags: [5, 10], handicap: 0.06 },
  { beats: 7, lags: [7, 14], handicap: 0.08 },
];
/** The places in a beat that `fold` tells apart. */
export const PHASES = 96;
/** The stretch over which the beat is checked. */
const WINDOW: Seconds = 8;
const TOLERANCE: Seconds = 0.022;

/** The onsets of each pitch class. They tell a tune that comes round from a rhythm that only seems to. */
function pitchOnsets({ chroma, pulse, perSecond }: Features): Float32Array[] {
  return tabulate(12, (pitch) => {
    const levels = tabulate(
      chroma.data.length / 24,
      (i) => chroma.data[24 * i + pitch]! + chroma.data[24 * i + 12 + pitch]!,
    );
    const rises = levels.map((level, i) => Math.max(0, level - (levels[i - 1] ?? 0)));
    return pulse.map((_, frame) => interpolate(rises, (frame * chroma.perSecond) / perSecond));
  });
}

/** How alike the rhythm is to itself at each lag in frames, from -1 to 1. */
function* selfSimilarity(all: readonly Float32Array[], perSecond: number): Steps<Float64Array> {
  const frames = all[0]!.length;
  // In blocks, so that the work grows with the length and no faster.
  const size = powerOfTwo(4 * LONGEST_LAG * perSecond);
  const transform = powerSpectrum(size);
  const block = new Float64Array(size);
  const total = new Float64Array(size / 2);
  for (const series of all) {
    const local = movingMean(series, Math.round(perSecond / 2));
    const varying = movingMean(series, 1).map((value, frame) => value - local[frame]!);
    const scale = Math.sqrt(mean(varying.map((value) => value ** 2))) + 0.02;
    for (let start = 0; start < frames; start += size / 2) {
      block.fill(0).set(varying.subarray(start, start + 0.75 * size));
      transform(block).forEach((power, bin) => (total[bin]! += power / scale ** 2));
      yield;
    }
  }
  const mirrored = block.map((_, bin) => total[Math.min(bin, size - bin)] ?? 0);
  // The transform gives only squares, so every lag is lifted above 0 for it.
  const lift = mean(mirrored) * size;
  mirrored[0]! += lift;
  return transform(mirrored).map((square) => Math.sqrt(square) / (lift || 1) - 1);
}

/** How alike the song is to itself at each lag in frames. */
export interface Similarity {
  readonly rhythm: Series;
  readonly tune: Series;
}

export function* findSimilarity(features: Features): Steps<Similarity> {
  const { onsets, accents, perSecond } = features;
  return {
    rhythm: yield* selfSimilarity([...onsets, ...accents], perSecond),
    tune: yield* selfSimilarity(pitchOnsets(features), perSecond),
  };
}

/** The length of a beat in frames, to about a part in a thousand. Undefined if two fit alike, as in 3/4 against 6/8. */
function roughPeriod(similarity: Similarity, perSecond: number, nearBpm?: number): number | undefined {
  const periodOf = (bpm: number): number => (60 * perSecond) / bpm;
  const at = (bpm: number, beats: number): number => interpolate(similarity.rhythm, beats * periodOf(bpm));
  const likelihood = (bpm: number): number => Math.exp(-0.15 * Math.log2(bpm / USUAL_BPM) ** 2);
  const [slowest, fastest] = nearBpm ? [nearBpm / NEAR, nearBpm * NEAR] : [SLOWEST_BPM, FASTEST_BPM];
  const tempos = tabulate(Math.log(fastest / slowest) / 5e-4, (i) => slowest * Math.exp(i * 5e-4));
  const scores = tempos.map((bpm) => {
    const repeats = Math.max(...metreFits(similarity, periodOf(bpm)).map(([, fit]) => fit));
    const ticks = mean([1, 2, 3, 4].map((beats) => at(bpm, beats)));
    const divides = Math.max(at(bpm, 1 / 2), (at(bpm, 1 / 3) + at(bpm, 2 / 3)) / 2);
    return (repeats + 0.5 * ticks + 0.45 * divides) * likelihood(bpm);
  });
  const bpm = tempos[indexOfMax(scores)]!;
  if (nearBpm) return periodOf(bpm);
  const rivals = scores.filter((_, i) => wrap(Math.log2(tempos[i]! / bpm) + 0.02, 1) > 0.04);
  if (Math.max(...rivals) > 0.99 * Math.max(...scores)) return undefined;
  // Long lags favour a slow tempo, where a listener would tap twice as fast.
  return periodOf(bpm < 82 && at(bpm, 1 / 2) > 0.72 * at(bpm, 1) ? 2 * bpm : bpm);
}

/** The mean of a series at each of `PHASES` places in a period. */
export function fold(series: Series, period: number, from = 0, to = series.length): Float64Array {
  const sums = new Float64Array(PHASES);
  const [first, end] = [Math.round(from / period), Math.round(to / period)];
  for (let turn = first; turn < end; turn++) {
    for (let i = 0; i < PHASES; i++)
      sums[i]! += interpolate(series, (turn + i / PHASES) * period) / (end - first);
  }
  return sums;
}

/** The period near `rough` that holds from the first beat to the last. */
function* exactPeriod({ pulse }: Features, rough: number): Steps<number> {
  const padded = new Float64Array(powerOfTwo(2 * pulse.length));
  padded.set(pulse);
  const spectrum = powerSpectrum(padded.length)(padded);
  /** A change of period that moves the last beat by one frame. */
  const step = rough / pulse.length;
  const around = (centre: number, reach: number, by: number): number[] =>
    tabulate(2 * reach + 1, (i) => centre + (i - reach) * by);
  const near = around(rough, Math.ceil(0.004 * pulse.length), step);
  const strengths = near.map((period) =>
    mean([1, 2, 3, 4, 6, 8].map((harmonic) => interpolate(spectrum, (harmonic * padded.length) / period))),
  );
  let best = near[indexOfMax(strengths)]!;
  for (const by of [step, step / 4]) {
    const nearer = around(best, 4, by);
    const sharpness = [];
    for (const period of nearer) {
      sharpness.push(mean(fold(pulse, period).map((value) => value ** 2)));
      yield;
    }
    best = nearer[indexOfMax(sharpness)]!;
  }
  return best;
}

export function* findBeatLength(
  features: Features,
  similarity: Similarity,
  nearBpm?: number,
): Steps<Seconds | undefined> {
  const { perSecond, duration } = features;
  const rough = roughPeriod(similarity, perSecond, nearBpm);
  if (!rough) return undefined;
  const period = yield* exactPeriod(features, rough);
  const bpm = (60 * perSecond) / period;
  // Most tempos are whole numbers. One is taken if it moves no beat by more than 4 ms.
  return 60 / (Math.abs(Math.round(bpm) / bpm - 1) * duration < 0.008 ? Math.round(bpm) : bpm);
}

/** How well the song repeats itself in bars of each length, as `[beats in a bar, fit]`. */
export function metreFits({ rhythm, tune }: Similarity, period: number): [beats: number, fit: number][] {
  return METRES.map(({ beats, lags, handicap }) => [
    beats,
    mean(lags.map((lag) => interpolate(rhythm, lag * period) + 0.35 * interpolate(tune, lag * period))) -
      handicap,
  ]);
}

/** Makes a test of whether the onsets between two times fall on the song's beat, off it, or are too faint to tell. */
export function beatChecker(
  { pulse, perSecond }: Features,
  beat: Seconds,
): (from: Seconds, to: Seconds) => 'on' | 'off' | 'faint' {
  const period = beat * perSecond;
  const whole = fold(pulse, period);
  const reach = Math.round((TOLERANCE / beat) * PHASES);
  return (from, to) => {
    const local = fold(pulse, period, from * perSecond, to * perSecond);
    const fits = tabulate(PHASES, (shift) => correlation(whole, local, shift - reach));
    const fit = Math.max(...fits.slice(0, 2 * reach + 1));
    const betterElsewhere = Math.max(...fits) - fit;
    const contrast = Math.sqrt(mean(local.map((value) => value ** 2)) - mean(local) ** 2);
    if (fit > 0.6 && betterElsewhere < 0.2 && contrast > 0.5) return 'on';
    return betterElsewhere > 0.25 && contrast > 0.7 ? 'off' : 'faint';
  };
}

/** The stretch in which a beat holds, if that is most of the music. A free opening or a slowing end is left out. */
export function steadyStretch(
  features: Features,
  beat: Seconds,
  { start, end }: TimeRange,
): TimeRange | undefined {
  const check = beatChecker(features, beat);
  const count = Math.max(3, Math.round((end - start) / WINDOW));
  const edge = (i: number): Seconds => start + ((end - start) * i) / count;
  const verdicts = tabulate(count, (i) => check(edge(i), edge(i + 1)));
  const [first, last] = [verdicts.indexOf('on'), verdicts.lastIndexOf('on')];
  const body = verdicts.slice(first, last + 1);
  const share = (verdict: string): number => body.filter((each) => each === verdict).length / body.length;
  const holds = body.length >= Math.max(3, 0.7 * count) && share('on') >= 0.75 && share('off') <= 0.07;
  return holds ? { start: edge(first), end: edge(last + 1) } : undefined;
}
