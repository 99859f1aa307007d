import { importScript } from '../assets/scripts.js';
import { type JobModule, type JobReply, type JobRequest, movedWith, type ResultOf, runJob } from './job.js';
import type { SliceOptions } from './slices.js';

/** Jobs come in bursts, so a worker outlives its last one by this long. */
const IDLE_MS = 3000;
/** A page may refuse a worker without a word. */
const START_MS = 5000;

/** Gives undefined where there are no workers, or where a Content-Security-Policy refuses ours. */
async function startWorker(source: string): Promise<Worker | undefined> {
  if (typeof Worker !== 'function') return undefined;
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const starting = (worker = new Worker(url, { name: 'tension-engine' }));
    await new Promise((resolve, reject) => {
      starting.onmessage = resolve;
      starting.onerror = (event) => reject(event.preventDefault());
      timer = setTimeout(reject, START_MS);
    });
    return worker;
  } catch {
    worker?.terminate();
    return undefined;
  } finally {
    clearTimeout(timer);
    URL.revokeObjectURL(url);
  }
}

/**
 * Runs the jobs of one `*.jobs.ts` file in a worker, which it starts and ends by itself. With no worker, they run on the
 * page in slices. Either way, inputs and results cross as structured clones.
 */
export class JobRunner<Jobs extends JobModule> {
  readonly #source: string;
  readonly #loadJobs: () => Promise<Jobs>;
  readonly #listeners = new Map<number, (reply: JobReply) => void>();
  #worker: Promise<Worker | undefined> | undefined;
  #holds = 0;
  #lastId = 0;
  #idle: ReturnType<typeof setTimeout> | undefined;

  /** `source` is the file imported with `?jobs`. `loadJobs` gives the same file as a module, if there is no worker. */
  constructor(source: string, loadJobs: () => Promise<Jobs>) {
    this.#source = source;
    this.#loadJobs = loadJobs;
  }

  async run<Name extends keyof Jobs & string>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    options: SliceOptions = {},
  ): Promise<ResultOf<ReturnType<Jobs[Name]>>> {
    const release = this.hold();
    try {
      const worker = await this.#worker;
      options.signal?.throwIfAborted();
      const running = worker
        ? this.#runIn(worker, name, input, options)
        : this.#runHere(name, input, options);
      return (await running) as ResultOf<ReturnType<Jobs[Name]>>;
    } finally {
      release();
    }
  }

  /** Starts the worker, and keeps it and what its jobs remember until the result is called. */
  hold(): () => void {
    clearTimeout(this.#idle);
    this.#worker ??= this.#start();
    this.#holds++;
    let isHeld = true;
    return () => {
      if (isHeld && --this.#holds === 0 && typeof Worker === 'function')
        this.#idle = setTimeout(() => this.#end(), IDLE_MS);
      isHeld = false;
    };
  }

  async #start(): Promise<Worker | undefined> {
    const worker = await startWorker(this.#source);
    if (!worker) return undefined;
    worker.onmessage = ({ data }: MessageEvent<JobReply & { id: number }>) =>
      this.#listeners.get(data.id)?.(data);
    worker.onerror = worker.onmessageerror = (event: ErrorEvent | MessageEvent) => {
      event.preventDefault();
      const error = new Error(`the worker failed: ${'message' in event ? event.message : 'out of memory'}`);
      this.#end();
      for (const [id, listener] of this.#listeners) listener({ type: 'failed', id, error });
    };
    return worker;
  }

  #end(): void {
    void this.#worker?.then((worker) => worker?.terminate());
    this.#worker = undefined;
  }

  #runIn(
    worker: Worker,
    name: string,
    input: unknown,
    { signal, onProgress }: SliceOptions,
  ): Promise<unknown> {
    const id = ++this.#lastId;
    worker.postMessage({ type: 'run', id, name, input } satisfies JobRequest, movedWith(input));
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        worker.postMessage({ type: 'abort', id } satisfies JobRequest);
        listener({ type: 'failed', id, error: signal!.reason });
      };
      const listener = (reply: JobReply): void => {
        if (reply.type === 'progress') return onProgress?.(reply.share);
        this.#listeners.delete(id);
        signal?.removeEventListener('abort', abort);
        if (reply.type === 'done') resolve(reply.result);
        else if (reply.type === 'failed') reject(reply.error);
      };
      this.#listeners.set(id, listener);
      signal?.addEventListener('abort', abort);
    });
  }

  async #runHere(name: string, input: unknown, options: SliceOptions): Promise<unknown> {
    const cloned = structuredClone(input, movedWith(input));
    const result = await runJob(await importScript(this.#loadJobs), name, cloned, options);
    return structuredClone(result, movedWith(result));
  }
}
