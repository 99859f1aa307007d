import type { Sample } from './types.js';

const FULL_SCALE = 32767;

/**
 * Packs one or two channels of sound. `loop` is in frames, from the loop's first to just after its last; whatever
 * follows the loop is dropped.
 */
export function createSample(
  channels: readonly Float32Array[],
  sampleRate: number,
  loop?: readonly [start: number, end: number],
): Sample {
  const sources = channels.slice(0, 2);
  const frames = sources[0]!.length;
  const loops = loop !== undefined && loop[0] >= 0 && Math.min(loop[1], frames) - loop[0] >= 3;
  const loopStart = loops ? Math.floor(loop[0]) : undefined;
  const length = loops ? Math.min(Math.floor(loop[1]), frames) : frames;
  let peak = 1e-9;
  for (const data of sources) {
    for (let i = 0; i < length; i++) if (Math.abs(data[i]!) > peak) peak = Math.abs(data[i]!);
  }
  const scale = peak / FULL_SCALE;
  const pack = (data: Float32Array): Int16Array => {
    const packed = new Int16Array(length + 4);
    // Storing truncates, so the offset makes it round.
    for (let i = 0; i < length; i++) packed[i + 1] = ((data[i]! / scale + 32768.5) | 0) - 32768;
    if (loopStart !== undefined) packed.copyWithin(length + 1, loopStart + 1, loopStart + 4);
    return packed;
  };
  return { channels: sources.map(pack), sampleRate, length, loopStart, scale };
}
