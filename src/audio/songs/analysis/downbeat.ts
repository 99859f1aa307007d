// Given the length of a beat, finds where the beats fall and which of them begin a bar.
import type { Seconds } from '../../../core/math.js';
import type { Steps } from '../../worker/slices.js';
import type { TimeRange } from '../../score/song-types.js';
import { type Features, type Frames, meanFrame } from './features.js';
import {
  distance,
  indexOfMax,
  interpolate,
  mean,
  peakNear,
  type Series,
  tabulate,
  toUnit,
} from './series.js';
import { fold, PHASES } from './tempo.js';

/**
 * What each sign of a downbeat counts for: the weights of a softmax over the beats of a bar, fitted to 43 renders of
 * MIDI files. A loud middle register speaks against one, since that is where chords answer the bass.
 */
const WEIGHTS = { kick: 3, middle: -0.7, cymbal: 0.8, chord: 1.3, bass: 2, timbre: 1, surprise: 1.1 };
/** The weight of being where the music begins. */
const OPENING = 1.7;

type Signs = Record<keyof typeof WEIGHTS, readonly number[]>;

export interface Downbeat {
  /** The time of one of them. */
  readonly time: Seconds;
  /** The chances that this is a beat at all, and that it begins a bar. */
  readonly isBeat: number;
  readonly isDownbeat: number;
}

/** The times in the first beat at which the song often has an onset. One of them is the beat itself. */
function likelyPhases({ pulse, perSecond }: Features, beat: Seconds): Seconds[] {
  const profile = fold(pulse, beat * perSecond);
  const highest = Math.max(...profile);
  const around = (i: number): number[] => tabulate(13, (step) => profile[(i + step - 6 + PHASES) % PHASES]!);
  return [...profile.keys()]
    .filter((i) => profile[i]! > 0.3 * highest && indexOfMax(around(i)) === 6)
    .map((i) => (i / PHASES) * beat);
}

/** Moves a beat onto the start of the attacks that fall on it. */
function sharpen({ attacks, duration }: Features, beat: Seconds, time: Seconds): Seconds {
  const beats = tabulate(duration / beat, (i) => (time % beat) + i * beat);
  const shifts = tabulate(41, (i) => (i - 20) / 1000);
  const rises = shifts.map((shift) =>
    mean(beats.map((at) => interpolate(attacks.data, (at + shift) * attacks.perSecond))),
  );
  return time + shifts[indexOfMax(rises)]!;
}

/** How much the `reach` beats after each beat differ from those before it. */
function changes(
  beats: readonly Float32Array[],
  reach: number,
  shape = (vector: Float32Array) => vector,
): number[] {
  const sums = tabulate(beats.length + 1, (end) => {
    const sum = new Float32Array(beats[0]!.length);
    for (const beat of beats.slice(Math.max(0, end - reach), end))
      for (let i = 0; i < sum.length; i++) sum[i]! += beat[i]! / reach;
    return shape(sum);
  });
  return beats.map((_, i) =>
    i < reach || i + reach > beats.length ? 0 : distance(sums[i]!, sums[i + reach]!) ** 2,
  );
}

/** Keeps what stands above both its neighbours. */
function summits(series: readonly number[]): number[] {
  return series.map((value, i) =>
    value > (series[i - 1] || Infinity) && value >= (series[i + 1] || Infinity) ? value : 0,
  );
}

/** For each sign of a downbeat, its strength on each of these beats. */
function signsOn(features: Features, times: readonly Seconds[], beat: Seconds, beatsPerBar: number): Signs {
  const { onsets, accents, perSecond, chroma, spectrum } = features;
  const hits = (series: Series): number[] => times.map((time) => peakNear(series, time * perSecond, 2));
  const byBeat = (frames: Frames): Float32Array[] =>
    times.map((time) => meanFrame(frames, time, time + beat));
  const pitches = byBeat(chroma);
  const timbres = byBeat(spectrum);
  const unheard = timbres.map((timbre, i) =>
    Math.min(...[1, 2, 4].map((bars) => distance(timbre, timbres[Math.max(0, i - bars * beatsPerBar)]!))),
  );
  return {
    kick: hits(accents[0]!),
    middle: hits(onsets[1]!),
    cymbal: hits(accents[3]!),
    chord: changes(
      pitches.map((each) => each.subarray(0, 12)),
      2,
      toUnit,
    ),
    bass: changes(
      pitches.map((each) => each.subarray(12)),
      1,
      toUnit,
    ),
    timbre: summits(changes(timbres, beatsPerBar)),
    surprise: unheard.map((value, i) =>
      i > 2 * beatsPerBar ? Math.max(0, value - unheard[i - 1]!) ** 2 : 0,
    ),
  };
}

export function* findDownbeat(
  features: Features,
  beat: Seconds,
  beatsPerBar: number,
  { start, end }: TimeRange,
): Steps<Downbeat> {
  const places = [];
  for (const phase of likelyPhases(features, beat)) {
    const times = tabulate((end - phase) / beat, (i) => phase + i * beat).filter(
      (time) => time > start - 0.1,
    );
    const signs = signsOn(features, times, beat, beatsPerBar);
    for (const [place, time] of times.slice(0, beatsPerBar).entries()) {
      const strength = (sign: keyof Signs): number =>
        mean(signs[sign].filter((_, i) => i % beatsPerBar === place));
      places.push({ phase, time, strength, odds: Math.abs(time - start) < 0.07 ? Math.exp(OPENING) : 1 });
    }
    yield;
  }
  for (const sign of Object.keys(WEIGHTS) as (keyof Signs)[]) {
    const strengths = places.map(({ strength }) => strength(sign));
    const usual = mean(strengths) || 1;
    places.forEach((place, i) => (place.odds *= (strengths[i]! / usual + 0.3) ** WEIGHTS[sign]));
  }
  const odds = places.map((place) => place.odds);
  const best = places[indexOfMax(odds)];
  if (!best) return { time: start, isBeat: 0, isDownbeat: 0 };
  return {
    time: sharpen(features, beat, best.time),
    isBeat: mean(places.map((place) => (place.phase === best.phase ? place.odds : 0))) / mean(odds),
    isDownbeat: best.odds / odds.length / mean(odds),
  };
}
