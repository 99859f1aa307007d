import { expectThat } from '../../core/errors.js';
import { clamp } from '../../core/math.js';
import { nextTask } from '../worker/next-task.js';

const FRAMES_PER_PART = 1 << 18;

/** Encodes a buffer as a 16-bit WAV file, a part at a time so that the page stays responsive. */
export async function encodeWav(buffer: AudioBuffer): Promise<Blob> {
  expectThat(typeof buffer?.getChannelData === 'function', 'encodeWav', 'an AudioBuffer', buffer);
  const { length, sampleRate, numberOfChannels: count } = buffer;
  const size = length * count * 2;
  const header = new DataView(new ArrayBuffer(44));
  new Uint8Array(header.buffer).set(new TextEncoder().encode(`RIFF    WAVEfmt ${' '.repeat(20)}data`));
  // Two of these words hold two 16-bit fields: PCM and channels, then bytes a frame and bits a sample.
  const format = [16, 1 + (count << 16), sampleRate, sampleRate * count * 2, count * 2 + (16 << 16)];
  format.forEach((word, i) => header.setUint32(16 + i * 4, word, true));
  header.setUint32(4, size + 36, true);
  header.setUint32(40, size, true);
  const parts = [new Blob([header])];
  for (let start = 0; start < length; start += FRAMES_PER_PART) {
    const frames = Math.min(FRAMES_PER_PART, length - start);
    const part = new Int16Array(frames * count);
    for (let channel = 0; channel < count; channel++) {
      const data = buffer.getChannelData(channel);
      for (let i = 0; i < frames; i++)
        part[i * count + channel] = Math.round(clamp(data[start + i]!, -1) * 32767);
    }
    parts.push(new Blob([part]));
    await nextTask();
  }
  return new Blob(parts, { type: 'audio/wav' });
}
