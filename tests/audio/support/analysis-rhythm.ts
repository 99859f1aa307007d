import { meanSquare, mono, type Sound, spectra } from './analysis-signal.js';

const FRAMES_PER_SECOND = 200;
const strengths = new WeakMap<Sound, Float32Array>();

const hopOf = (sound: Sound) => Math.round(sound.sampleRate / FRAMES_PER_SECOND);
const windowOf = (sound: Sound) => 2 ** Math.round(Math.log2(sound.sampleRate * 0.021));

/** How much the spectrum rises in each frame, over third-octave bands. It ignores the overall level. */
function onsetStrength(sound: Sound): Float32Array {
  const known = strengths.get(sound);
  if (known) return known;
  const data = mono(sound);
  const floor = 0.03 * Math.sqrt(meanSquare(data)) + 1e-9;
  const bands = spectra(data, windowOf(sound), hopOf(sound)).map((frame) => {
    const levels: number[] = [];
    for (let low = 1, high = 3; high <= frame.length; low = high, high = Math.ceil(high * 1.26)) {
      levels.push(Math.log(floor + Math.sqrt(meanSquare(frame.subarray(low, high)) * (high - low))));
    }
    return levels;
  });
  // Against the loudest of several earlier frames, so that beating between held notes is no onset.
  const strength = Float32Array.from(bands, (levels, i) =>
    i < 6
      ? 0
      : levels.reduce((sum, level, band) => {
          const before = Math.max(
            bands[i - 3]![band]!,
            bands[i - 4]![band]!,
            bands[i - 5]![band]!,
            bands[i - 6]![band]!,
          );
          return sum + Math.max(0, level - before);
        }, 0),
  );
  strengths.set(sound, strength);
  return strength;
}

/** The times at which notes start, to about 10 ms. One in the first 40 ms is missed. */
export function onsets(sound: Sound): number[] {
  const strength = onsetStrength(sound);
  const times: number[] = [];
  strength.forEach((value, i) => {
    if (value < 2) return;
    const around = strength.subarray(Math.max(0, i - 10), i + 11);
    if (value < Math.max(...around)) return;
    times.push((i * hopOf(sound) + windowOf(sound) * 0.55) / sound.sampleRate);
  });
  return times;
}

/**
 * The tempo from `min` to `max` BPM at which the onsets best match themselves one to eight beats later.
 * Half and double the tempo match too, so keep the range under an octave wide.
 */
export function tempo(sound: Sound, min = 50, max = 180): number {
  const raw = onsetStrength(sound);
  const mean = raw.reduce((sum, value) => sum + value, 0) / raw.length;
  const strength = raw.map((value) => value - mean);
  const match = new Float64Array(Math.floor(strength.length * 0.7));
  for (let lag = 0; lag < match.length; lag++) {
    let sum = 0;
    for (let i = lag; i < strength.length; i++) sum += strength[i]! * strength[i - lag]!;
    match[lag] = sum / (strength.length - lag);
  }
  let best = { bpm: NaN, score: 0 };
  for (let bpm = min; bpm <= max; bpm += 0.02) {
    const beat = (60 * sound.sampleRate) / hopOf(sound) / bpm;
    const lags = [1, 2, 4, 8].map((beats) => beats * beat).filter((lag) => lag < match.length - 1);
    const score =
      lags.reduce(
        (sum, lag) => sum + match[lag | 0]! * (1 - (lag % 1)) + match[(lag | 0) + 1]! * (lag % 1),
        0,
      ) / lags.length;
    if (score > best.score) best = { bpm, score };
  }
  return best.bpm;
}
