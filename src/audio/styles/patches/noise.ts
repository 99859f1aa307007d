import type { Seconds } from '../../../core/math.js';

/** Stereo white noise that falls by `fade` nepers over its length. Seeded, which Tone's own noise is not. */
export function createNoise(seconds: Seconds, sampleRate: number, fade = 0, seed = 1): AudioBuffer {
  const length = Math.ceil(seconds * sampleRate);
  const buffer = new AudioBuffer({ numberOfChannels: 2, length, sampleRate });
  const fall = Math.exp(-fade / length);
  let bits = Math.imul(seed, 0x9e3779b9) | 1;
  for (const channel of [0, 1]) {
    const data = buffer.getChannelData(channel);
    for (let i = 0, level = 2 ** -31; i < length; i++, level *= fall) {
      bits ^= bits << 13;
      bits ^= bits >>> 17;
      bits ^= bits << 5;
      data[i] = bits * level;
    }
  }
  return buffer;
}
