import type { BaseContext } from 'tone';
import type { Seconds } from '../../core/math.js';
import { WeakCache } from '../assets/weak-cache.js';
import type { Sample } from '../sampler/types.js';
import { loadTone } from '../tone/load.js';
import { channelsOf } from '../worker/channels.js';
import { moving } from '../worker/job.js';
import { takeTurn } from '../worker/slices.js';
import { deferStarts } from './defer-starts.js';
import { createNoise } from './patches/noise.js';
import { sampleJobs } from './sample-jobs.js';
import type { Instrument, Patch } from './types.js';

/** One note of a patch. */
export interface PatchRecording {
  sample: Sample;
  /** The pitch at which it plays unchanged: a MIDI note, or 0 for a drum or a noise. */
  root: number;
}

const ROOM: Seconds = 0.3;

const recordings = /* @__PURE__ */ new WeakCache<Patch, PatchRecording>();

/** Tone pads every wave to 2048 harmonics, and Chromium then takes several frames to make it. */
function trimWaves(context: BaseContext): void {
  const create = context.createPeriodicWave.bind(context);
  context.createPeriodicWave = (real, imag, constraints) => {
    const length = Math.max(2, 1 + [...real].findLastIndex((cosine, i) => cosine || imag[i]));
    return create(real.slice(0, length), imag.slice(0, length), constraints);
  };
}

async function record(instrument: Instrument, pitch: number | undefined): Promise<PatchRecording> {
  const { patch, duration, loop, room } = instrument;
  const sampleRate = Math.round(instrument.sampleRate ?? 48000);
  const third = Math.round((duration * sampleRate) / 3);
  // A whole number of cycles fits the loop; playback corrects the small error of pitch.
  const loopLength = (2 * third) / sampleRate;
  const frequency =
    pitch === undefined ? 100 : Math.ceil(440 * 2 ** ((pitch - 69) / 12) * loopLength) / loopLength;

  const { Convolver, Gain, OfflineContext } = await loadTone();
  await takeTurn();
  // A context of its own, where Tone.Offline would swap the host's global one.
  const context = new OfflineContext(2, (3 * third + 0.5) / sampleRate, sampleRate);
  let buffer: AudioBuffer;
  try {
    const { destination } = context.rawContext;
    deferStarts(context.rawContext as OfflineAudioContext);
    trimWaves(context);
    const output = new Gain({ context }).connect(destination);
    if (room) {
      await takeTurn();
      const walls = new Convolver({ context, url: createNoise(ROOM, sampleRate, 5), normalize: false });
      const gain = (room / 22) * Math.sqrt(48000 / sampleRate);
      output.chain(walls, new Gain({ context, gain }), destination);
    }
    await patch({ context, output, frequency });
    await takeTurn();
    buffer = (await context.render(false)).get()!;
  } finally {
    context.dispose();
  }
  const channels = channelsOf(buffer).map((data) => data.slice());
  const sound = { channels, sampleRate, loopStart: loop ? third : undefined };
  return {
    sample: await sampleJobs.run('finishPatch', moving(sound, channels)),
    root: pitch === undefined ? 0 : 69 + 12 * Math.log2(frequency / 440),
  };
}

/** Renders a patch at a pitch, or finds it rendered. Hold on to the promise to keep the recording. */
export function recordingOf(instrument: Instrument, pitch: number | undefined): Promise<PatchRecording> {
  const { patch, duration, loop, room, sampleRate } = instrument;
  // Holding the worker starts it while the patch renders.
  return recordings.get(patch, [pitch, duration, loop, room, sampleRate].join(), () =>
    record(instrument, pitch).finally(sampleJobs.hold()),
  );
}
