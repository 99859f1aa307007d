import { JobRunner } from '../worker/job-runner.js';
import type * as Jobs from './midi.jobs.js';
import source from './midi.jobs.js?jobs';

/** Reads and arranges MIDI files off the main thread. */
export const midiJobs: JobRunner<typeof Jobs> = /* @__PURE__ */ new JobRunner(
  source,
  () => import('./midi.jobs.js'),
);
