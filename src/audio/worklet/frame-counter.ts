/**
 * A worklet's place on the context's clock. `currentFrame` will not do for every block: Chromium leaves it behind while
 * the page connects nodes, and reading it costs as much as mixing three voices.
 */
export class FrameCounter {
  #frame = 0;
  #checks = true;

  /** Has the next block catch up with `currentFrame`, in case some were skipped. */
  check(): void {
    this.#checks = true;
  }

  /** The first frame of the block that is about to be rendered. */
  next(size: number): number {
    const frame = this.#checks ? Math.max(this.#frame, currentFrame) : this.#frame;
    this.#checks = false;
    this.#frame = frame + size;
    return frame;
  }
}
