// Turns rendered patches and decoded files into samples, off the main thread.
import { createSample } from '../sampler/sample.js';
import type { Sample } from '../sampler/types.js';
import { moving } from '../worker/job.js';
import { finish, levelling } from './finish.js';

interface Sound {
  readonly channels: Float32Array[];
  readonly sampleRate: number;
}

export function finishPatch({ channels, sampleRate, loopStart }: Sound & { loopStart?: number }): Sample {
  const sample = finish(channels, sampleRate, loopStart);
  return moving(sample, [sample.frames]);
}

/** Brings a file to the level of a style's patches. Undefined if it is silent. */
export function levelFile({ channels, sampleRate }: Sound): Sample | undefined {
  const gain = Math.min(...channels.map((data) => levelling(data, sampleRate)));
  if (gain === Infinity) return undefined;
  const sample = createSample(channels, sampleRate);
  return moving({ ...sample, scale: sample.scale * gain }, [sample.frames]);
}
