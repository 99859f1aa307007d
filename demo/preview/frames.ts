import type { Seconds } from 'tension-engine';

/** A hidden tab gets no frames, and should not have to live through the gap when it comes back. */
const LONGEST_STEP: Seconds = 0.5;

/** Calls `tick` on every animation frame. Returns the way to stop. */
export function everyFrame(tick: (seconds: Seconds) => void): () => void {
  let last: number | undefined;
  let request = requestAnimationFrame(function step(now) {
    request = requestAnimationFrame(step);
    const seconds = Math.min(LONGEST_STEP, (now - (last ?? now)) / 1000);
    last = now;
    tick(seconds);
  });
  return () => cancelAnimationFrame(request);
}
