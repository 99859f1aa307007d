// The two places where a stem's clips are kept: in AudioBuffers, or inside the stretcher.
import { toAudioBuffer } from '../worker/channels.js';
import { JobRunner } from '../worker/job-runner.js';
import { moving } from '../worker/job.js';
import { BufferOutput } from './buffer-output.js';
import type { Clip, FileToCut } from './clip.js';
import source from './cut.jobs.js?jobs';
import type { ClipOutput, StemChannel } from './output.js';
import type { Stretcher } from './stretch/stretcher.js';

/** Where clips are kept, and what plays them. */
export interface ClipHome<Sound> {
  /** Clips are shared only within one home. */
  readonly key: string;
  bytesPerFrame(channels: number): number;
  /** Takes over the file's channels. */
  keep(file: FileToCut, signal: AbortSignal): Promise<Clip<Sound>[]>;
  free(sound: Sound): void;
  /** Takes the channel of each layer, and all the clips that may be played. */
  open(channels: readonly StemChannel[], sounds: readonly Sound[]): ClipOutput<Sound>;
}

export const cutJobs = /* @__PURE__ */ new JobRunner(source, () => import('./cut.jobs.js'));

export function bufferHome(
  context: BaseAudioContext,
  outputs: Record<StemChannel, AudioNode>,
): ClipHome<AudioBuffer> {
  return {
    key: 'buffers',
    bytesPerFrame: (channels) => channels * Float32Array.BYTES_PER_ELEMENT,
    async keep(file, signal) {
      const clips = await cutJobs.run('cut', moving(file, file.channels), { signal });
      return Promise.all(
        clips.map(async (clip) => ({ ...clip, sound: await toAudioBuffer(context, clip.sound, { signal }) })),
      );
    },
    free: () => {},
    open: (channels) => new BufferOutput(channels.map((channel) => outputs[channel])),
  };
}

export function stretcherHome(stretcher: Stretcher): ClipHome<number> {
  return {
    key: `stretcher ${stretcher.id}`,
    bytesPerFrame: (channels) => Math.min(2, channels) * Int16Array.BYTES_PER_ELEMENT,
    async keep(file, signal) {
      const clips = await cutJobs.run('cutAndPack', moving(file, file.channels), { signal });
      return clips.map((clip) => ({ ...clip, sound: stretcher.keep(clip.sound) }));
    },
    free: (clip) => stretcher.free(clip),
    open: (channels, clips) => stretcher.open(channels, clips),
  };
}
