import { clamp, type Seconds } from '../../core/math.js';
import type { Layer } from '../score/sections.js';

/** Resamplers and lossy codecs spoil this much of each end of a file. */
const EDGE: Seconds = 0.005;
const BLEND: Seconds = 0.01;
/** A file may be this much longer than its bars before it looks like a mistake. */
const PADDING: Seconds = 0.08;

/** The delay of encoder and decoder, which browsers remove only from an MP3 with a Xing or Info header. */
export function mp3Delay(bytes: Uint8Array): Seconds {
  const text = (from: number, length: number): string =>
    String.fromCharCode(...bytes.subarray(from, from + length));
  const at =
    text(0, 3) === 'ID3' ? 10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0) : 0;
  const [sync, kind = 0, rates = 0] = bytes.subarray(at, at + 3);
  if (sync !== 0xff || (kind & 0xe6) !== 0xe2 || /Xing|Info/.test(text(at, 48))) return 0;
  const sampleRate = [44100, 48000, 32000][(rates >> 2) & 3]! / [4, 0, 2, 1][(kind >> 3) & 3]!;
  return 1105 / sampleRate || 0;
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

export function clips(buffer: AudioBuffer): boolean {
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const data = buffer.getChannelData(channel);
    // One full-scale sample is a normalised file. A run of them is a flattened wave.
    for (let i = 0, run = 0; i < data.length; i++) {
      run = Math.abs(data[i]!) > 0.999 ? run + 1 : 0;
      if (run > 3) return true;
    }
  }
  return false;
}

/** Cuts a decoded file to its layer. `warn` hears of a length that does not fit the bars. */
export function cutClip(
  context: BaseAudioContext,
  file: AudioBuffer,
  layer: Layer,
  delay: Seconds,
  warn: (problem: string) => void,
): AudioBuffer {
  const { sampleRate, numberOfChannels } = file;
  const skip = Math.round((layer.offset ?? delay) * sampleRate);
  const expected = layer.pickup + layer.loop;
  const extra = (file.length - skip) / sampleRate - expected;
  const short = extra < -EDGE;
  if (short || (extra > PADDING && !layer.tail)) {
    const advice = short ? '' : ', or set "tail": true';
    warn(
      `lasts ${(expected + extra).toFixed(3)} s, but its bars take ${expected.toFixed(3)} s. Check bpm and bars${advice}.`,
    );
  }
  const whole = short || layer.tail;
  if (whole && !skip) return file;
  const end = whole ? Math.max(1, file.length - skip) : Math.round(expected * sampleRate);
  const overlap = whole ? 0 : Math.round((EDGE + BLEND) * sampleRate) + 1;
  const clip = context.createBuffer(numberOfChannels, end + overlap, sampleRate);
  const channels = Array.from({ length: numberOfChannels }, (_, channel) => {
    const data = clip.getChannelData(channel);
    data.set(file.getChannelData(channel).subarray(skip, skip + end));
    return data;
  });
  if (!whole) healSeam(channels, end, sampleRate);
  return clip;
}
