import { clamp } from '../../../core/math.js';
import type { Addition } from '../piece.js';
import { type Sequence, sum } from '../sequence.js';
import { latest } from '../sorted.js';
import type { PartPlan } from './parts.js';

/** The gain that an arrangement brings the tune's notes to. The additions are set against it. */
const TUNE_GAIN = 0.95;
/** The power that a file's parts may have together, where one note held at full strength has 1. */
const MOST_POWER = { arranged: 3, written: 3 };
/** A drum counts as sounding for this many beats, and a note for no more than this. */
const [DRUM_BEATS, MOST_BEATS] = [0.15, 4];

const ADDED_GAIN: Record<Addition, number> = {
  pad: 0.8,
  'broken chords': 0.55,
  bass: 0.7,
  ostinato: 0.55,
  drums: 0.85,
  accents: 0.7,
  doubling: 0.6,
};

export interface Balance {
  readonly balance: number;
  /** For where it stands in for the tune. */
  readonly leadBalance: number;
}

/** The sum of the squared gains of a part's notes, each weighted by `weigh`. */
function energyOf({ notes, track }: PartPlan, weigh: (held: number) => number): number {
  return sum(
    notes,
    ({ beat, held, velocity }) =>
      weigh(held) * (velocity ** 2 * (latest(track!.volume, beat + Math.min(held, 1) / 2)?.value ?? 1)) ** 2,
  );
}

/** The gain that leaves some parts with no more than a power. */
function roomFor(plans: readonly PartPlan[], { end }: Sequence, most: number): number {
  const energy = (plan: PartPlan): number =>
    energyOf(plan, (held) => (plan.track?.isDrums ? DRUM_BEATS : Math.min(held, MOST_BEATS)));
  return Math.sqrt((most * end) / sum(plans, energy));
}

/** The gain that brings the notes of some parts to the tune's. */
function toTune(plans: readonly PartPlan[]): number {
  const strength = Math.sqrt(
    sum(plans, (plan) => energyOf(plan, () => 1)) / sum(plans, ({ notes }) => notes.length),
  );
  return clamp(TUNE_GAIN / (strength || TUNE_GAIN), 0.5, 12);
}

/**
 * Each part's gain. Files differ by 20 dB in how hard they play. As written, only one that would drive the limiter is
 * turned down. Arranged, the tune is brought to one level, and the rest with it as far as they leave it audible.
 */
export function balanceParts(
  sequence: Sequence,
  plans: readonly PartPlan[],
  isArranged: boolean,
): Map<PartPlan, Balance> {
  const tunes = plans.filter(({ role, track }) => isArranged && track && role === 'tune');
  const others = plans.filter((plan) => !tunes.includes(plan));
  const rest = isArranged
    ? Math.min(toTune(tunes.length > 0 ? tunes : others), roomFor(others, sequence, MOST_POWER.arranged))
    : Math.min(1, roomFor(plans, sequence, MOST_POWER.written));
  return new Map(
    plans.map((plan) => {
      const balance = plan.addition
        ? ADDED_GAIN[plan.addition]
        : tunes.includes(plan)
          ? toTune([plan])
          : rest;
      const share = plan.role === 'chords' || plan.track?.isDrums ? 0.6 : 0.85;
      return [plan, { balance, leadBalance: Math.max(balance, share * toTune([plan])) }];
    }),
  );
}
