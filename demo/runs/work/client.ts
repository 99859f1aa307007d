import { useEffect, useState } from 'preact/hooks';
import type { JobInput, JobName, JobResult, Reply } from './jobs.js';

const MOST_IDLE = 2;
/** Long enough that holding an arrow key in a field starts one job and not thirty. */
const SETTLE_MILLISECONDS = 120;

const idle: Worker[] = [];

/** Runs a job off the page's thread. Aborting ends its worker, and the promise then never settles. */
export function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (share: number) => void } = {},
): Promise<JobResult<Name>> {
  const worker = idle.pop() ?? new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const end = (): void => worker.terminate();
  signal?.addEventListener('abort', end);
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      end();
      reject(new Error(event.message || 'The background worker could not be started.'));
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('progress' in data) return onProgress?.(data.progress);
      signal?.removeEventListener('abort', end);
      if (idle.length < MOST_IDLE) idle.push(worker);
      else end();
      if ('problem' in data) reject(Object.assign(new Error(), data.problem));
      else resolve(data.result as JobResult<Name>);
    };
    worker.postMessage({ name, input });
  });
}

export interface JobState<Result> {
  /** The last result, which stays on show while the next is worked out. */
  result?: Result;
  problem?: string;
  /** Null when no job is running. */
  progress: number | null;
}

/** Runs a job again whenever `input` is another object, and drops the run that it overtakes. */
export function useJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name> | undefined,
): JobState<JobResult<Name>> {
  const [state, setState] = useState<JobState<JobResult<Name>> & { answers?: unknown }>({ progress: 0 });
  useEffect(() => {
    if (!input) return undefined;
    const aborter = new AbortController();
    const onProgress = (progress: number): void => setState(({ result }) => ({ result, progress }));
    const start = (): void => {
      runJob(name, input, { signal: aborter.signal, onProgress }).then(
        (result) => setState({ result, progress: null, answers: input }),
        (error: Error) => setState({ problem: error.message, progress: null, answers: input }),
      );
    };
    onProgress(0);
    const timer = setTimeout(start, state.result ? SETTLE_MILLISECONDS : 0);
    return () => {
      clearTimeout(timer);
      aborter.abort();
    };
  }, [name, input]);
  return input && state.answers === input ? state : { result: state.result, progress: state.progress ?? 0 };
}
