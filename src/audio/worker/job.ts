// What a job is, and how one is run. This is the same in a worker and on the page.
import { inSlices, type SliceOptions, type Steps, takeTurn } from './slices.js';

/** The exports of a `*.jobs.ts` file. Each takes one argument, and may be async, a generator or both. */
export type JobModule = Record<string, (input: never) => unknown>;

export type ResultOf<Returned> =
  Returned extends Generator<unknown, infer Result, never>
    ? Result
    : Returned extends AsyncGenerator<unknown, infer Result, never>
      ? Result
      : Awaited<Returned>;

export type JobRequest =
  | { type: 'run'; id: number; name: string; input: unknown }
  | { type: 'abort'; id: number };

export type JobReply =
  | { type: 'ready' }
  | { type: 'progress'; id: number; share: number }
  | { type: 'done'; id: number; result: unknown }
  | { type: 'failed'; id: number; error: unknown };

/** A symbol is left out of a structured clone. */
const MOVED = /* @__PURE__ */ Symbol.for('tension-engine moved');

/** Marks a job's input or result, so that these arrays are moved to the other side and not copied. They are then empty here. */
export function moving<Value extends object>(
  value: Value,
  arrays: readonly (ArrayBuffer | ArrayBufferView)[],
): Value {
  const buffers = new Set(arrays.map((array) => (ArrayBuffer.isView(array) ? array.buffer : array)));
  return Object.defineProperty(value, MOVED, { value: [...buffers], configurable: true });
}

export function movedWith(value: unknown): { transfer: ArrayBuffer[] } {
  return { transfer: (value as { [MOVED]?: ArrayBuffer[] } | undefined)?.[MOVED] ?? [] };
}

function isSteps(value: unknown): value is Steps<unknown> {
  return typeof (value as Partial<Steps<unknown>> | undefined)?.next === 'function';
}

export async function runJob(
  jobs: JobModule,
  name: string,
  input: unknown,
  options: SliceOptions,
  sliceMs?: number,
): Promise<unknown> {
  await takeTurn();
  options.signal?.throwIfAborted();
  const result = jobs[name]!(input as never);
  return isSteps(result) ? inSlices(result, options, sliceMs) : result;
}
