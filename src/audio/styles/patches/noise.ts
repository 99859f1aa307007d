import { Random } from '../../../core/random.js';

/** Instruments are recorded at one rate, so that they sound the same on every device and share one cache. */
export const SAMPLE_RATE = 48000;

export function createBuffer(length: number): AudioBuffer {
  return new AudioBuffer({ numberOfChannels: 2, length, sampleRate: SAMPLE_RATE });
}

/** Stereo white noise that falls by `fade` nepers over its length. Seeded, which Tone's own noise is not. */
export function createNoise(seconds: number, fade: number): AudioBuffer {
  const length = seconds * SAMPLE_RATE;
  const buffer = createBuffer(length);
  const random = new Random(fade);
  const fall = Math.exp(-fade / length);
  for (const channel of [0, 1]) {
    const data = buffer.getChannelData(channel);
    for (let i = 0, level = 1; i < length; i++, level *= fall) data[i] = random.between(-level, level);
  }
  return buffer;
}
