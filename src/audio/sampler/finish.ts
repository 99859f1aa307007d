import { SAMPLE_RATE } from '../styles/patches/noise.js';

const WINDOW = SAMPLE_RATE / 20;

/** The RMS that the loudest twentieth of a second of every recording is brought to. */
const LEVEL = 0.1;

/** Blends the end into what comes before `start`, so that jumping back there is seamless and keeps its level. */
export function closeLoop(data: Float32Array, start: number): void {
  const length = start >> 1;
  const tail = data.subarray(-length);
  const lead = data.subarray(start - length, start);
  let shared = 0;
  let power = 1e-12;
  for (let i = 0; i < length; i++) {
    shared += 2 * tail[i]! * lead[i]!;
    power += tail[i]! ** 2 + lead[i]! ** 2;
  }
  // Tones add by amplitude and noises by power: their correlation says which this is.
  const likeness = Math.max(0, shared / power);
  for (let i = 0; i < length; i++) {
    const share = i / length;
    const level = Math.sqrt(1 - 2 * share * (1 - share) * (1 - likeness));
    tail[i] = (tail[i]! * (1 - share) + lead[i]! * share) / level;
  }
}

export function fadeOut(data: Float32Array): void {
  const length = data.length >> 2;
  for (let i = 0; i < length; i++) data[data.length - 1 - i]! *= i / length;
}

/** The gain that brings a channel to the common level. Infinite for silence. */
export function levelling(data: Float32Array): number {
  let loudest = 0;
  for (let start = 0; start < data.length; start += WINDOW) {
    let power = 0;
    for (let i = Math.min(start + WINDOW, data.length); i-- > start;) power += data[i]! * data[i]!;
    loudest = Math.max(loudest, power);
  }
  return LEVEL / Math.sqrt(loudest / WINDOW);
}
