import { type JobModule, type JobReply, type JobRequest, movedWith, runJob } from './job.js';

/** A worker pauses only to hear of other jobs and of aborts. */
const SLICE_MS = 40;

/** The worker's side. scripts/worklets.mjs bundles a call of this with each `*.jobs.ts` file. */
export function serve(jobs: JobModule): void {
  const running = new Map<number, AbortController>();
  const reply = (message: JobReply, options?: StructuredSerializeOptions): void =>
    globalThis.postMessage(message, options);
  globalThis.onmessage = ({ data }: MessageEvent<JobRequest>) => {
    const { id } = data;
    if (data.type === 'abort') return running.get(id)?.abort();
    const { signal } = running.set(id, new AbortController()).get(id)!;
    const onProgress = (share: number): void => reply({ type: 'progress', id, share });
    runJob(jobs, data.name, data.input, { signal, onProgress }, SLICE_MS)
      .then((result) => reply({ type: 'done', id, result }, movedWith(result)))
      .catch((error: unknown) => reply({ type: 'failed', id, error }))
      .finally(() => running.delete(id));
  };
  reply({ type: 'ready' });
}
