import { clamp, type Seconds } from '../../core/math.js';
import type { DecodedFile } from '../assets/types.js';

/** Resamplers and lossy codecs spoil this much of each end of a file. */
const EDGE: Seconds = 0.005;
const BLEND: Seconds = 0.01;
/** A file may be this much longer than its bars before it looks like a mistake. */
const PADDING: Seconds = 0.08;

/** How a file is to be cut. */
export interface Cut {
  readonly pickup: Seconds;
  readonly intro: Seconds;
  readonly loop: Seconds;
  readonly offset: Seconds | undefined;
  readonly tail: boolean;
  readonly short: boolean;
}

/** Sound that is ready to be played. It begins `lead` before the downbeat on which it is placed. */
export interface Clip<Sound> {
  readonly sound: Sound;
  readonly lead: Seconds;
  readonly duration: Seconds;
}

function energy(
  channels: Float32Array[],
  count: number,
  sample: (data: Float32Array, i: number) => number,
): number {
  let sum = 0;
  for (const data of channels) for (let i = 0; i < count; i += 4) sum += sample(data, i) ** 2;
  return sum;
}

/**
 * Gives a loop that ends at `end` an overlap with its own next start. The end is carried on with the earlier stretch
 * that is most like it, and fades out while the start fades in. That hides the spoiled edges, and the fraction of a
 * sample by which each repeat is off. The less the start is a continuation of the end, the less of it is touched, so
 * an attack on the downbeat stays sharp.
 */
function healSeam(channels: Float32Array[], end: number, sampleRate: number): void {
  const edge = Math.round(EDGE * sampleRate);
  const blend = Math.round(BLEND * sampleRate);
  const span = edge + blend;
  let lag = 2 * span;
  let least = Infinity;
  for (let tried = lag; tried < 8 * span && tried + 2 * span < end; tried++) {
    const error = energy(channels, span, (x, i) => x[end - edge - i]! - x[end - edge - i - tried]!);
    if (error < least) [least, lag] = [error, tried];
  }
  if (least === Infinity) return;
  // `energy` reads every fourth sample, and must not miss a click at the very start.
  const start = energy(channels, span, (x, i) => x[i]! + (i < edge ? x[i + 1]! + x[i + 2]! + x[i + 3]! : 0));
  const miss = energy(channels, blend, (x, i) => x[edge + i]! - x[end + edge + i - lag]!);
  const before = energy(channels, blend, (x, i) => x[end - edge - i]!);
  const scale = miss < before / 10 ? 1 : start < before * 8 ? 0.1 : 0;
  const ramp = (i: number): number => Math.sin((clamp(i / (blend * (scale || 0.1))) * Math.PI) / 2) ** 2;
  for (const x of channels) {
    const kept = x.slice(end - span - lag, end + span - lag);
    for (let i = -span; i < span; i++) {
      const takeover = ramp(i + span * (scale || 0.1));
      const handover = ramp(i - edge * scale);
      x[end + i] = (x[end + i]! * (1 - takeover) + kept[i + span]! * takeover) * (1 - handover);
      if (i >= 0 && scale) x[i]! *= handover;
    }
  }
}

function copy(context: BaseAudioContext, file: AudioBuffer, from: number, to: number, room = 0): AudioBuffer {
  const part = context.createBuffer(file.numberOfChannels, Math.max(1, to - from) + room, file.sampleRate);
  channelsOf(part).forEach((data, channel) => data.set(file.getChannelData(channel).subarray(from, to)));
  return part;
}

export function channelsOf(buffer: AudioBuffer): Float32Array[] {
  return Array.from({ length: buffer.numberOfChannels }, (_, channel) => buffer.getChannelData(channel));
}

/** Fades the start of a buffer in, or its end out, over `BLEND`. One of each add up to 1. */
function taper(buffer: AudioBuffer, side: 'start' | 'end'): AudioBuffer {
  const length = Math.min(buffer.length, Math.round(BLEND * buffer.sampleRate));
  for (const data of channelsOf(buffer)) {
    for (let i = 0; i < length; i++) {
      data[side === 'start' ? i : data.length - 1 - i]! *=
        Math.sin((((i + 0.5) / length) * Math.PI) / 2) ** 2;
    }
  }
  return buffer;
}

/** A warning, if the length of a file does not fit its bars. */
export function checkLength({ path, buffer, padding }: DecodedFile, cut: Cut): string | undefined {
  const expected = cut.pickup + cut.intro + cut.loop;
  const actual = buffer.duration - (cut.offset ?? padding);
  const flag = actual < expected - EDGE ? 'short' : actual > expected + PADDING ? 'tail' : undefined;
  if (!flag || cut[flag]) return undefined;
  return `${path} lasts ${actual.toFixed(3)} s, but its bars take ${expected.toFixed(3)} s. Check bpm and bars, or set "${flag}": true.`;
}

/** Cuts a file into the clip that loops, after the clip of its intro if it has one. */
export function cutClips(
  context: BaseAudioContext,
  { buffer: file, padding }: DecodedFile,
  cut: Cut,
): Clip<AudioBuffer>[] {
  const samples = (seconds: Seconds): number => Math.round(seconds * file.sampleRate);
  const clip = (sound: AudioBuffer, lead: Seconds): Clip<AudioBuffer> => ({
    sound,
    lead,
    duration: sound.duration,
  });
  const skip = samples(cut.offset ?? padding);
  const end = skip + samples(cut.pickup + cut.intro + cut.loop);
  const playsWhole = cut.tail || file.length < end - samples(EDGE);
  if (cut.intro > 0) {
    // The two clips overlap just before the loop point. There the end of the loop also hands over to its start.
    const loopPoint = skip + samples(cut.pickup + cut.intro);
    const from = Math.max(skip, loopPoint - samples(EDGE + BLEND));
    const loop = playsWhole
      ? copy(context, file, from, file.length)
      : taper(copy(context, file, from, end - samples(EDGE)), 'end');
    return [
      clip(taper(copy(context, file, skip, from + samples(BLEND)), 'end'), cut.pickup),
      clip(taper(loop, 'start'), (loopPoint - from) / file.sampleRate),
    ];
  }
  if (playsWhole) return [clip(skip ? copy(context, file, skip, file.length) : file, cut.pickup)];
  const loop = copy(context, file, skip, end, samples(EDGE + BLEND) + 1);
  healSeam(channelsOf(loop), end - skip, file.sampleRate);
  return [clip(loop, cut.pickup)];
}
