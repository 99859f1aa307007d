import type { Seconds } from '../../../core/math.js';
import { BLOCK, clearBlock, HALF, LEFT, RIGHT, TO_REVERB } from './mix.js';
import { Reverb, REVERB_TIME } from './reverb.js';
import type { Block, Voice } from './voice.js';

/** How long a reverb runs on after its last input: 90 dB of decay. */
const TAIL: Seconds = 1.5 * REVERB_TIME;
/** How many earlier frames `doubleRate` reads. */
const HISTORY = 7;

/** Adds the half-rate part of `mix` to its full-rate part. A windowed sinc of eight points fills each gap. */
// prettier-ignore
function doubleRate(mix: Float64Array, history: Float64Array, size: number, out: Float32Array, offset: number): void {
  let a = history[0]!, b = history[1]!, c = history[2]!, d = history[3]!;
  let e = history[4]!, f = history[5]!, g = history[6]!;
  for (let i = 0; i < size; i += 2) {
    const h = mix[HALF + (i >> 1)]!;
    out[offset + i] = mix[i]! + d;
    out[offset + i + 1] = mix[i + 1]! + 0.6105 * (d + e) - 0.1441 * (c + f) + 0.0402 * (b + g) - 0.0066 * (a + h);
    a = b; b = c; c = d; d = e; e = f; f = g; g = h;
  }
  history[0] = a; history[1] = b; history[2] = c; history[3] = d;
  history[4] = e; history[5] = f; history[6] = g;
}

/** One of the sampler's stereo outputs: its voices and its reverb. It costs nothing while it is silent. */
export class Output {
  readonly voices: Voice[] = [];
  readonly #sampleRate: number;
  readonly #leftHistory = new Float64Array(HISTORY);
  readonly #rightHistory = new Float64Array(HISTORY);
  #reverb: Reverb | undefined;
  #reverbFrames = 0;
  #lastSent = 0;
  /** One more block is needed after the last sound, to empty the histories. */
  #wasSounding = false;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  /** Writes a block into `left` and `right`, from `offset`. Returns false, and writes nothing, if there is no sound. */
  render(block: Block, left: Float32Array, right: Float32Array, offset: number): boolean {
    const { voices } = this;
    const sounding = voices.length > 0 || this.#reverbFrames > 0;
    if (!sounding && !this.#wasSounding) return false;
    this.#wasSounding = sounding;
    clearBlock();
    let kept = 0;
    for (let i = 0; i < voices.length; i++) {
      const voice = voices[i]!;
      if (voice.render(block)) voices[kept++] = voice;
      if (voice.usesReverb) this.#reverbFrames = (TAIL * this.#sampleRate) | 0;
    }
    while (voices.length > kept) voices.pop();
    if (this.#reverbFrames > 0) this.#addReverb(block.size);
    doubleRate(LEFT, this.#leftHistory, block.size, left, offset);
    doubleRate(RIGHT, this.#rightHistory, block.size, right, offset);
    return true;
  }

  /** The reverb runs at half rate, since a hall has little above 10 kHz. */
  #addReverb(size: number): void {
    let last = this.#lastSent;
    for (let i = 0; i < size && i < BLOCK; i += 2)
      TO_REVERB[HALF + (i >> 1)]! += 0.25 * last + 0.5 * TO_REVERB[i]! + 0.25 * (last = TO_REVERB[i + 1]!);
    this.#lastSent = last;
    this.#reverbFrames -= size;
    (this.#reverb ??= new Reverb(this.#sampleRate / 2)).add(TO_REVERB, LEFT, RIGHT, HALF, HALF + (size >> 1));
  }
}
