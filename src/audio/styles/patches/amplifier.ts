import type { Model } from './model.js';

/** Clipping makes harmonics without end. At this multiple of the sample rate, those that fold back are inaudible. */
const OVERSAMPLING = 2;
/** A valve clips one side first, which adds the even harmonics. */
const BIAS = 0.25;

/** A two-pole filter, in place. */
function filter(data: Float32Array, type: 'lowpass' | 'highpass', cycles: number, q: number): void {
  const g = Math.tan(Math.PI * cycles);
  const damping = g + 1 / q;
  for (let i = 0, band = 0, low = 0; i < data.length; i++) {
    const high = (data[i]! - damping * band - low) / (1 + g * damping);
    const middle = band + g * high;
    data[i] = type === 'highpass' ? high : low + g * middle;
    low += 2 * g * middle;
    band += 2 * g * high;
  }
}

/** Plays a model through an overdriven amplifier and its speaker. `drive` is the gain before the clipping. */
export function amplified(model: Model, drive: number): Model {
  return function* (note) {
    const sampleRate = note.sampleRate * OVERSAMPLING;
    const rest = Math.tanh(BIAS);
    const amplify = (data: Float32Array): Float32Array => {
      for (let i = 0; i < data.length; i++) data[i] = Math.tanh(drive * data[i]! + BIAS) - rest;
      filter(data, 'highpass', 90 / sampleRate, 0.9);
      filter(data, 'lowpass', 3300 / sampleRate, 1.9);
      filter(data, 'lowpass', 5000 / sampleRate, 0.7);
      return new Float32Array(note.length).map((_, i) => data[i * OVERSAMPLING]!);
    };
    const [left, right] = yield* model({ ...note, length: note.length * OVERSAMPLING, sampleRate });
    const loud = amplify(left);
    yield;
    return [loud, amplify(right)];
  };
}
