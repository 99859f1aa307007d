// Hermite interpolation of 16-bit frames, in whole numbers: one dot product weighs eight values.
import { BLOCK_BYTES } from './block';
import { evens, odds } from './math';

/** What a weight of 1 is stored as. */
export const WEIGHT_SCALE: f32 = 16384;
/** Places and steps are in frames, with this many bits of fraction. */
export const FRACTION_BITS = 20;

const PLACES = 512;
const PLACE_BITS = 9;
/** Four weights for each place between two frames. */
const WEIGHTS = memory.data(8 * PLACES, 64);

export function fillWeights(): void {
  for (let i = 0; i < PLACES; i++) {
    const x = <f32>i / <f32>PLACES;
    const doubled = f32x4(
      x * (x * (2 - x) - 1),
      x * x * (3 * x - 5) + 2,
      x * (x * (4 - 3 * x) + 1),
      x * x * (x - 1),
    );
    const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(doubled, f32x4.splat(WEIGHT_SCALE / 2))));
    v128.store64_lane(WEIGHTS + 8 * i, i16x8.narrow_i32x4_s(whole, whole), 0);
  }
}

/** From `WEIGHTS`. */
function weightsAt(place: u32): usize {
  return (place >> (FRACTION_BITS - PLACE_BITS - 3)) & (8 * PLACES - 8);
}

/** The two halves of the sum, for each of two frames. */
function weighMono(frames: usize, first: u32, second: u32): v128 {
  const values = v128.load64_zero(frames + 2 * (first >> FRACTION_BITS));
  const weights = v128.load64_zero(weightsAt(first), WEIGHTS);
  return i32x4.dot_i16x8_s(
    v128.load64_lane(frames + 2 * (second >> FRACTION_BITS), values, 1),
    v128.load64_lane(weightsAt(second), weights, 1, WEIGHTS),
  );
}

/** The two halves of the sum, for right and then left. */
function weighStereo(frames: usize, place: u32): v128 {
  const values = v128.load(frames + 4 * (place >> FRACTION_BITS));
  return i32x4.dot_i16x8_s(
    v128.shuffle<i16>(values, values, 0, 2, 4, 6, 1, 3, 5, 7),
    v128.load64_splat(weightsAt(place), WEIGHTS),
  );
}

function addHalves(a: v128, b: v128): v128 {
  return i32x4.add(evens(a, b), odds(a, b));
}

/** Fills `from` up to `to`. A place of 0 is the second of `frames`. */
export function readMono(frames: usize, place: u32, step: u32, from: usize, to: usize): void {
  for (let at = from; at < to; at += 16, place += 4 * step) {
    const early = weighMono(frames, place, place + step);
    const late = weighMono(frames, place + 2 * step, place + 3 * step);
    v128.store(at, f32x4.convert_i32x4_s(addHalves(early, late)));
  }
}

/** As `readMono`, for frames that hold left in their upper half and right in their lower. */
export function readStereo(frames: usize, place: u32, step: u32, from: usize, to: usize): void {
  for (let at = from; at < to; at += 16, place += 4 * step) {
    const early = addHalves(weighStereo(frames, place), weighStereo(frames, place + step));
    const late = addHalves(weighStereo(frames, place + 2 * step), weighStereo(frames, place + 3 * step));
    v128.store(at, f32x4.convert_i32x4_s(odds(early, late)));
    v128.store(at, f32x4.convert_i32x4_s(evens(early, late)), BLOCK_BYTES);
  }
}
