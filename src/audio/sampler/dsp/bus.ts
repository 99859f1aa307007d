import type { Seconds } from '../../../core/math.js';
import { Reverb, REVERB_TIME } from './reverb.js';

/** How long a reverb runs on after its last input: 90 dB of decay. */
const TAIL: Seconds = 1.5 * REVERB_TIME;

/** One stereo output and its reverb, which costs nothing while it is silent. */
export class Bus {
  left: Float32Array = new Float32Array();
  right: Float32Array = new Float32Array();
  #send = new Float32Array();
  #reverb: Reverb | undefined;
  #tailFrames = 0;
  readonly #sampleRate: number;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  /** Takes this block's buffers, which the browser hands over silent. */
  begin(output: Float32Array[]): void {
    this.left = output[0]!;
    this.right = output[1]!;
    if (this.#send.length !== this.left.length) this.#send = new Float32Array(this.left.length);
  }

  add(
    data: Float32Array,
    from: number,
    end: number,
    gain: number,
    slope: number,
    toLeft: number,
    toRight: number,
    toReverb: number,
  ): void {
    const { left, right } = this;
    const send = this.#send;
    if (toReverb > 0) this.#tailFrames = TAIL * this.#sampleRate;
    for (let i = from; i < end; i++, gain += slope) {
      const value = data[i]! * gain;
      left[i]! += value * toLeft;
      right[i]! += value * toRight;
      send[i]! += value * toReverb;
    }
  }

  finish(): void {
    if (this.#tailFrames <= 0) return;
    this.#tailFrames -= this.left.length;
    (this.#reverb ??= new Reverb(this.#sampleRate)).add(this.#send, this.left, this.right);
    this.#send.fill(0);
  }
}
