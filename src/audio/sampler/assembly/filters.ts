// A filter's output hangs on its last one, so each is unrolled into a matrix that takes four frames at once.
import { addProduct, exp2, flushed, tan } from './math';

/** A low-pass of 6 dB an octave. */
@unmanaged
export class OnePole {
  /** The share of its last output that it keeps, to the powers 1 to 4. */
  private keeps: v128 = f32x4.splat(0);

  /** `cutoff` is a share of the sample rate. */
  tune(cutoff: f32): void {
    const keep = exp2(-2 * Mathf.PI * Mathf.LOG2E * cutoff);
    const square = keep * keep;
    this.keeps = f32x4(keep, square, keep * square, square * square);
  }

  /** Filters a stretch in place. Takes and returns its state: the last output, in every lane. */
  apply(from: usize, to: usize, last: v128): v128 {
    const keeps = this.keeps;
    const zero = f32x4.splat(0);
    const once = v128.shuffle<f32>(keeps, keeps, 0, 0, 0, 0);
    const twice = v128.shuffle<f32>(keeps, keeps, 1, 1, 1, 1);
    const taken = f32x4.sub(f32x4.splat(1), once);
    for (let at = from; at < to; at += 16) {
      let x = f32x4.mul(v128.load(at), taken);
      x = addProduct(x, once, v128.shuffle<f32>(zero, x, 3, 4, 5, 6));
      x = addProduct(x, twice, v128.shuffle<f32>(zero, x, 2, 3, 4, 5));
      x = addProduct(x, keeps, last);
      v128.store(at, x);
      last = v128.shuffle<f32>(x, x, 3, 3, 3, 3);
    }
    return flushed(last);
  }
}

/** The highest cutoff of a `TwoPole`, as a share of the sample rate. */
export const HIGHEST_CUTOFF: f32 = 0.45;
/** Four frames, then the two values of the state. */
const INPUTS = 6;

/** A low-pass of 12 dB an octave, with resonance. It is a state-variable filter, so it can move without clicks. */
@unmanaged
export class TwoPole {
  /** For each input: what it adds to the four outputs, and what it adds to the next state. */
  private matrix: usize = heap.alloc(32 * INPUTS);

  /** `cutoff` is a share of the sample rate. */
  tune(cutoff: f32, q: f32): void {
    const matrix = this.matrix;
    const g = tan(Mathf.PI * min(cutoff, HIGHEST_CUTOFF));
    const gs = f32x4.splat(g);
    const k = f32x4.splat(1 / (1 + g * (g + 1 / q)));
    // Three lanes run the plain filter for four frames: from an impulse, and from each value of the state.
    let x = f32x4(1, 0, 0, 0);
    let band = f32x4(0, 1, 0, 0);
    let low = f32x4(0, 0, 1, 0);
    memory.fill(matrix, 0, 32 * INPUTS);
    for (let i = 0; i < 4; i++) {
      const v = f32x4.mul(k, addProduct(band, gs, f32x4.sub(x, low)));
      const y = addProduct(low, gs, v);
      band = f32x4.sub(f32x4.add(v, v), band);
      low = addProduct(y, gs, v);
      x = f32x4.splat(0);
      for (let frame = 0; frame + i < 4; frame++) v128.store32_lane(matrix + 36 * frame + 4 * i, y, 0);
      v128.store32_lane(matrix + 4 * i, y, 1, 128);
      v128.store32_lane(matrix + 4 * i, y, 2, 160);
      v128.store(matrix + 32 * (3 - i), v128.shuffle<f32>(band, low, 0, 4, 3, 3), 16);
    }
    v128.store(matrix, v128.shuffle<f32>(band, low, 1, 5, 3, 3), 144);
    v128.store(matrix, v128.shuffle<f32>(band, low, 2, 6, 3, 3), 176);
  }

  /** Filters a stretch in place. Takes and returns its state. */
  apply(from: usize, to: usize, state: v128): v128 {
    const matrix = this.matrix;
    for (let at = from; at < to; at += 16) {
      const band = v128.shuffle<f32>(state, state, 0, 0, 0, 0);
      const low = v128.shuffle<f32>(state, state, 1, 1, 1, 1);
      const y = f32x4.add(ofFrames(matrix, at), ofState(matrix, band, low));
      state = f32x4.add(ofFrames(matrix + 16, at), ofState(matrix + 16, band, low));
      v128.store(at, y);
    }
    return flushed(state);
  }
}

function ofFrames(matrix: usize, frames: usize): v128 {
  let sum = f32x4.mul(v128.load(matrix), v128.load32_splat(frames));
  sum = addProduct(sum, v128.load(matrix, 32), v128.load32_splat(frames, 4));
  sum = addProduct(sum, v128.load(matrix, 64), v128.load32_splat(frames, 8));
  return addProduct(sum, v128.load(matrix, 96), v128.load32_splat(frames, 12));
}

function ofState(matrix: usize, band: v128, low: v128): v128 {
  return addProduct(f32x4.mul(v128.load(matrix, 128), band), v128.load(matrix, 160), low);
}

/** The state of either filter after it has long been given the value at `address`. It can then come in without a click. */
export function settledAt(address: usize, isTwoPole: bool): v128 {
  return isTwoPole ? f32x4(0, load<f32>(address), 0, 0) : v128.load32_splat(address);
}
