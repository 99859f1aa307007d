// Makes clips of a decoded stem, off the main thread.
import { moving } from '../worker/job.js';
import type { Steps } from '../worker/slices.js';
import { type Clip, cutClips, type FileToCut, type Pcm } from './clip.js';

const FULL_SCALE = 32767;
const SAMPLES_PER_STEP = 1 << 16;

/** Calls `work` for each stretch of each channel, and pauses in between. */
function* inSteps(
  channels: readonly Float32Array[],
  work: (data: Float32Array, channel: number, at: number) => void,
): Steps<void> {
  for (const [channel, data] of channels.entries()) {
    for (let at = 0; at < data.length; at += SAMPLES_PER_STEP)
      yield work(data.subarray(at, at + SAMPLES_PER_STEP), channel, at);
  }
}

/** By the rules of Web Audio, which mix down the stems that are not stretched. */
function* toStereo(channels: Float32Array[]): Steps<Float32Array[]> {
  const front = channels.slice(0, 2);
  if (channels.length !== 4 && channels.length !== 6) return front;
  yield* inSteps(front, (data, side, at) => {
    const [centre, back] = [channels[2]!, channels.at(side - 2)!];
    for (let i = 0; i < data.length; i++) {
      const behind = back[at + i]!;
      data[i] =
        channels.length === 4
          ? (data[i]! + behind) / 2
          : data[i]! + Math.SQRT1_2 * (centre[at + i]! + behind);
    }
  });
  return front;
}

function* pack(channels: readonly Float32Array[]): Steps<Pcm> {
  let loudest = 1e-9;
  yield* inSteps(channels, (data) => {
    let peak = 0;
    for (let i = 0; i < data.length; i++) if (Math.abs(data[i]!) > peak) peak = Math.abs(data[i]!);
    loudest = Math.max(loudest, peak);
  });
  const gain = FULL_SCALE / loudest;
  const packed = channels.map(({ length }) => new Int16Array(length));
  yield* inSteps(channels, (data, channel, at) => {
    const into = packed[channel]!;
    // `| 0` truncates, so the offset makes it round.
    for (let i = 0; i < data.length; i++) into[at + i] = ((data[i]! * gain + 32768.5) | 0) - 32768;
  });
  return { channels: packed, scale: 1 / gain };
}

export function cut(file: FileToCut): Clip<Float32Array[]>[] {
  const clips = cutClips(file);
  return moving(
    clips,
    clips.flatMap(({ sound }) => sound),
  );
}

/** The same in 16 bits and at most two channels, for the stretcher. */
export function* cutAndPack(file: FileToCut): Steps<Clip<Pcm>[]> {
  const clips: Clip<Pcm>[] = [];
  for (const clip of cutClips({ ...file, channels: yield* toStereo(file.channels) }))
    clips.push({ ...clip, sound: yield* pack(clip.sound) });
  return moving(
    clips,
    clips.flatMap(({ sound }) => sound.channels),
  );
}
