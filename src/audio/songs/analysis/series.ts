// Arithmetic on series of numbers, for the analysis.
import FFT from 'fft.js';

export type Series = ArrayLike<number>;

export function mean(series: Series, from = 0, to = series.length): number {
  const [first, end] = [Math.max(0, Math.round(from)), Math.min(series.length, Math.round(to))];
  let sum = 0;
  for (let i = first; i < end; i++) sum += series[i]!;
  return end > first ? sum / (end - first) : 0;
}

/** The value that `share` of the series lies below. */
export function quantile(series: Series, share: number): number {
  return Float64Array.from(series).sort()[Math.round(share * (series.length - 1))] ?? 0;
}

export function indexOfMax(series: Series): number {
  let best = 0;
  for (let i = 1; i < series.length; i++) if (series[i]! > series[best]!) best = i;
  return best;
}

export function tabulate<Value>(length: number, valueAt: (index: number) => Value): Value[] {
  return Array.from({ length }, (_, index) => valueAt(index));
}

/** Reads between two entries, and gives 0 outside. */
export function interpolate(series: Series, place: number): number {
  const index = Math.floor(place);
  if (index < 0 || index + 1 >= series.length) return 0;
  return series[index]! + (series[index + 1]! - series[index]!) * (place - index);
}

/** The highest entry within `reach` of a place. */
export function peakNear(series: Series, place: number, reach: number): number {
  const end = Math.min(series.length - 1, Math.round(place + reach));
  let peak = 0;
  for (let i = Math.max(0, Math.round(place - reach)); i <= end; i++) peak = Math.max(peak, series[i]!);
  return peak;
}

export function movingMean(series: Series, reach: number): Float32Array {
  const sums = new Float64Array(series.length + 1);
  for (let i = 0; i < series.length; i++) sums[i + 1] = sums[i]! + series[i]!;
  return new Float32Array(series.length).map((_, i) => {
    const [from, to] = [Math.max(0, i - reach), Math.min(series.length, i + reach + 1)];
    return (sums[to]! - sums[from]!) / (to - from);
  });
}

export function distance(a: Series, b: Series): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i]! - b[i]!) ** 2;
  return Math.sqrt(sum);
}

/** Pearson's, with `b` read round in a ring from `shift` on. It is 0 where either is flat. */
export function correlation(a: Series, b: Series, shift = 0): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  let [both, powerA, powerB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    const x = a[i]! - meanA;
    const y = b[(i + shift + b.length) % b.length]! - meanB;
    both += x * y;
    powerA += x * x;
    powerB += y * y;
  }
  return both / (Math.sqrt(powerA * powerB) || 1);
}

export function powerOfTwo(atLeast: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(4, atLeast)));
}

/** Makes a function that gives the power in each bin of `size` samples. It overwrites its last result. */
export function powerSpectrum(size: number): (samples: Float64Array) => Float64Array {
  const fft = new FFT(size);
  const complex = new Float64Array(2 * size);
  const power = new Float64Array(size / 2);
  return (samples) => {
    fft.realTransform(complex, samples);
    for (let bin = 0; bin < power.length; bin++)
      power[bin] = complex[2 * bin]! ** 2 + complex[2 * bin + 1]! ** 2;
    return power;
  };
}

/** Scales a vector to length 1, or less if it is next to nothing. */
export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) + 0.02;
  return vector.map((value) => value / length);
}
