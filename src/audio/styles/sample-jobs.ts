import { JobRunner } from '../worker/job-runner.js';
import source from './samples.jobs.js?jobs';

export const sampleJobs = /* @__PURE__ */ new JobRunner(source, () => import('./samples.jobs.js'));
