import { littleEndian, type SoundHeader, textAt } from './bytes.js';

export function wavHeader(bytes: Uint8Array, size: number): SoundHeader {
  const chunks = new Map<string, number>();
  for (let at = 12; at + 8 <= bytes.length && chunks.size < 100;) {
    const [name, length] = [textAt(bytes, at, 4), littleEndian(bytes, at + 4)];
    if (chunks.has(name) && length === 0) break;
    chunks.set(name, at + 8);
    at += 8 + length + (length % 2);
  }
  const [format, data, sampler] = ['fmt ', 'data', 'smpl'].map((name) => chunks.get(name));
  if (!format || !data) return {};
  const sampleRate = littleEndian(bytes, format + 4);
  const hasLoop = sampler && littleEndian(bytes, sampler + 28) > 0;
  return {
    seconds: Math.min(littleEndian(bytes, data - 4), size - data) / littleEndian(bytes, format + 8),
    channels: littleEndian(bytes, format + 2, 2),
    // The end is the last sample that plays.
    loop: hasLoop
      ? {
          start: littleEndian(bytes, sampler + 44) / sampleRate,
          end: (littleEndian(bytes, sampler + 48) + 1) / sampleRate,
        }
      : undefined,
  };
}
