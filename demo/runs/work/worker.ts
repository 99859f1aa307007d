import { type JobName, JOBS, type Reply } from './jobs.js';

const LEAST_PROGRESS = 0.02;

function reply(message: Reply): void {
  postMessage(message);
}

addEventListener('message', ({ data }: MessageEvent<{ name: JobName; input: never }>) => {
  let told = 0;
  const tell = (progress: number): void => {
    if (progress - told >= LEAST_PROGRESS) reply({ progress: (told = progress) });
  };
  try {
    reply({ result: JOBS[data.name](data.input, tell) });
  } catch (error) {
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    reply({ problem: { name, message } });
  }
});
