import type { Seconds } from '../../core/math.js';
import { glide } from '../ramp.js';

/** The cutoff falls evenly in octaves, from open to this at an amount of 1. */
const OPEN_HZ = 24000;
const CLOSED_HZ = 300;
/** In decibels: no resonance. */
const FLAT_Q = -3;
const SMOOTHING: Seconds = 0.15;
/** Nearer than this to half the sample rate, the filter whistles. So it jumps between here and fully open. */
const HIGHEST_CENTS = -200;

/** A low-pass filter that leaves sound untouched until it is given an amount. */
export class Muffle {
  readonly node: BiquadFilterNode;
  #openFrom: Seconds = -Infinity;

  constructor(output: AudioNode, amount: number) {
    const { context } = output;
    const node = (this.node = context.createBiquadFilter());
    node.frequency.value = context.sampleRate / 2;
    node.Q.value = FLAT_Q;
    // Coefficients worked out once a block cost far less. Firefox does that anyway.
    node.detune.automationRate = 'k-rate';
    // A filter whose channels come and go with its input drops its state, with a click.
    node.channelCountMode = 'explicit';
    node.connect(output);
    this.set(amount, 0, true);
  }

  set(amount: number, time: Seconds, immediately: boolean): void {
    const { detune, frequency } = this.node;
    const cutoff = amount > 0 ? OPEN_HZ * (CLOSED_HZ / OPEN_HZ) ** amount : Infinity;
    const cents = 1200 * Math.log2(cutoff / frequency.value);
    const opens = cents > HIGHEST_CENTS;
    if (immediately) {
      detune.cancelScheduledValues(0).value = opens ? 0 : cents;
      this.#openFrom = opens ? -Infinity : Infinity;
    } else if (!opens) {
      detune.cancelScheduledValues(time);
      if (time >= this.#openFrom) detune.setValueAtTime(HIGHEST_CENTS, time);
      glide(detune, cents, time, SMOOTHING);
      this.#openFrom = Infinity;
    } else if (this.#openFrom === Infinity) {
      glide(detune, HIGHEST_CENTS, time, SMOOTHING);
      detune.setValueAtTime(0, (this.#openFrom = time + 2 * SMOOTHING));
    }
  }
}
