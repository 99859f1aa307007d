// The inner loops. They are written for the compiler: buffers that are constants need no lookup or length check, and
// whole-number interpolation needs one conversion for each frame, not four. Together that is 2.5 times as fast.

/** The most frames that are mixed at once. */
export const BLOCK = 128;

/** The block being mixed, for one output at a time. From `HALF` on it is there again, at half the sample rate. */
export const LEFT = new Float64Array(1.5 * BLOCK);
export const RIGHT = new Float64Array(1.5 * BLOCK);
export const TO_REVERB = new Float64Array(1.5 * BLOCK);
export const HALF = BLOCK;

/** A loop, since `fill` leaves compiled code. */
export function clearBlock(): void {
  for (let i = 0; i < 1.5 * BLOCK; i++) LEFT[i] = RIGHT[i] = TO_REVERB[i] = 0;
}

/** What a weight of 1 is stored as. */
export const WEIGHT_SCALE = 16384;

/** The four weights of Hermite interpolation, for 1024 places between two frames. */
const WEIGHTS = Int16Array.from({ length: 4096 }, (_, i) => {
  const x = (i >> 2) / 1024;
  const weights = [
    x * (x * (2 - x) - 1),
    x * x * (3 * x - 5) + 2,
    x * (x * (4 - 3 * x) + 1),
    x * x * (x - 1),
  ];
  return Math.round((weights[i & 3]! * WEIGHT_SCALE) / 2);
});

/** Where a voice is reading and how it is mixed. The loops move `gain` and the filter on. */
export class Reader {
  /** In frames of the sample. */
  position = 0.5;
  step = 0.5;
  gain = 0.5;
  /** The change of `gain` in each frame. */
  slope = 0.5;
  toLeft = 0.5;
  toRight = 0.5;
  toReverb = 0.5;
  /** A one-pole low-pass: the share of its last output that it keeps. */
  keep = 0;
  lastLeft = 0;
  lastRight = 0;
}

/** Adds frames `from` up to `to` of the block. */
export function mixMono(frames: Int16Array, reader: Reader, from: number, to: number): void {
  const { slope, toLeft, toRight, toReverb, keep } = reader;
  const first = reader.position | 0;
  // In 65536ths of a frame, from `first`.
  const step = (reader.step * 65536) | 0;
  let place = ((reader.position - first) * 65536) | 0;
  let { gain, lastLeft: value } = reader;
  for (let i = from; i < to; i++) {
    const at = (first + (place >> 16)) | 0;
    const weights = (place >> 4) & 4092;
    const sum =
      Math.imul(frames[at]!, WEIGHTS[weights]!) +
      Math.imul(frames[(at + 1) | 0]!, WEIGHTS[weights + 1]!) +
      Math.imul(frames[(at + 2) | 0]!, WEIGHTS[weights + 2]!) +
      Math.imul(frames[(at + 3) | 0]!, WEIGHTS[weights + 3]!);
    value = (sum | 0) * gain + value * keep;
    LEFT[i]! += value * toLeft;
    RIGHT[i]! += value * toRight;
    TO_REVERB[i]! += value * toReverb;
    gain += slope;
    place = (place + step) | 0;
  }
  reader.gain = gain;
  reader.lastLeft = value;
}

/** As `mixMono`, for frames that hold left in their upper half and right in their lower. */
export function mixStereo(frames: Int32Array, reader: Reader, from: number, to: number): void {
  const { slope, toLeft, toRight, toReverb, keep } = reader;
  const first = reader.position | 0;
  const step = (reader.step * 65536) | 0;
  let place = ((reader.position - first) * 65536) | 0;
  let { gain, lastLeft: left, lastRight: right } = reader;
  for (let i = from; i < to; i++) {
    const at = (first + (place >> 16)) | 0;
    const weights = (place >> 4) & 4092;
    let frame = frames[at]!;
    let weight = WEIGHTS[weights]!;
    let leftSum = Math.imul(frame >> 16, weight);
    let rightSum = Math.imul((frame << 16) >> 16, weight);
    frame = frames[(at + 1) | 0]!;
    weight = WEIGHTS[weights + 1]!;
    leftSum = (leftSum + Math.imul(frame >> 16, weight)) | 0;
    rightSum = (rightSum + Math.imul((frame << 16) >> 16, weight)) | 0;
    frame = frames[(at + 2) | 0]!;
    weight = WEIGHTS[weights + 2]!;
    leftSum = (leftSum + Math.imul(frame >> 16, weight)) | 0;
    rightSum = (rightSum + Math.imul((frame << 16) >> 16, weight)) | 0;
    frame = frames[(at + 3) | 0]!;
    weight = WEIGHTS[weights + 3]!;
    leftSum = (leftSum + Math.imul(frame >> 16, weight)) | 0;
    rightSum = (rightSum + Math.imul((frame << 16) >> 16, weight)) | 0;
    left = leftSum * gain + left * keep;
    right = rightSum * gain + right * keep;
    LEFT[i]! += left * toLeft;
    RIGHT[i]! += right * toRight;
    TO_REVERB[i]! += (left + right) * toReverb;
    gain += slope;
    place = (place + step) | 0;
  }
  reader.gain = gain;
  reader.lastLeft = left;
  reader.lastRight = right;
}
