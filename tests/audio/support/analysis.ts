// Measurements of rendered sound. analysis.test.ts checks each on signals with known answers.
import { biquad, channelsOf, highPass, meanSquare, mono, type Sound, spectra } from './analysis-signal.js';

export { onsets, tempo } from './analysis-rhythm.js';
export { slice, type Sound, soundOf } from './analysis-signal.js';

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const mean = (numbers: number[]) => sum(numbers) / numbers.length;

/** The two filters of ITU-R BS.1770, at any sample rate. */
function kWeight(data: Float32Array, sampleRate: number): Float32Array {
  const poles = (k: number, q: number) => [1 + k / q + k * k, 2 * (k * k - 1), 1 - k / q + k * k];
  const k = Math.tan((Math.PI * 1681.9745) / sampleRate);
  const top = 10 ** (3.99984 / 20);
  const middle = (top ** 0.49967 * k) / 0.70718;
  const shelved = biquad(
    data,
    [top + middle + k * k, 2 * (k * k - top), top - middle + k * k],
    poles(k, 0.70718),
  );
  const low = poles(Math.tan((Math.PI * 38.13547) / sampleRate), 0.50033);
  return biquad(shelved, [low[0]!, -2 * low[0]!, low[0]!], low);
}

const toLufs = (power: number) => 10 * Math.log10(power) - 0.691;

/** The weighted power of windows of so many tenths of a second, a tenth apart. */
function windowPowers(sound: Sound, tenths: number): number[] {
  const weighted = channelsOf(sound).map((data) => kWeight(data, sound.sampleRate));
  const hop = Math.round(sound.sampleRate / 10);
  const powers = Array.from({ length: Math.floor(sound.length / hop) }, (_, i) =>
    sum(weighted.map((data) => meanSquare(data.subarray(i * hop, (i + 1) * hop)))),
  );
  return powers.slice(tenths - 1).map((_, i) => mean(powers.slice(i, i + tenths)));
}

/** Drops silence, and what lies so many decibels under the mean of the rest. */
function gated(powers: number[], decibels: number): number[] {
  const audible = powers.filter((power) => toLufs(power) > -70);
  const gate = mean(audible) / 10 ** (decibels / 10);
  return audible.filter((power) => power > gate);
}

/** The value that a share (0..1) of the numbers lie below. */
export function percentile(numbers: number[], share: number): number {
  return numbers.toSorted((a, b) => a - b)[Math.round(share * (numbers.length - 1))]!;
}

/** Gated, integrated loudness in LUFS. -Infinity for silence and for less than 0.4 s. */
export function loudness(sound: Sound): number {
  const powers = gated(windowPowers(sound, 4), 10);
  return powers.length > 0 ? toLufs(mean(powers)) : -Infinity;
}

/** The loudness of each three seconds in LUFS, a tenth of a second apart. */
export function shortTermLoudness(sound: Sound): number[] {
  return windowPowers(sound, 30).map(toLufs);
}

/** The loudness range of EBU Tech 3342, in LU. */
export function loudnessRange(sound: Sound): number {
  const levels = gated(windowPowers(sound, 30), 20).map(toLufs);
  return percentile(levels, 0.95) - percentile(levels, 0.1);
}

/** The highest peak in dBTP, between the samples too (four times oversampled). */
export function truePeak(sound: Sound): number {
  const reach = 12;
  const kernels = [0.25, 0.5, 0.75].map((phase) =>
    Float64Array.from({ length: 2 * reach }, (_, tap) => {
      const x = Math.PI * (tap - reach + 1 - phase);
      return (Math.sin(x) / x) * (0.5 + 0.5 * Math.cos(x / reach));
    }),
  );
  let peak = 0;
  for (const data of channelsOf(sound)) {
    for (let i = 0; i < data.length; i++) peak = Math.max(peak, Math.abs(data[i]!));
    for (let i = reach - 1; i < data.length - reach; i++) {
      if (Math.max(Math.abs(data[i]!), Math.abs(data[i + 1]!)) <= peak * 0.4) continue;
      for (const kernel of kernels) {
        let value = 0;
        for (let tap = 0; tap < kernel.length; tap++) value += kernel[tap]! * data[i + tap - reach + 1]!;
        peak = Math.max(peak, Math.abs(value));
      }
    }
  }
  return 20 * Math.log10(peak);
}

/** In dBFS, where a full-scale sine is -3. */
export function rms(sound: Sound): number {
  return 10 * Math.log10(mean(channelsOf(sound).map(meanSquare)));
}

/** The centroid of the average magnitude spectrum, in Hz. */
export function brightness(sound: Sound): number {
  const size = 2048;
  let moment = 0;
  let total = 0;
  for (const frame of spectra(mono(sound), size, size / 2)) {
    for (let bin = 0; bin < frame.length; bin++) {
      moment += frame[bin]! * bin;
      total += frame[bin]!;
    }
  }
  return ((moment / total) * sound.sampleRate) / size;
}

/** The share of the energy that lies above a frequency, 0..1. */
export function shareAbove(sound: Sound, hz: number): number {
  const data = mono(sound);
  return meanSquare(highPass(data, hz, sound.sampleRate, 8)) / meanSquare(data);
}

/** The side signal's amplitude over the middle's: 0 for mono, 1 for unrelated channels. */
export function stereoWidth(sound: Sound): number {
  const right = sound.getChannelData(1);
  const side = sound.getChannelData(0).map((left, i) => (left - right[i]!) / 2);
  return Math.sqrt(meanSquare(side) / meanSquare(mono(sound)));
}

/**
 * The times of jumps in the waveform. A jump is a lone spike in the top of the spectrum, far above the 10 ms
 * on both sides of it; a drum's attack is not one, because its noise goes on, nor is a
 * sawtooth's edge, because the next one follows. Jumps under 0.003 are ignored.
 */
export function clicks(sound: Sound): number[] {
  const reach = Math.round(sound.sampleRate * 0.01);
  const guard = 16;
  const times: number[] = [];
  for (const data of channelsOf(sound)) {
    const top = highPass(data, sound.sampleRate * 0.35, sound.sampleRate);
    for (let i = reach; i < top.length - reach; i++) {
      const spike = top[i]! * top[i]!;
      if (spike < 0.0003 ** 2 || Math.abs(top[i]!) < Math.max(Math.abs(top[i - 1]!), Math.abs(top[i + 1]!)))
        continue;
      if (spike < 20 * meanSquare(top.subarray(i + guard, i + 3 * guard))) continue;
      const around = Math.max(
        meanSquare(top.subarray(i - reach, i - guard)),
        meanSquare(top.subarray(i + guard, i + reach)),
      );
      if (spike < 100 * around) continue;
      const echoes = (sample: number) => 4 * sample * sample > spike;
      if (top.subarray(i + guard, i + reach).some(echoes) || top.subarray(i - reach, i - guard).some(echoes))
        continue;
      const time = i / sound.sampleRate;
      if (!times.some((other) => Math.abs(other - time) < 0.005)) times.push(time);
      i += guard;
    }
  }
  return times.sort((a, b) => a - b);
}
