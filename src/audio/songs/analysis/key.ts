import { KEYS } from '../../../core/profile/sound.js';
import { MAJOR, MINOR } from '../../theory/scales.js';
import type { TimeRange } from '../../score/song-types.js';
import { type Features, meanFrame } from './features.js';
import { correlation, tabulate, toUnit } from './series.js';

/** How much a recording in a key has of each degree of its scale. Overtones lift the fifth. */
const MODES = [
  { name: 'major', scale: MAJOR, weights: [5, 2.6, 3.4, 2.4, 4.4, 2.4, 2] },
  { name: 'minor', scale: MINOR, weights: [5, 2.2, 3.4, 2.4, 4.2, 1.9, 2.4] },
];
const LEAST_FIT = 0.65;
/** The best key has to lead the next by this, unless they are relative keys, which share all their notes. */
const LEAST_LEAD = 0.04;

export function findKey({ chroma }: Features, { start, end }: TimeRange): string | null {
  const heard = new Float32Array(12);
  for (let time = start; time < end; time++) {
    // Each second counts alike, however loud.
    toUnit(meanFrame(chroma, time, time + 1)).forEach((value, i) => (heard[i % 12]! += value));
  }
  const keys = MODES.flatMap(({ name, scale, weights }) => {
    const profile = tabulate(12, (step) => weights[scale.indexOf(step)] ?? 0.6);
    return KEYS.map((note, tonic) => ({
      name: `${note} ${name}`,
      signature: (tonic + (scale === MINOR ? 3 : 0)) % 12,
      fit: correlation(profile, heard, tonic),
    }));
  }).sort((a, b) => b.fit - a.fit);
  const best = keys[0]!;
  const rival = keys.find(({ signature }) => signature !== best.signature)!;
  return best.fit > LEAST_FIT && best.fit - rival.fit > LEAST_LEAD ? best.name : null;
}
