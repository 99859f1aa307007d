import type { Steps } from '../../worker/slices.js';
import { bySlices } from '../recording.js';

/** A song is analysed at this sample rate, whatever its own. */
export const ANALYSIS_RATE = 22050;

/** Each sample of the result is the mean over its own stretch of time, which filters well enough for analysis. */
function addResampled(
  data: ArrayLike<number>,
  into: Float32Array,
  from: number,
  to: number,
  ratio: number,
): void {
  for (let i = from; i < to; i++) {
    const start = i * ratio;
    const end = start + ratio;
    let sum = 0;
    for (let at = start | 0; at < end; at++)
      sum += data[at]! * ((at + 1 < end ? at + 1 : end) - (at > start ? at : start));
    into[i]! += sum;
  }
}

/** At any level: the analysis does not depend on it. */
export function* toMono(channels: readonly ArrayLike<number>[], sampleRate: number): Steps<Float32Array> {
  const ratio = sampleRate / ANALYSIS_RATE;
  const mono = new Float32Array(Math.max(0, Math.floor((channels[0]!.length - 1e-6) / ratio)));
  for (const data of channels)
    yield* bySlices(mono.length, (from, to) => addResampled(data, mono, from, to, ratio));
  return mono;
}
