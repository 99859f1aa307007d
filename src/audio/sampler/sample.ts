import type { Sample } from './types.js';

const FULL_SCALE = 32767;

/**
 * Packs one or two channels of sound. `loop` is in frames, from the loop's first to just after its last. Whatever
 * follows the loop is dropped, unless it `playsOnRelease`.
 */
export function createSample(
  channels: readonly Float32Array[],
  sampleRate: number,
  loop?: readonly [start: number, end: number],
  playsOnRelease = false,
): Sample {
  const [left, right] = channels as [Float32Array, Float32Array?];
  const loops = loop !== undefined && loop[0] >= 0 && Math.min(loop[1], left.length) - loop[0] >= 3;
  const loopStart = loops ? Math.floor(loop[0]) : undefined;
  const end = loops ? Math.min(Math.floor(loop[1]), left.length) : left.length;
  const length = playsOnRelease ? left.length : end;
  let peak = 1e-9;
  for (const data of channels.slice(0, 2)) {
    for (let i = 0; i < length; i++) if (Math.abs(data[i]!) > peak) peak = Math.abs(data[i]!);
  }
  const gain = FULL_SCALE / peak;
  const frames = right ? new Int32Array(length) : new Int16Array(length);
  // `| 0` truncates, so the offset makes it round.
  const pack = (value: number): number => ((value * gain + 32768.5) | 0) - 32768;
  for (let i = 0; i < length; i++)
    frames[i] = right ? (pack(left[i]!) << 16) | (pack(right[i]!) & 0xffff) : pack(left[i]!);
  const loopEnd = loops && playsOnRelease ? end : undefined;
  return { frames, sampleRate, length, loopStart, loopEnd, scale: 1 / gain };
}

/** The sound in a sample, channel by channel. */
export function channelsOf({ frames, length, scale }: Sample): Float32Array[] {
  const channels = Array.from({ length: frames.BYTES_PER_ELEMENT / 2 }, () => new Float32Array(length));
  channels.forEach((data, channel) => {
    const shift = channel === channels.length - 1 ? 16 : 0;
    for (let i = 0; i < length; i++) data[i] = ((frames[i]! << shift) >> 16) * scale;
  });
  return channels;
}
