// What the analysis hears: the spectrum, the onsets and the pitches of a song, frame by frame.
import type { Seconds } from '../../../core/math.js';
import type { Steps } from '../../worker/slices.js';
import { movingMean, powerSpectrum, tabulate } from './series.js';

const HOP = 256;
const WINDOW = 1024;
/** Pitch needs a longer window than rhythm, and fewer frames. */
const PITCH_HOP = 1024;
const PITCH_WINDOW = 4096;
const BANDS_PER_OCTAVE = 8;
/** The upper edges in Hz of the registers whose onsets are kept apart: kick, bass, middle, snare and cymbals. */
const REGISTERS = [120, 400, 1600, 5000, Infinity];
/** Samples in each entry of `attacks`. */
const ATTACK_HOP = 32;

/** Frames of `width` numbers each, the first centred on time 0. */
export interface Frames {
  readonly data: Float32Array;
  readonly width: number;
  readonly perSecond: number;
}

export interface Features {
  readonly duration: Seconds;
  /** Compressed magnitudes in narrow bands. */
  readonly spectrum: Frames;
  /** The magnitudes of the twelve pitch classes above the bass, and then of those in it. */
  readonly chroma: Frames;
  /** The rest have one entry for each frame of `spectrum`. */
  readonly perSecond: number;
  /** 1 is the song's mean. */
  readonly power: Float32Array;
  /** How much is new in each register. A quiet note counts nearly as much as a loud one. */
  readonly onsets: readonly Float32Array[];
  /** The same, in proportion to how loud it is. */
  readonly accents: readonly Float32Array[];
  /** The onsets of all registers, less their local mean and evened out over the song. */
  readonly pulse: Float32Array;
  /** The rise of the treble, at a resolution that a spectrum cannot give. */
  readonly attacks: Frames;
}

/** The mean of the frames between two times. */
export function meanFrame({ data, width, perSecond }: Frames, from: Seconds, to: Seconds): Float32Array {
  const first = Math.round(from * perSecond);
  const end = Math.max(first + 1, Math.round(to * perSecond));
  const sum = new Float32Array(width);
  for (let frame = Math.max(0, first); frame < Math.min(end, data.length / width); frame++) {
    for (let i = 0; i < width; i++) sum[i]! += data[frame * width + i]! / (end - first);
  }
  return sum;
}

function* eachSpectrum(
  samples: Float32Array,
  size: number,
  hop: number,
  take: (power: Float64Array, frame: number) => void,
): Steps<void> {
  const window = Float64Array.from(
    { length: size },
    (_, i) => (4 / size) * Math.sin((Math.PI * i) / size) ** 2,
  );
  const windowed = new Float64Array(size);
  const transform = powerSpectrum(size);
  const read = (start: number): Float64Array => {
    const [first, end] = [Math.max(0, -start), Math.min(size, samples.length - start)];
    if (end - first < size) windowed.fill(0);
    for (let i = first; i < end; i++) windowed[i] = samples[start + i]! * window[i]!;
    return windowed;
  };
  for (let frame = 0; frame * hop < samples.length; frame++) {
    take(transform(read(frame * hop - size / 2)), frame);
    if (frame % 64 === 0) yield;
  }
}

function bandEdges(sampleRate: number): number[] {
  const bins = tabulate(8 * BANDS_PER_OCTAVE + 1, (i) =>
    Math.min(WINDOW / 2, Math.round((40 * 2 ** (i / BANDS_PER_OCTAVE) * WINDOW) / sampleRate)),
  );
  return [...new Set(bins)];
}

