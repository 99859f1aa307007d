// Integrated loudness after ITU-R BS.1770, from a third of the song, which is within a few tenths of the whole.
import type { Seconds } from '../../core/math.js';
import type { TimeRange } from '../score/song-types.js';
import type { Steps } from '../worker/slices.js';
import type { Recording } from './recording.js';

const BLOCK: Seconds = 0.4;
/** No simple ratio of a usual bar, so that the blocks do not keep falling on one beat. */
const EVERY: Seconds = 1.13;

/** The mean power of a block, with the ear's weighting as two poles at 38 Hz and a shelf of 4 dB from 1.5 kHz. */
function weightedPower(block: Int16Array, sampleRate: number): number {
  const [bass, treble] = [38, 1900].map((hertz) => 1 - Math.exp((-2 * Math.PI * hertz) / sampleRate)) as [
    number,
    number,
  ];
  let [rumble, lowerRumble, body, sum] = [0, 0, 0, 0];
  for (let i = 0; i < block.length; i++) {
    const once = block[i]! - (rumble += bass * (block[i]! - rumble));
    const twice = once - (lowerRumble += bass * (once - lowerRumble));
    sum += (twice + 0.66 * (twice - (body += treble * (twice - body)))) ** 2;
  }
  return sum / block.length;
}

/** Gives the function that has the loudness of the song or a part of it, in LUFS. A mono song plays on both speakers. */
export function* measureLoudness({
  channels,
  sampleRate,
  scale,
}: Recording): Steps<(part?: TimeRange) => number> {
  const powers: number[] = [];
  for (let start = 0; start < channels[0]!.length; start += Math.round(EVERY * sampleRate)) {
    const sides = channels.map((data) =>
      weightedPower(data.subarray(start, start + BLOCK * sampleRate), sampleRate),
    );
    powers.push((sides[0]! + sides.at(-1)!) * scale ** 2);
    yield;
  }
  return (part) =>
    integrated(part ? powers.slice(Math.floor(part.start / EVERY), Math.ceil(part.end / EVERY)) : powers);
}

function integrated(powers: readonly number[]): number {
  const meanAbove = (gate: number): number => {
    const loud = powers.filter((power) => power > gate);
    return loud.reduce((sum, power) => sum + power / loud.length, 0);
  };
  return -0.691 + 10 * Math.log10(meanAbove(meanAbove(1e-7) / 10));
}
