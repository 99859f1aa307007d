// Sound on its way between an AudioBuffer and a job. Minutes of it take too long to copy in one frame.
import { inSlices, type SliceOptions, type Steps } from './slices.js';

const SAMPLES_PER_STEP = 1 << 17;

function* copy(from: readonly Float32Array[], to: readonly Float32Array[]): Steps<void> {
  for (const [channel, data] of from.entries()) {
    for (let at = 0; at < data.length; at += SAMPLES_PER_STEP) {
      to[channel]!.set(data.subarray(at, at + SAMPLES_PER_STEP), at);
      yield;
    }
  }
}

export function channelsOf(buffer: AudioBuffer): Float32Array[] {
  return Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
}

/** Copies of a buffer's samples from `from` up to `to`, which can be moved to a job. Each ends in `room` zeros. */
export async function copyChannels(
  buffer: AudioBuffer,
  {
    from = 0,
    to = Infinity,
    room = 0,
    signal,
  }: { from?: number; to?: number; room?: number } & SliceOptions = {},
): Promise<Float32Array[]> {
  const parts = channelsOf(buffer).map((data) => data.subarray(from, to));
  const copies = parts.map(({ length }) => new Float32Array(length + room));
  await inSlices(copy(parts, copies), { signal });
  return copies;
}

export async function toAudioBuffer(
  context: BaseAudioContext,
  channels: readonly Float32Array[],
  options: SliceOptions = {},
): Promise<AudioBuffer> {
  const buffer = context.createBuffer(channels.length, Math.max(1, channels[0]!.length), context.sampleRate);
  await inSlices(copy(channels, channelsOf(buffer)), options);
  return buffer;
}
