import { sampleCurve } from '../../../core/curve.js';
import { clamp } from '../../../core/math.js';
import { type Sequence, sum } from '../sequence.js';
import { latest } from '../sorted.js';
import type { Addition, Part } from './parts.js';

/** The gain of a whole arrangement, by level. It rises 1.4 dB at each, even in a passage where no part enters. */
const DYNAMICS = [
  [1, 0.5],
  [2, 0.59],
  [3, 0.69],
  [4, 0.81],
  [5, 0.95],
] as const;

/** The gain that an arrangement brings the tune's notes to. The additions are set against it. */
const TUNE_GAIN = 0.95;
/** The power that a file's parts may have together, where one note held at full strength has 1. */
const MOST_POWER = { arranged: 2.2, written: 3 };
/** A drum counts as sounding for this many beats, and a note for no more than this. */
const [DRUM_BEATS, MOST_BEATS] = [0.15, 4];

const ADDED_GAIN: Record<Addition, number> = {
  pad: 0.95,
  'broken chords': 0.55,
  bass: 0.7,
  ostinato: 0.55,
  drums: 0.85,
  doubling: 0.7,
};

export function dynamicsAt(level: number): number {
  return sampleCurve(DYNAMICS, level);
}

/** The sum of the squared gains of a part's notes, each weighted by `weigh`. */
function energyOf({ notes, track }: Part, weigh: (held: number) => number): number {
  return sum(
    notes,
    ({ beat, held, velocity }) =>
      weigh(held) * (velocity ** 2 * (latest(track!.volume, beat)?.value ?? 1)) ** 2,
  );
}

function powerOf(parts: readonly Part[], { end }: Sequence): number {
  const energy = (part: Part): number =>
    energyOf(part, (held) => (part.track?.isDrums ? DRUM_BEATS : Math.min(held, MOST_BEATS)));
  return sum(parts, energy) / end;
}

/**
 * Each part's gain. Files differ by 20 dB in how hard they play. As written, only one that would drive the limiter is
 * turned down. Arranged, the tune is brought to one level, and the rest with it as far as there is room.
 */
export function balanceParts(
  sequence: Sequence,
  parts: readonly Part[],
  isArranged: boolean,
): Map<Part, number> {
  const room = (them: readonly Part[], most: number): number => Math.sqrt(most / powerOf(them, sequence));
  if (!isArranged) {
    const gain = Math.min(1, room(parts, MOST_POWER.written));
    return new Map(parts.map((part) => [part, gain]));
  }
  const tunes = parts.filter(({ role, track }) => track && role === 'tune');
  const gainOf = (them: readonly Part[]): number => {
    const strength = Math.sqrt(
      sum(them, (part) => energyOf(part, () => 1)) / sum(them, ({ notes }) => notes.length),
    );
    return clamp(TUNE_GAIN / (strength || TUNE_GAIN), 0.5, 6);
  };
  const rest = Math.min(
    gainOf(tunes),
    room(
      parts.filter((part) => !tunes.includes(part)),
      MOST_POWER.arranged,
    ),
  );
  return new Map(
    parts.map((part) => [
      part,
      part.addition ? ADDED_GAIN[part.addition] : tunes.includes(part) ? gainOf([part]) : rest,
    ]),
  );
}
