import type { Seconds } from '../../../core/math.js';

/** The time in which the middle of the spectrum falls by 60 dB. */
export const REVERB_TIME: Seconds = 2.6;

/** In milliseconds. No two are in a simple ratio, so that their echoes do not pile up. */
const DIFFUSERS = [4.7, 7.3, 12.7, 19.1];
const LINES = [43.1, 53.3, 61.7, 73.9, 83.3, 97.1, 109.7, 127.3];
const DIFFUSION = 0.66;
/** Keeps the bass out of the reverb, and so in the centre. */
const LOW_CUT_HZ = 150;
/** Each pass through a line loses some of what lies above this. */
const DAMPING_HZ = 7500;
/** Heard straight from inside the last four lines, in milliseconds. They fill the time before the first echo. */
const TAPS = [17.9, 23.3, 31.1, 37.7];
const TAP_GAIN = 0.2;
/** Too small to hear. It keeps a dying tail out of the denormal numbers, which are slow. */
const TINY = 1e-18;

/**
 * Mono in, stereo out: four all-pass filters smear the input, and eight delay lines feed each other through a
 * Hadamard matrix. Left and right are sums of different lines, so they are uncorrelated and nothing cancels in mono.
 * The reverb of a steady sound is about as loud as the sound.
 */
export class Reverb {
  /** Every delay is a stretch of this one ring, so one moving index serves them all. */
  readonly #ring: Float32Array;
  readonly #writes: Int32Array;
  readonly #reads: Int32Array;
  readonly #taps: Int32Array;
  readonly #losses: Float64Array;
  /** Eight damping filters, then two low-cut filters. */
  readonly #state = new Float64Array(10);
  readonly #lowCut: number;
  readonly #damping: number;
  #index = 0;

  constructor(rate: number) {
    const lengths = [...LINES, ...DIFFUSERS].map((ms) => Math.round((ms * rate) / 1000) | 1);
    let total = 0;
    this.#writes = Int32Array.from(lengths, (length) => (total += length + 1) - length - 1);
    this.#reads = this.#writes.map((write, i) => write + lengths[i]!);
    this.#taps = Int32Array.from(TAPS, (ms, i) => this.#writes[4 + i]! + Math.round((ms * rate) / 1000));
    this.#ring = new Float32Array(2 ** Math.ceil(Math.log2(total)));
    this.#lowCut = 1 - Math.exp((-2 * Math.PI * LOW_CUT_HZ) / rate);
    this.#damping = Math.exp((-2 * Math.PI * DAMPING_HZ) / rate);
    const scale = (1 - this.#damping) / Math.sqrt(LINES.length);
    this.#losses = Float64Array.from(LINES, (ms) => scale * 10 ** ((-3 * ms) / 1000 / REVERB_TIME));
  }

  /** Adds the reverb of `input` to `left` and `right`. */
  // prettier-ignore
  add(input: Float64Array, left: Float64Array, right: Float64Array, from: number, to: number): void {
    const ring = this.#ring, mask = ring.length - 1, state = this.#state, losses = this.#losses;
    const reads = this.#reads, writes = this.#writes, taps = this.#taps;
    const lowCut = this.#lowCut, damping = this.#damping;
    let a = state[0]!, b = state[1]!, c = state[2]!, d = state[3]!;
    let e = state[4]!, f = state[5]!, g = state[6]!, h = state[7]!;
    let low1 = state[8]!, low2 = state[9]!;
    let index = this.#index;

    for (let i = from; i < to; i++) {
      index = (index - 1) & mask;
      let x = input[i]! + TINY;
      x -= low1 += lowCut * (x - low1);
      x -= low2 += lowCut * (x - low2);
      x += TINY;
      for (let k = 8; k < 12; k++) {
        const delayed = ring[(index + reads[k]!) & mask]!;
        const stored = x + DIFFUSION * delayed;
        ring[(index + writes[k]!) & mask] = stored;
        x = delayed - DIFFUSION * stored;
      }

      a = damping * a + losses[0]! * ring[(index + reads[0]!) & mask]!;
      b = damping * b + losses[1]! * ring[(index + reads[1]!) & mask]!;
      c = damping * c + losses[2]! * ring[(index + reads[2]!) & mask]!;
      d = damping * d + losses[3]! * ring[(index + reads[3]!) & mask]!;
      e = damping * e + losses[4]! * ring[(index + reads[4]!) & mask]!;
      f = damping * f + losses[5]! * ring[(index + reads[5]!) & mask]!;
      g = damping * g + losses[6]! * ring[(index + reads[6]!) & mask]!;
      h = damping * h + losses[7]! * ring[(index + reads[7]!) & mask]!;
      const ab = a + b, ba = a - b, cd = c + d, dc = c - d, ef = e + f, fe = e - f, gh = g + h, hg = g - h;
      const p = ab + cd, q = ba + dc, r = ab - cd, s = ba - dc, t = ef + gh, u = fe + hg, v = ef - gh, w = fe - hg;
      ring[(index + writes[0]!) & mask] = p + t + x;
      ring[(index + writes[1]!) & mask] = q + u + x;
      ring[(index + writes[2]!) & mask] = r + v + x;
      ring[(index + writes[3]!) & mask] = s + w - x;
      ring[(index + writes[4]!) & mask] = p - t + x;
      ring[(index + writes[5]!) & mask] = q - u - x;
      ring[(index + writes[6]!) & mask] = r - v - x;
      ring[(index + writes[7]!) & mask] = s - w - x;

      const leftTaps = ring[(index + taps[0]!) & mask]! - ring[(index + taps[3]!) & mask]!;
      const rightTaps = ring[(index + taps[1]!) & mask]! + ring[(index + taps[2]!) & mask]!;
      left[i]! += a - d + f - g + TAP_GAIN * leftTaps;
      right[i]! += b + c - e - h + TAP_GAIN * rightTaps;
    }

    this.#index = index;
    state[0] = a; state[1] = b; state[2] = c; state[3] = d;
    state[4] = e; state[5] = f; state[6] = g; state[7] = h;
    state[8] = low1; state[9] = low2;
  }
}
