/** The frames that are mixed at once. Every loop takes four at a time. */
export const BLOCK = 128;
export const BLOCK_BYTES: usize = 4 * BLOCK;

// The mix of one output has three rows: left, right, and what goes to the reverb. Each row holds the block, and from
// `HALF` on holds it again at half the sample rate, with room before it for what the changes of rate look back on.
export const HALF: usize = BLOCK_BYTES + 32;
export const ROW: usize = HALF + BLOCK_BYTES / 2 + 32;
export const LEFT = memory.data(<i32>(3 * ROW), 64);
export const RIGHT = LEFT + ROW;
export const TO_REVERB = RIGHT + ROW;

/** One voice on its way to the mix. The right side follows the left, `BLOCK_BYTES` on. */
export const VOICE = memory.data(<i32>(2 * BLOCK_BYTES), 64);

/** The block being mixed. */
@unmanaged
export class Block {
  sampleRate: f64 = 0;
  /** The context's frame at its start. */
  frame: f64 = 0;
  isMetering: bool = false;
}
