import { createSample } from '../sampler/sample.js';
import type { Sample } from '../sampler/types.js';

/** The RMS that the loudest twentieth of a second of every recording is brought to. */
const LEVEL = 0.1;
/** Below this, left and right are made the same. A note may be played half an octave lower than it was recorded. */
const CENTRED_HZ = 200;
/** A note that rings on is cut once it stays under this: 50 dB below `LEVEL`. */
const SILENCE = 3e-4;

/** Blends the end into what comes before `start`, so that jumping back there is seamless and keeps its level. */
function closeLoop(data: Float32Array, start: number): void {
  const length = start >> 1;
  const tail = data.subarray(-length);
  const lead = data.subarray(start - length, start);
  let shared = 0;
  let power = 1e-12;
  for (let i = 0; i < length; i++) {
    shared += 2 * tail[i]! * lead[i]!;
    power += tail[i]! * tail[i]! + lead[i]! * lead[i]!;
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
export function levelling(data: Float32Array, sampleRate: number): number {
  const window = Math.round(sampleRate / 20);
  let loudest = 0;
  for (let start = 0; start < data.length; start += window) {
    let power = 0;
    for (let i = Math.min(start + window, data.length); i-- > start;) power += data[i]! * data[i]!;
    loudest = Math.max(loudest, power);
  }
  return LEVEL / Math.sqrt(loudest / window);
}

function isMono(left: Float32Array, right: Float32Array): boolean {
  let side = 0;
  let middle = 0;
  for (let i = 0; i < left.length; i += 7) {
    side += Math.abs(left[i]! - right[i]!);
    middle += Math.abs(left[i]! + right[i]!);
  }
  // Not exactly equal, since a private tab adds its own noise to each channel.
  return side <= middle * 0.03;
}

/** High-passes the difference between the channels, forwards and then backwards so that its phase is kept. */
function centreBass(left: Float32Array, right: Float32Array, sampleRate: number): void {
  const { length } = left;
  const g = Math.tan((Math.PI * CENTRED_HZ) / sampleRate);
  const k = 1 / (1 + g * (g + Math.SQRT2));
  const side = new Float32Array(length);
  for (let i = 0; i < length; i++) side[i] = (left[i]! - right[i]!) / 2;
  for (let pass = 0; pass < 2; pass++, side.reverse()) {
    for (let i = 0, band = 0, low = 0; i < length; i++) {
      const high = (side[i] = k * (side[i]! - (g + Math.SQRT2) * band - low));
      low += 2 * g * (band + g * high);
      band += 2 * g * high;
    }
  }
  // The backward pass spreads a little sound to before the attack, which must still start from rest.
  const rise = sampleRate / 1000;
  for (let i = 0; i < length; i++) {
    const middle = (left[i]! + right[i]!) / 2;
    const kept = i < rise ? (side[i]! * i) / rise : side[i]!;
    left[i] = middle + kept;
    right[i] = middle - kept;
  }
}

function soundingLength(data: Float32Array): number {
  let length = data.length;
  while (length > 1 && Math.abs(data[length - 1]!) < SILENCE) length--;
  return length;
}

/** Makes a sample of a rendered patch: levelled, with its bass in the centre, and looped or faded out. */
export function finish(stereo: Float32Array[], sampleRate: number, loopStart: number | undefined): Sample {
  const [left, right] = stereo as [Float32Array, Float32Array];
  const channels = isMono(left, right) ? [left] : [left, right];
  if (channels.length === 2) centreBass(left, right, sampleRate);
  for (const data of channels) {
    if (loopStart === undefined) fadeOut(data);
    else closeLoop(data, loopStart);
  }
  const gains = channels.map((data) => levelling(data, sampleRate));
  const least = Math.min(...gains);
  if (!(least < 1e5)) throw new Error('its patch made no sound at output');
  channels.forEach((data, channel) => {
    // Evens out what the room did to the balance, but leaves a patch that is meant to be one-sided.
    const gain = Math.min(gains[channel]!, 2 * least);
    for (let i = 0; i < data.length; i++) data[i]! *= gain;
  });
  if (loopStart !== undefined) return createSample(channels, sampleRate, [loopStart, left.length]);
  const length = Math.max(...channels.map(soundingLength));
  return createSample(
    channels.map((data) => data.subarray(0, length)),
    sampleRate,
  );
}
