/** From here up, the filter is left out. */
export const OPEN_HZ = 18000;

/** A stereo two-pole low-pass whose cutoff can move without clicks (a state-variable filter). */
export class LowPass {
  readonly #sampleRate: number;
  readonly #state = new Float64Array(4);
  #wet = 0;

  constructor(sampleRate: number) {
    this.#sampleRate = sampleRate;
  }

  apply(left: Float32Array, right: Float32Array, from: number, to: number, hz: number): void {
    const state = this.#state;
    const top = Math.min(OPEN_HZ, 0.45 * this.#sampleRate);
    // It fades in and out over a block, since even wide open it delays the sound a little.
    let wet = this.#wet;
    this.#wet = Number(hz < top);
    const fade = (this.#wet - wet) / (to - from);
    if (wet === 0 && fade === 0) {
      // Follows the sound, so that it can come back in at any moment.
      state[0] = state[2] = 0;
      state[1] = left[to - 1]!;
      state[3] = right[to - 1]!;
      return;
    }
    const g = Math.tan((Math.PI * Math.min(hz, top)) / this.#sampleRate);
    const k = 1 / (1 + g * (g + Math.SQRT2));
    let leftBand = state[0]!;
    let leftLow = state[1]!;
    let rightBand = state[2]!;
    let rightLow = state[3]!;
    for (let i = from; i < to; i++) {
      const l = k * (leftBand + g * (left[i]! - leftLow));
      const r = k * (rightBand + g * (right[i]! - rightLow));
      leftBand = 2 * l - leftBand;
      rightBand = 2 * r - rightBand;
      wet += fade;
      left[i]! += wet * (leftLow + g * l - left[i]!);
      right[i]! += wet * (rightLow + g * r - right[i]!);
      leftLow += 2 * g * l;
      rightLow += 2 * g * r;
    }
    state[0] = leftBand;
    state[1] = leftLow;
    state[2] = rightBand;
    state[3] = rightLow;
    // Denormal numbers are slow.
    for (let i = 0; i < 4; i++) if (Math.abs(state[i]!) < 1e-15) state[i] = 0;
  }
}
