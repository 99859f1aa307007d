import { pitchClass } from '../../theory/pitch.js';
import { sum } from '../sequence.js';
import { runsOf } from '../sorted.js';
import { bestPath } from './best-path.js';
import { type Pulse, shares, weightsOf } from './pulses.js';

export interface Key {
  readonly tonic: number;
  /** Seven semitone offsets from the tonic. */
  readonly steps: readonly number[];
}

/** How well each semitone fits a key, as listeners rated it (Krumhansl and Kessler, 1982). */
const FIT = {
  major: [6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88],
  minor: [6.33, 2.68, 3.52, 5.38, 2.6, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17],
};

/** Each degree's usual semitone, and the one that a mode puts in its place. */
const DEGREES = {
  major: [[0], [2], [4], [5, 6], [7], [9], [11, 10]],
  minor: [[0], [2, 1], [3], [5], [7], [8, 9], [10, 11]],
};

type Mode = keyof typeof FIT;

/** In bars that fit perfectly: a passing chord from another key is not a change of key. */
const CHANGE_COST = 5;

function modeOf(option: number): Mode {
  return option < 12 ? 'major' : 'minor';
}

/** The key of each bar. `signature` is the major key that the file names. */
export function findKeys(pulses: readonly Pulse[], signature: number | undefined): Key[] {
  const bars = runsOf(pulses, (pulse) => pulse.bar);
  const sounding = pulses.filter((pulse) => pulse.lowest < Infinity);
  const ends = [sounding[0], sounding.at(-1)];
  const meanFit = { major: sum(FIT.major, (fit) => fit) / 12, minor: sum(FIT.minor, (fit) => fit) / 12 };
  const scores = bars.map((bar) => {
    const weights = shares(weightsOf(bar));
    return Array.from({ length: 24 }, (_, option) => {
      const [tonic, mode] = [option % 12, modeOf(option)];
      const isOnTonic = (pulse: Pulse | undefined): boolean => pitchClass(pulse?.lowest ?? NaN) === tonic;
      let score = 0;
      for (let step = 0; step < 12; step++)
        score += weights[(tonic + step) % 12]! * (FIT[mode][step]! - meanFit[mode]);
      if (isOnTonic(bar[0])) score += 0.1;
      if (pitchClass(tonic + (mode === 'minor' ? 3 : 0)) === signature) score += 0.15;
      // A piece tends to begin on its key note, and more so to end on it.
      return score + sum(ends, (end) => (end?.bar === bar[0]!.bar && isOnTonic(end) ? 0.8 : 0));
    });
  });
  const path = bestPath(scores, () => CHANGE_COST);
  return runsOf(bars, (_, i) => path[i]).flatMap((run) => {
    const option = path[run[0]![0]!.bar]!;
    const tonic = option % 12;
    const weights = weightsOf(run.flat());
    const weightOf = (step: number): number => weights[(tonic + step) % 12]!;
    const steps = DEGREES[modeOf(option)].map(([usual, other = usual]) =>
      weightOf(other!) > weightOf(usual!) ? other! : usual!,
    );
    const key = { tonic, steps };
    return run.map(() => key);
  });
}
