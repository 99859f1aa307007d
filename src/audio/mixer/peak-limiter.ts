import type { Seconds } from '../../core/math.js';

/** -1.9 dB. The rest of the way to -1 dBTP is for the peaks that so short a filter misses. */
const CEILING = 0.8;
/** Between two samples that are under this, sound does not reach the ceiling. So ordinary music skips the filter. */
const QUIET = 0.4;
/** Holding the gain this long keeps it from following the waveform of a bass note. */
const HOLD: Seconds = 0.04;
const RECOVERY_PER_SECOND = 6;
const TAPS = 16;

/** A windowed sinc that reads the signal between two samples. */
function interpolator(shift: number): Float32Array {
  return Float32Array.from({ length: TAPS }, (_, i) => {
    const x = Math.PI * (i - (TAPS / 2 - 1) - shift);
    return (Math.sin(x) / x) * Math.cos(x / (TAPS + 2)) ** 2;
  });
}

/**
 * A stereo true-peak limiter. Sound is delayed by one block and half the filter. Each block's peak is found ahead of
 * time, between the samples too, and the gain ramps so as to be low enough when that block comes out.
 */
export class PeakLimiter {
  readonly #size: number;
  readonly #blockSeconds: Seconds;
  readonly #filters = [0.25, 0.5, 0.75].map(interpolator);
  readonly #lines: Float32Array[];
  /** The part of each line that comes out next. */
  readonly #due: Float32Array[];
  #gain = 1;
  /** The most gain that the block about to come out allows. */
  #allowed = 1;
  #hold: Seconds = 0;

  constructor(blockSize: number, sampleRate: number) {
    this.#size = blockSize;
    this.#blockSeconds = blockSize / sampleRate;
    this.#lines = [0, 1].map(() => new Float32Array(2 * blockSize + TAPS / 2));
    this.#due = this.#lines.map((line) => line.subarray(0, blockSize));
  }

  process(input: Float32Array[], output: Float32Array[]): void {
    const size = this.#size;
    let peak = 0;
    for (let channel = 0; channel < 2; channel++) {
      const line = this.#lines[channel]!.copyWithin(0, size);
      if (input[channel]) line.set(input[channel]!, size + TAPS / 2);
      else line.fill(0, size + TAPS / 2);
      peak = Math.max(peak, this.#peakOf(line));
    }
    const from = this.#gain;
    const allowed = Math.min(1, CEILING / peak);
    this.#hold = allowed < Math.min(1, from * 1.02) ? HOLD : this.#hold - this.#blockSeconds;
    const recovered = from + (1.01 - from) * this.#blockSeconds * RECOVERY_PER_SECOND;
    const to = (this.#gain = Math.min(allowed, this.#allowed, this.#hold > 0 ? from : recovered));
    this.#allowed = allowed;
    const slope = (to - from) / size;
    for (let channel = 0; channel < 2; channel++) {
      const due = this.#due[channel]!;
      const out = output[channel]!;
      if (from === 1 && to === 1) out.set(due);
      else for (let i = 0; i < size; i++) out[i] = due[i]! * (from + slope * i);
    }
  }

  #peakOf(line: Float32Array): number {
    const size = this.#size;
    let peak = 0;
    let before = Math.abs(line[size]!);
    for (let i = size; i < 2 * size; i++) {
      const after = Math.abs(line[i + 1]!);
      if (before > QUIET || after > QUIET) peak = Math.max(peak, before, after, this.#peakAfter(line, i));
      before = after;
    }
    return peak;
  }

  /** The highest point between a sample and the next. */
  #peakAfter(line: Float32Array, index: number): number {
    const first = index - (TAPS / 2 - 1);
    let peak = 0;
    for (const filter of this.#filters) {
      let sum = 0;
      for (let k = 0; k < TAPS; k++) sum += line[first + k]! * filter[k]!;
      peak = Math.max(peak, Math.abs(sum));
    }
    return peak;
  }
}
