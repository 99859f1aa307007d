// What recorded stingers, stems and sampled instruments have in common.
import type { Seconds } from '../../core/math.js';
import type { Assets, DecodedFile } from '../assets/types.js';
import { createGain } from '../mixer/nodes.js';
import { DECLICK, glide } from '../ramp.js';
import type { Stinger } from '../transport/types.js';
import { inSlices, type Steps } from '../worker/slices.js';
import type { ScoreStinger } from './types.js';

/** One full-scale sample is a normalised file. This many in a row are a flattened wave. */
const FLAT_RUN = 4;
const SAMPLES_PER_STEP = 1 << 17;

function isFlatWithin(data: Float32Array, from: number, to: number): boolean {
  for (let i = from; i < to; i += FLAT_RUN) {
    if (Math.abs(data[i]!) <= 0.999) continue;
    let [first, last] = [i, i];
    while (Math.abs(data[first - 1] ?? 0) > 0.999) first--;
    while (Math.abs(data[last + 1] ?? 0) > 0.999) last++;
    if (last - first + 1 >= FLAT_RUN) return true;
  }
  return false;
}

function* clips(buffer: AudioBuffer): Steps<boolean> {
  for (let channel = 0; channel < buffer.numberOfChannels; channel++) {
    const data = buffer.getChannelData(channel);
    for (let from = 0; from < data.length; from += SAMPLES_PER_STEP) {
      if (isFlatWithin(data, from, Math.min(data.length, from + SAMPLES_PER_STEP))) return true;
      yield;
    }
  }
  return false;
}

export async function warnOfClipping(
  { path, buffer }: DecodedFile,
  assets: Pick<Assets, 'signal' | 'warn'>,
): Promise<void> {
  if (await inSlices(clips(buffer), assets)) assets.warn(`${path} clips. Export it at a lower volume.`);
}

/** Plays a buffer once into a gain, and frees both when it ends. */
export function playBuffer(
  buffer: AudioBuffer,
  gain: GainNode,
  time: Seconds,
  offset: Seconds,
  onEnded?: () => void,
): AudioBufferSourceNode {
  const source = gain.context.createBufferSource();
  source.buffer = buffer;
  source.connect(gain);
  source.onended = () => {
    source.disconnect();
    gain.disconnect();
    onEnded?.();
  };
  source.start(time, offset);
  return source;
}

export function loadStinger(spec: ScoreStinger, assets: Assets, output: AudioNode): Promise<Stinger> {
  const { src, quantize, cooldown, gain = 1 } = spec;
  return assets.decode(src, async (file): Promise<Stinger> => {
    await warnOfClipping(file, assets);
    return {
      quantize,
      cooldown,
      play(time) {
        const level = createGain(assets.context, gain, output);
        const source = playBuffer(file.buffer, level, time, file.padding);
        return (from) => {
          glide(level.gain, 0, from);
          source.stop(from < time ? from : from + 2 * DECLICK);
        };
      },
    };
  });
}
