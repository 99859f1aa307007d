// What one level measures when it is held for minutes. The slow tests and the `music` benchmark both use it.
import { renderAudio } from '../../../src/audio/index.js';
import { highPass, mono } from '../support/analysis-signal.js';
import * as measure from '../support/analysis.js';

const WINDOW = 3;

export interface Held {
  /** In LUFS: of the whole, and of the quietest and the median three seconds. */
  loudness: number;
  quietest: number;
  middle: number;
  /** In LU. */
  range: number;
  /** The spectral centroid above 200 Hz: its median in Hz, and its range (10th to 95th percentile) in semitones. */
  brightness: number;
  brightnessRange: number;
  /** Its correlation with the loudness. */
  brightnessFollows: number;
}

function correlation(a: number[], b: number[]): number {
  const centred = (numbers: number[]) => {
    const mean = numbers.reduce((sum, number) => sum + number) / numbers.length;
    return numbers.map((number) => number - mean);
  };
  const dot = (x: number[], y: number[]) => x.reduce((sum, number, i) => sum + number * y[i]!, 0);
  const [x, y] = [centred(a), centred(b)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

export function measureHeld(sound: measure.Sound): Held {
  const levels = measure.shortTermLoudness(sound);
  const starts = levels.map((_, i) => i).filter((i) => i % (10 * WINDOW) === 0);
  // The middle second of each is enough, at a third of the cost.
  const tones = starts.map((i) => {
    const second = mono(measure.slice(sound, i / 10 + 1, i / 10 + 2));
    const aboveBass = measure.soundOf([highPass(second, 200, sound.sampleRate)], sound.sampleRate);
    return 12 * Math.log2(measure.brightness(aboveBass));
  });
  return {
    loudness: measure.loudness(sound),
    quietest: Math.min(...levels),
    middle: measure.percentile(levels, 0.5),
    range: measure.loudnessRange(sound),
    brightness: 2 ** (measure.percentile(tones, 0.5) / 12),
    brightnessRange: measure.percentile(tones, 0.95) - measure.percentile(tones, 0.1),
    brightnessFollows: correlation(
      tones,
      starts.map((i) => levels[i]!),
    ),
  };
}

/** Three minutes under the default profile, with the ambience and the heartbeat. */
export function renderHeld(style: string, level: number, seed = 1): Promise<AudioBuffer> {
  return renderAudio(
    { duration: 180, levels: [[0, level]] },
    { seed, profile: { audio: { style } }, sampleRate: 24000 },
  );
}
