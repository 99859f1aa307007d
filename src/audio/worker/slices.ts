import { nextTask } from './next-task.js';

/** Work that can be paused at each `yield`. It may yield how far it has come, as 0..1. */
export type Steps<Result> = Generator<number | void, Result, void>;

export interface SliceOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (share: number) => void;
}

/** Leaves most of a frame to the game. */
const SLICE_MS = 4;

let lastTurn: Promise<unknown> | undefined;

/** Resolves in a task of its own, one caller after another, so that a frame never waits behind more than one. */
export function takeTurn(): Promise<unknown> {
  return (lastTurn = (lastTurn ?? Promise.resolve()).then(nextTask));
}

/** Runs work on this thread, a few milliseconds at a time. */
export async function inSlices<Result>(
  steps: Steps<Result> | AsyncGenerator<number | void, Result, void>,
  { signal, onProgress }: SliceOptions = {},
  sliceMs: number = SLICE_MS,
): Promise<Result> {
  for (;;) {
    await takeTurn();
    signal?.throwIfAborted();
    let share: number | undefined;
    const end = performance.now() + sliceMs;
    do {
      const next = steps.next();
      const { done, value } = next instanceof Promise ? await next : next;
      if (done) return value;
      if (typeof value === 'number') share = value;
    } while (performance.now() < end);
    if (share !== undefined) onProgress?.(share);
  }
}
