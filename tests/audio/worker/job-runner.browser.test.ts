import { describe, expect, it } from 'vitest';
import { JobRunner } from '../../../src/audio/worker/job-runner.js';
import { moving } from '../../../src/audio/worker/job.js';
import source from './example.jobs.js?jobs';

describe.each([
  ['worker', source],
  ['page', 'throw new Error("a worker that does not start")'],
])('jobs in the %s', (place, text) => {
  const jobs = new JobRunner(text, () => import('./example.jobs.js'));

  it('run there, and remember what they were told', async () => {
    expect(await jobs.run('where', undefined)).toBe(place);
    await jobs.run('remember', 2);
    expect(await jobs.run('remember', 3)).toBe(5);
  });

  it('get a copy of their input, unless it is moved', async () => {
    const data = Float32Array.of(1, 2);
    expect([...(await jobs.run('double', { data })).data, ...data]).toEqual([2, 4, 1, 2]);
    expect([...(await jobs.run('double', moving({ data }, [data]))).data, data.length]).toEqual([2, 4, 0]);
  });

  it('fail with their own error', async () => {
    await expect(jobs.run('refuse', undefined)).rejects.toEqual(new RangeError('too long'));
  });

  it('tell their progress, take turns, and can be aborted', async () => {
    const life = new AbortController();
    const shares = new Set<number>();
    const endless = jobs.run('forever', undefined, { signal: life.signal, onProgress: (x) => shares.add(x) });
    await expect.poll(() => [...shares], { timeout: 20_000 }).toEqual([0.5]);
    expect(await jobs.run('where', undefined)).toBe(place);
    life.abort();
    await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
  });
});
