// How loud a note will be, worked out from its sample and its envelope, with no need to play it.
import type { Seconds } from '../../../core/math.js';
import type { Sample, Zone } from '../../sampler/types.js';

const BLOCK: Seconds = 0.025;
/** Later than this, a sample is taken to stay as it is if it loops, and to be silent if not. */
const LONGEST: Seconds = 5;

const profiles = /* @__PURE__ */ new WeakMap<Sample, Float32Array>();

/** A sample's power in each block, weighted roughly as loudness meters do: less below 60 Hz, and 4 dB more above 1.5 kHz. */
export function profileOf(sample: Sample): Float32Array {
  const known = profiles.get(sample);
  if (known) return known;
  const { frames, length, sampleRate, scale } = sample;
  const size = Math.round(BLOCK * sampleRate);
  const profile = new Float32Array(Math.ceil(Math.min(length / size, LONGEST / BLOCK)));
  const [toRumble, toBody] = [55, 2000].map((hz) => 1 - Math.exp((-2 * Math.PI * hz) / sampleRate));
  let [rumble, body] = [0, 0];
  for (let i = 0, end = Math.min(length, profile.length * size); i < end; i++) {
    // One channel speaks for both.
    const value = (frames[i]! << 16) >> 16;
    rumble += toRumble! * (value - rumble);
    body += toBody! * (value - body);
    profile[(i / size) | 0]! += ((value - rumble + 0.7 * (value - body)) * scale) ** 2 / size;
  }
  profiles.set(sample, profile);
  return profile;
}

/** The gain after falling 60 dB in each `seconds`. */
function fall(time: Seconds, seconds: Seconds): number {
  return time > 0 ? 1000 ** (-time / seconds) : 1;
}

/** The power of one zone at full gain, summed over the time that a note of this length sounds. */
export function energyOf(zone: Zone, pitch: number, seconds: Seconds): number {
  const { sample, hold = 0, decay = Infinity, sustain = 0, keyTracking = 1 } = zone;
  const { release = sample.loopStart === undefined ? Infinity : 0.1 } = zone;
  const attack = Math.min(zone.attack ?? 0, seconds / 3);
  const profile = profileOf(sample);
  const rate = 2 ** (((pitch - zone.root) * keyTracking) / 12);
  // The last block is not whole.
  const last = Math.max(1, profile.length - 1);
  const loopStart = Math.min(last - 1, Math.floor((sample.loopStart ?? 0) / sample.sampleRate / BLOCK));
  let energy = 0;
  for (let time = BLOCK / 2; time < Math.min(seconds + release, 4 * LONGEST); time += BLOCK) {
    let block = Math.floor((time * rate) / BLOCK);
    if (block >= last && sample.loopStart === undefined) break;
    if (block >= last) block = loopStart + ((block - loopStart) % (last - loopStart));
    const gain =
      Math.min(1, time / attack) *
      Math.max(sustain, fall(time - attack - hold, decay)) *
      fall(time - seconds, release);
    energy += BLOCK * profile[block]! * gain ** 2;
  }
  return energy * (zone.gain ?? 1) ** 2;
}
