import type { Seconds } from '../../core/math.js';
const SAMPLE_RATE = 48000;
const createBuffer = (length: number): AudioBuffer =>
  new AudioBuffer({ numberOfChannels: 2, length, sampleRate: SAMPLE_RATE });
import type { Sample } from './record.js';

/** A note, with its numbers rounded so that the same ones keep coming back. */
export type Shape = [rate: number, level: number, attack: Seconds, held: Seconds, release: Seconds];

/** For each sample: enough for all that one level asks of it. */
const KEPT = 40;

/**
 * A note with its pitch, level and envelope worked in. It then plays on one node with no resampling, at a fraction
 * of the cost, and at speed the same few notes come round again and again.
 */
export function bake({ buffer, baked }: Sample, shape: Shape): AudioBuffer {
  const key = shape.join();
  if (baked.has(key)) return baked.get(key)!;
  const [rate, level] = shape;
  const [, , attack, held, release] = shape.map((seconds) => seconds * SAMPLE_RATE) as Shape;
  const note = createBuffer(Math.min((buffer.length - 2) / rate, held + release));
  for (const channel of [0, 1]) {
    const from = buffer.getChannelData(channel);
    const to = note.getChannelData(channel);
    for (let i = 0; i < to.length; i++) {
      const at = Math.floor(i * rate);
      const early = i < attack ? 1 - i / attack : 0;
      const late = i > held ? 1 - (i - held) / release : 1;
      const envelope = level * (1 - early * early * early) * late * late * late * late;
      to[i] = (from[at]! + (from[at + 1]! - from[at]!) * (i * rate - at)) * envelope;
    }
  }
  if (baked.set(key, note).size > KEPT) baked.delete(baked.keys().next().value!);
  return note;
}
