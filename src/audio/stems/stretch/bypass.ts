import { clamp, type Seconds } from '../../../core/math.js';
import { DECLICK } from '../../ramp.js';
import type { Pace } from '../output.js';
import type { Instance } from './instance.js';

/** Longer than the stretcher reads ahead. */
const HISTORY: Seconds = 0.3;
/** A pace that is nearer than this to the one that is being played straight is the same one. */
const SAME_PLACE: Seconds = 0.001;

/** At its own speed a mix goes round the stretcher, which would cost time and smear its hits for nothing. */
export class Bypass {
  readonly #sampleRate: number;
  /** The latest input, in a ring. */
  readonly #history: Float32Array[];
  readonly #mask: number;
  /** The place in the recording, less the frame at which it is heard. */
  #offset = 0;
  /** How much of the output is the mix itself. */
  #share = 0;
  /** What the latest pace asks for, and the frame from which that is heard. */
  #isWanted = false;
  #from = 0;

  constructor(sampleRate: number) {
    const size = 2 ** Math.ceil(Math.log2(HISTORY * sampleRate));
    this.#sampleRate = sampleRate;
    this.#history = [new Float32Array(size), new Float32Array(size)];
    this.#mask = size - 1;
  }

  /** True while the stretcher has nothing to do. */
  get isWhole(): boolean {
    return this.#isWanted && this.#share === 1;
  }

  /** Starts afresh, with no fade. */
  reset(pace: Pace): void {
    for (const data of this.#history) data.fill(0);
    this.#isWanted = pace.rate === 1;
    this.#share = Number(this.#isWanted);
    this.#offset = this.#offsetOf(pace);
  }

  /** Takes the pace that is heard from a frame on. `fed` is the place up to which the mix has been read. */
  follow(pace: Pace, frame: number, instance: Instance, fed: number): void {
    if (this.#share === 0) this.#offset = this.#offsetOf(pace);
    const isWanted =
      pace.rate === 1 && Math.abs(this.#offsetOf(pace) - this.#offset) < SAME_PLACE * this.#sampleRate;
    if (isWanted === this.#isWanted) return;
    if (this.isWhole) this.#wake(instance, fed, pace.rate);
    this.#isWanted = isWanted;
    this.#from = frame;
  }

  remember(input: readonly Float32Array[], place: number, count: number): void {
    for (let side = 0; side < 2; side++) {
      const [from, to] = [input[side]!, this.#history[side]!];
      for (let i = 0; i < count; i++) to[(place + i) & this.#mask] = from[i]!;
    }
  }

  /** Mixes its share into the stretcher's output for the block at `frame`. */
  apply(output: readonly Float32Array[], frame: number, count: number): void {
    const before = this.#share;
    const step = frame < this.#from ? 0 : (this.#isWanted ? 1 : -1) / (DECLICK * this.#sampleRate);
    this.#share = clamp(before + step * count);
    if (before === 0 && this.#share === 0) return;
    for (let side = 0; side < 2; side++) {
      const [from, to] = [this.#history[side]!, output[side]!];
      for (let i = 0; i < count; i++) {
        const share = clamp(before + step * i);
        to[i] = to[i]! * (1 - share) + from[(frame + this.#offset + i) & this.#mask]! * share;
      }
    }
  }

  #offsetOf({ position, time }: Pace): number {
    return Math.round((position - time) * this.#sampleRate);
  }

  /** Gives the stretcher what it missed, so that it is at full strength when its turn comes. */
  #wake({ input, module }: Instance, fed: number, rate: number): void {
    const { length } = input[0]!;
    for (let side = 0; side < 2; side++)
      for (let i = 0; i < length; i++)
        input[side]![i] = this.#history[side]![(fed - length + i) & this.#mask]!;
    module._reset();
    module._seek(length, rate);
  }
}
