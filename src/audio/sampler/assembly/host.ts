// What the kernel asks of ../dsp/kernel.ts.

/** Writes up to `frames` more frames of a voice's sample at `address`. Returns how many: 0 once the sample is over. */
export declare function feed(voice: usize, address: usize, frames: i32, isReleased: bool): i32;

/** The voice is over, and its address may be given to another. */
export declare function ended(voice: usize): void;
