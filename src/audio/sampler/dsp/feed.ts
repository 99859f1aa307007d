import type { Seconds } from '../../../core/math.js';
import type { Sample } from '../types.js';

/** A loop that is left on release is fed this few frames at a time, or it would be left late. */
const SHORT_FEED = 128;

/** Hands a sample to the kernel piece by piece, with its loop written out. */
export class Feed {
  readonly #sample: Sample;
  #position: number;

  constructor(sample: Sample, offset: Seconds) {
    this.#sample = sample;
    const end = sample.loopEnd ?? sample.length;
    this.#position = Math.max(0, Math.min(Math.floor(offset * sample.sampleRate), end - 1));
  }

  /** The share of the sample that is still to come. */
  get left(): number {
    return this.#sample.loopStart === undefined ? 1 - this.#position / this.#sample.length : 1;
  }

  /** Writes up to `wanted` frames into `memory`, from `at`. Returns how many: 0 once the sample is over. */
  write(memory: Int16Array | Int32Array, at: number, wanted: number, isReleased: boolean): number {
    const { length, loopStart, loopEnd } = this.#sample;
    if (loopStart === undefined || (isReleased && loopEnd !== undefined))
      return this.#copy(memory, at, wanted, length);
    const end = loopEnd ?? length;
    const count = loopEnd === undefined ? wanted : Math.min(wanted, SHORT_FEED);
    const first = this.#copy(memory, at, count, end);
    if (first === count) return count;
    this.#position = loopStart;
    const rest = count - first;
    // A loop may be a few frames long, so what has been written is doubled.
    for (let done = this.#copy(memory, (at += first), rest, end); done < rest; done *= 2)
      memory.copyWithin(at + done, at, at + Math.min(done, rest - done));
    this.#position = loopStart + (rest % (end - loopStart));
    return count;
  }

  #copy(memory: Int16Array | Int32Array, at: number, wanted: number, end: number): number {
    const count = Math.min(wanted, end - this.#position);
    memory.set(this.#sample.frames.subarray(this.#position, (this.#position += count)), at);
    return count;
  }
}