function* findChroma(samples: Float32Array, sampleRate: number, level: number): Steps<Frames> {
  const data = new Float32Array(Math.ceil(samples.length / PITCH_HOP) * 24);
  const hertzPerBin = sampleRate / PITCH_WINDOW;
  const [lowest, highest] = [Math.round(45 / hertzPerBin), Math.round(2200 / hertzPerBin)];
  yield* eachSpectrum(samples, PITCH_WINDOW, PITCH_HOP, (power, frame) => {
    for (let bin = lowest; bin < highest; bin++) {
      // Only peaks count, which leaves out most of the drums.
      if (power[bin]! <= power[bin - 1]! || power[bin]! < power[bin + 1]!) continue;
      const below = Math.sqrt(power[bin - 1]!);
      const peak = Math.sqrt(power[bin]!);
      const above = Math.sqrt(power[bin + 1]!);
      const hertz = (bin + (2 * (above - below)) / (below + 2 * peak + above)) * hertzPerBin;
      const pitch = Math.round(69 + 12 * Math.log2(hertz / 440));
      const floor = Math.sqrt(Math.min(power[bin - 3]!, power[bin + 3]!));
      data[frame * 24 + (pitch % 12) + (pitch < 52 ? 12 : 0)]! += Math.max(0, peak - 2 * floor) / level;
    }
  });
  return { data, width: 24, perSecond: sampleRate / PITCH_HOP };
}

function findAttacks(samples: Float32Array, sampleRate: number): Frames {
  const levels = new Float32Array(Math.floor(samples.length / ATTACK_HOP)).map((_, entry) => {
    let sum = 0;
    for (let i = entry * ATTACK_HOP + 1; i < (entry + 1) * ATTACK_HOP; i++)
      sum += Math.abs(samples[i]! - samples[i - 1]!);
    return sum;
  });
  const smooth = movingMean(levels, 2);
  const data = smooth.map((_, i) => Math.max(0, (smooth[i + 2] ?? 0) - (smooth[i - 3] ?? 0)));
  return { data, width: 1, perSecond: sampleRate / ATTACK_HOP };
}

function evenOut(onsets: readonly Float32Array[], perSecond: number): Float32Array {
  const sum = onsets[0]!.map((_, frame) => onsets.reduce((total, each) => total + each[frame]!, 0));
  const local = movingMean(sum, Math.round(0.15 * perSecond));
  const peaks = sum.map((value, frame) => Math.max(0, value - local[frame]!));
  const strength = movingMean(peaks, Math.round(3 * perSecond));
  return peaks.map((value, frame) => value / (strength[frame]! + 0.1));
}

function meanSquare(samples: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += samples[i]! ** 2;
  return sum / samples.length;
}

/** Takes one channel at about 22 kHz. Nothing in the result depends on how loud the song is. */
export function* findFeatures(samples: Float32Array, sampleRate: number): Steps<Features> {
  const level = Math.sqrt(meanSquare(samples)) || 1;
  const frames = Math.ceil(samples.length / HOP);
  const edges = bandEdges(sampleRate);
  const width = edges.length - 1;
  const registerOf = edges.map((bin) => REGISTERS.findIndex((top) => (bin * sampleRate) / WINDOW < top));
  const data = new Float32Array(frames * width);
  const power = new Float32Array(frames);
  const onsets = REGISTERS.map(() => new Float32Array(frames));
  const accents = REGISTERS.map(() => new Float32Array(frames));
  /** The magnitudes of the last two frames, in turn. */
  const earlier = new Float32Array(2 * width);
  yield* eachSpectrum(samples, WINDOW, HOP, (bins, frame) => {
    for (let band = 0; band < width; band++) {
      let sum = 0;
      for (let bin = edges[band]!; bin < edges[band + 1]!; bin++) sum += bins[bin]!;
      const magnitude = Math.sqrt(sum) / level;
      const at = frame * width + band;
      const slot = (frame % 2) * width + band;
      data[at] = Math.log(1 + 30 * magnitude);
      power[frame]! += magnitude ** 2 / 3;
      onsets[registerOf[band]!]![frame]! += Math.max(0, data[at]! - (frame < 2 ? 0 : data[at - 2 * width]!));
      accents[registerOf[band]!]![frame]! += Math.max(0, magnitude - earlier[slot]!);
      earlier[slot] = magnitude;
    }
  });
  const perSecond = sampleRate / HOP;
  return {
    duration: samples.length / sampleRate,
    spectrum: { data, width, perSecond },
    chroma: yield* findChroma(samples, sampleRate, level),
    perSecond,
    power,
    onsets,
    accents,
    pulse: evenOut(onsets, perSecond),
    attacks: findAttacks(samples, sampleRate),
  };
}
