import { createOggEncoder } from 'wasm-media-encoders';
import { nextTask } from '../audio/worker/next-task.js';
import { clamp, type Seconds } from '../core/math.js';
import { LEAD, SAMPLE_RATE } from './manifest.js';

/** Left and right. */
export type Samples = readonly Float32Array[];

/** About 80 kbit/s, which keeps twenty minutes under 15 MB. */
const VORBIS_QUALITY = 1;
const FRAMES_PER_TASK = 1 << 15;
/** -80 dB. */
const SILENCE = 1e-4;

export function frameAt(time: Seconds): number {
  return Math.round(time * SAMPLE_RATE);
}

/** A stretch of a render, after the lead. Frame `i` of the stretch is what `read` gives. */
export function cut(
  buffer: AudioBuffer,
  length: number,
  read: (rendered: Float32Array, i: number) => number,
): Samples {
  const lead = frameAt(LEAD);
  return [0, 1].map((channel) => {
    const rendered = buffer.getChannelData(channel);
    const samples = new Float32Array(lead + length);
    for (let i = 0; i < length; i++) samples[lead + i] = read(rendered, i);
    return samples;
  });
}

/** The gain at frame `i` of a fade that is over at frame `end`. */
export function fadeOut(i: number, end: number, seconds: Seconds): number {
  return clamp((end - i) / frameAt(seconds));
}

/** The frames from the first that can be heard to the last. Undefined for silence. */
export function audibleFrames(buffer: AudioBuffer): { start: number; end: number } | undefined {
  const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
  const isAudible = (sample: number, i: number): boolean => Math.abs(sample) + Math.abs(right[i]!) > SILENCE;
  const start = left.findIndex(isAudible);
  return start < 0 ? undefined : { start, end: left.findLastIndex(isAudible) + 1 };
}

/** The same for the same sound, so that it is stored once. */
export function fingerprint(samples: Samples): string {
  const energies = samples.map((channel) => channel.reduce((sum, sample) => sum + sample * sample, 0));
  return [samples[0]!.length, ...energies.map((energy) => energy.toPrecision(7))].join();
}

export async function encodeOgg(samples: Samples, signal: AbortSignal): Promise<Uint8Array> {
  const encoder = await createOggEncoder();
  // With one serial number, the same sound gives the same file.
  encoder.configure({ channels: 2, sampleRate: SAMPLE_RATE, vbrQuality: VORBIS_QUALITY, oggSerialNo: 1 });
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let from = 0; from < samples[0]!.length; from += FRAMES_PER_TASK) {
    // The encoder writes over what it returned.
    parts.push(
      encoder.encode(samples.map((channel) => channel.subarray(from, from + FRAMES_PER_TASK))).slice(),
    );
    await nextTask();
    signal.throwIfAborted();
  }
  return new Uint8Array(await new Blob([...parts, encoder.finalize().slice()]).arrayBuffer());
}
