import { createSample } from '../../../src/audio/sampler/sample.js';
import type { Zone } from '../../../src/audio/sampler/types.js';

export const RATE = 48000;

export const wave = (hz: number, rate: number, length: number) =>
  Float32Array.from({ length }, (_, i) => 0.5 * Math.sin((2 * Math.PI * hz * i) / rate));

/** A looped sine that plays unchanged at pitch 69. */
export const sine = (hz = 440, rate = RATE, more: Partial<Zone> = {}): Zone => ({
  sample: createSample([wave(hz, rate, rate / 5)], rate, [rate / 10, rate / 5]),
  root: 69,
  ...more,
});

/** The sine's amplitude in the left channel, and all else against it in dB. */
export function fit(sound, hz: number) {
  const data: Float32Array = sound.getChannelData(0);
  const at = (i: number) => (2 * Math.PI * hz * i) / sound.sampleRate;
  const weight = (i: number) => 1 - Math.cos((2 * Math.PI * i) / data.length);
  const [a, b] = [Math.sin, Math.cos].map(
    (f) => (2 * data.reduce((sum, x, i) => sum + x * f(at(i)) * weight(i), 0)) / data.length,
  );
  const rest =
    data.reduce((sum, x, i) => sum + (x - a! * Math.sin(at(i)) - b! * Math.cos(at(i))) ** 2, 0) / data.length;
  const amplitude = Math.hypot(a!, b!);
  return { amplitude, error: 10 * Math.log10(rest / (amplitude ** 2 / 2)) };
}

/** How many semitones a sine is above `hz` around a time, from the length of its cycles. */
export function semitonesAt(sound, time: number, hz: number, seconds = 0.004) {
  const data: Float32Array = sound.getChannelData(0);
  const rises: number[] = [];
  for (
    let i = Math.round((time - seconds / 2) * sound.sampleRate);
    i < (time + seconds / 2) * sound.sampleRate;
    i++
  )
    if (data[i]! <= 0 && data[i + 1]! > 0) rises.push(i + data[i]! / (data[i]! - data[i + 1]!));
  return 12 * Math.log2((sound.sampleRate * (rises.length - 1)) / (rises.at(-1)! - rises[0]!) / hz);
}
