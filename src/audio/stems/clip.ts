import { clamp, type Seconds } from '../../core/math.js';

/** Resamplers and lossy codecs spoil this much of each end of a file. */
export const EDGE: Seconds = 0.005;
const BLEND: Seconds = 0.01;
/** How much of each side of a loop point is reworked. */
export const SEAM: Seconds = EDGE + BLEND;
/** The fade of a tail that is not left to end by itself. */
const TAIL_FADE: Seconds = 0.1;

/** The part of a file that a layer uses. Places are in samples. */
export interface FileToCut {
  /** If it `loops`, each has room for a `SEAM` after `end`. */
  readonly channels: Float32Array[];
  readonly sampleRate: number;
  /** How much of it comes before its first downbeat. */
  readonly lead: Seconds;
  /** 0 if it has no intro. */
  readonly loopPoint: number;
  /** Where its bars end. */
  readonly end: number;
  /** Whether it is cut at `end` and joined to its start, plays to its own end, or is faded out at the end of `channels`. */
  readonly ending: 'loops' | 'rings' | 'fades';
}

/** One or two channels. A sample times `scale` is its level. */
export interface Pcm {
  readonly channels: readonly (Int16Array | Float32Array)[];
  readonly scale: number;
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
export function healSeam(channels: Float32Array[], end: number, sampleRate: number): void {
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

/** Fades the start of a sound in, or its end out. One of each add up to 1. */
function taper(channels: Float32Array[], side: 'start' | 'end', samples: number): Float32Array[] {
  for (const data of channels) {
    const length = Math.min(data.length, samples);
    for (let i = 0; i < length; i++) {
      data[side === 'start' ? i : data.length - 1 - i]! *=
        Math.sin((((i + 0.5) / length) * Math.PI) / 2) ** 2;
    }
  }
  return channels;
}

/** Cuts a file, in place, into the clip that loops, after the clip of its intro if it has one. */
export function cutClips({
  channels,
  sampleRate,
  lead,
  loopPoint,
  end,
  ending,
}: FileToCut): Clip<Float32Array[]>[] {
  const samples = (seconds: Seconds): number => Math.round(seconds * sampleRate);
  const clip = (sound: Float32Array[], before: Seconds): Clip<Float32Array[]> => ({
    sound,
    lead: before,
    duration: Math.max(1, sound[0]!.length) / sampleRate,
  });
  if (ending === 'fades') taper(channels, 'end', Math.min(samples(TAIL_FADE), channels[0]!.length - end));
  if (loopPoint === 0) {
    if (ending === 'loops') healSeam(channels, end, sampleRate);
    return [clip(channels, lead)];
  }
  // The two clips overlap just before the loop point. There the end of the loop also hands over to its start.
  const blend = samples(BLEND);
  const from = Math.max(0, loopPoint - samples(SEAM));
  const intro = channels.map((data) => data.slice(0, from + blend));
  const loop = channels.map((data) =>
    data.subarray(from, ending === 'loops' ? end - samples(EDGE) : undefined),
  );
  if (ending === 'loops') taper(loop, 'end', blend);
  return [
    clip(taper(intro, 'end', blend), lead),
    clip(taper(loop, 'start', blend), (loopPoint - from) / sampleRate),
  ];
}
