// Where a song's own low, sharp and light hits fall in a bar, so that added drums fall with them.
import type { Seconds } from '../../../core/math.js';
import type { SongDrums } from '../../score/song-types.js';
import type { Bar } from './bars.js';
import type { Features } from './features.js';
import { interpolate, mean, peakNear, quantile, type Series, tabulate } from './series.js';

/** An onset is on a step if the song is stronger there than this far to either side. */
const ASIDE: Seconds = 0.026;

/** `bars` are those of one passage, on a steady beat. */
export function findDrums(
  { accents, pulse, perSecond }: Features,
  bars: readonly Bar[],
  beatsPerBar: number,
): SongDrums {
  const timesOf = (share: number): Seconds[] => bars.map(({ start, end }) => start + share * (end - start));
  const onset = (share: number, shift: Seconds = 0): number =>
    mean(timesOf(share).map((time) => interpolate(pulse, (time + shift) * perSecond)));
  const withinBeats = (places: readonly number[]): number =>
    Math.max(
      ...places.map((place) => mean(tabulate(beatsPerBar, (beat) => onset((beat + place) / beatsPerBar)))),
    );
  const perBeat = withinBeats([1 / 3, 2 / 3]) > withinBeats([1 / 4, 1 / 2, 3 / 4]) ? 3 : 4;
  const steps = Math.round(perBeat * beatsPerBar);
  /** What most bars have on each step, as a share of the strongest step. A step whose onset is swung or late has nothing. */
  const usual = (series: Series): number[] => {
    const strengths = tabulate(steps, (step) => {
      const share = step / steps;
      const isOnStep = onset(share) > Math.max(1, onset(share, -ASIDE), onset(share, ASIDE));
      return isOnStep
        ? quantile(
            timesOf(share).map((time) => peakNear(series, time * perSecond, 1.5)),
            0.3,
          )
        : 0;
    });
    const strongest = Math.max(
      ...strengths,
      2 * mean(series, bars[0]!.start * perSecond, bars.at(-1)!.end * perSecond),
    );
    return strengths.map((strength) => strength / (strongest || 1));
  };
  const [low, sharp, any] = [usual(accents[0]!), usual(accents[3]!), usual(pulse)];
  const isBackbeat = (step: number): boolean =>
    step > 0 &&
    step % (perBeat === 4 ? 2 : 3) === 0 &&
    sharp[step]! > 0.75 &&
    sharp[step]! > 1.15 * sharp[0]!;
  const pattern = (hits: (step: number) => boolean): string =>
    tabulate(steps, (step) => (hits(step) ? 'x' : '.')).join('');
  return {
    kick: pattern((step) => low[step]! > (isBackbeat(step) ? 0.85 : 0.6)),
    snare: pattern(isBackbeat),
    cymbal: pattern((step) => any[step]! > 0.15),
  };
}
