import type { Seconds } from 'tension-engine';

export interface Peaks {
  seconds: Seconds;
  /** The loudest sample of each of `PEAKS` equal stretches. */
  heights: Float32Array;
}

export const PEAKS = 240;

const measured = new WeakMap<Blob, Promise<Peaks>>();
/** One file at a time, since a browser decodes at the file's own rate first, and a folder of those is large. */
let queue: Promise<unknown> = Promise.resolve();

async function measure(file: Blob): Promise<Peaks> {
  const sound = await new OfflineAudioContext(1, 1, 16_000).decodeAudioData(await file.arrayBuffer());
  const heights = new Float32Array(PEAKS);
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    const samples = sound.getChannelData(channel);
    for (let i = 0; i < samples.length; i++) {
      const peak = Math.floor((i * PEAKS) / samples.length);
      heights[peak] = Math.max(heights[peak]!, Math.abs(samples[i]!));
    }
  }
  return { seconds: sound.duration, heights };
}

/** A sound's length and outline. It is decoded, since the length in a header is often an estimate. */
export function peaksOf(file: Blob): Promise<Peaks> {
  if (!measured.has(file)) {
    const peaks = queue.then(() => measure(file));
    queue = peaks.catch(() => {});
    measured.set(file, peaks);
  }
  return measured.get(file)!;
}
