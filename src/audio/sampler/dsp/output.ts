import type { Seconds } from '../../../core/math.js';
import { LEFT, RIGHT, TO_REVERB } from './mix.js';
import { Reverb, REVERB_TIME } from './reverb.js';
import type { Block, Voice } from './voice.js';

/** How long a reverb runs on after its last input: 90 dB of decay. */
const TAIL: Seconds = 1.5 * REVERB_TIME;

/** One of the sampler's stereo outputs: its voices and its reverb. It costs nothing while it is silent. */
export class Output {
  readonly voices: Voice[] = [];
  readonly #sampleRate: number;
  #reverb: Reverb | undefined;
  #tailFrames = 0;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  /** Mixes a block into `LEFT` and `RIGHT`. Returns false, and leaves them alone, if there is no sound. */
  render(block: Block): boolean {
    const { voices } = this;
    if (voices.length === 0 && this.#tailFrames <= 0) return false;
    for (let i = 0; i < LEFT.length; i++) LEFT[i] = RIGHT[i] = TO_REVERB[i] = 0;
    let kept = 0;
    for (let i = 0; i < voices.length; i++) {
      const voice = voices[i]!;
      if (voice.render(block)) voices[kept++] = voice;
      if (voice.usesReverb) this.#tailFrames = Math.round(TAIL * this.#sampleRate);
    }
    while (voices.length > kept) voices.pop();
    if (this.#tailFrames > 0) {
      this.#tailFrames -= block.size;
      (this.#reverb ??= new Reverb(this.#sampleRate)).add(TO_REVERB, LEFT, RIGHT, block.size);
    }
    return true;
  }
}
