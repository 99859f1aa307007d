import { KEYS } from '../../../core/profile/sound.js';
import { pitchClass } from '../../theory/pitch.js';
import type { ChordSpan } from '../piece.js';
import { type Sequence, sum } from '../sequence.js';
import { runsOf } from '../sorted.js';
import { bestPath } from './best-path.js';
import { findKeys, type Key } from './keys.js';
import { type Pulse, shares, weighPulses, weightsOf } from './pulses.js';

const TRIADS = [
  { steps: [0, 4, 7], bias: 0 },
  { steps: [0, 3, 7], bias: 0 },
  { steps: [0, 3, 6], bias: -0.2 },
];

/** By semitones from the key note to a chord's root. Where the notes leave it open, I, V and IV come first. */
const FAMILIAR = [0.1, 0, 0.02, 0.02, 0, 0.06, 0, 0.08, 0.04, 0.03, 0.04, 0];

/** By the weakness of the beat. A bare melody needs a better reason to change chord, or each note would get its own. */
const CHANGE_COST = { full: [0.1, 0.3, 0.7], bare: [0.05, 0.8, 1.6] };

interface Triad {
  readonly tones: readonly number[];
  readonly bias: number;
}

function allTriads(): Triad[] {
  return TRIADS.flatMap(({ steps, bias }) =>
    Array.from({ length: 12 }, (_, root) => ({ tones: steps.map((step) => (root + step) % 12), bias })),
  );
}

/** How likely a triad is in a key, before any note is heard. */
function likelihood({ tones, bias }: Triad, { tonic, steps }: Key): number {
  const [root, third, fifth] = tones.map((tone) => pitchClass(tone - tonic)) as [number, number, number];
  const foreign = [root, third, fifth].filter((step) => !steps.includes(step)).length;
  // A minor key borrows its major dominant freely.
  const isDominant = root === 7 && third === 11;
  return bias + FAMILIAR[root]! - (isDominant ? 0.03 : 0.2) * foreign;
}

function fit({ tones }: Triad, weights: readonly number[], bass: number): number {
  let inside = 0;
  let present = 0;
  for (const tone of tones) {
    inside += weights[tone]!;
    present += Math.min(weights[tone]!, 0.15);
  }
  return 1.5 * inside + present + (bass === tones[0] ? 0.3 : 0);
}

/** The key's scale, with a degree moved wherever the chord has it sharp or flat. */
function scaleUnder(chord: readonly number[], { tonic, steps }: Key): number[] {
  const scale = steps.map((step) => (tonic + step) % 12);
  for (const tone of chord) {
    if (scale.includes(tone)) continue;
    const movable = (pitch: number, degree: number): boolean =>
      degree > 0 && !chord.includes(pitch) && [1, 11].includes(pitchClass(pitch - tone));
    const degree = scale.findIndex(movable);
    if (degree < 0) scale.push(tone);
    else scale[degree] = tone;
  }
  return scale.sort((a, b) => pitchClass(a - tonic) - pitchClass(b - tonic));
}

function withSeventh(tones: readonly number[], pulses: readonly Pulse[]): number[] {
  const weights = shares(weightsOf(pulses));
  const seventh = [10, 11].map((step) => (tones[0]! + step) % 12).find((tone) => weights[tone]! > 0.14);
  return seventh === undefined ? [...tones] : [...tones, seventh];
}

/** The chord that stands for a triad whose third is not played: suspended, or with `mayBeOpen` a power chord. */
function withoutThird(
  tones: readonly number[],
  pulses: readonly Pulse[],
  mayBeOpen: boolean,
): number[] | undefined {
  const [root] = tones as [number];
  const weights = shares(weightsOf(pulses));
  const at = (step: number): number => weights[(root + step) % 12]!;
  if (at(3) + at(4) > 0.04 || Math.min(at(0), at(7)) < 0.1) return undefined;
  const suspended = at(5) >= at(2) ? 5 : 2;
  const steps =
    at(suspended) >= 0.17 ? [0, suspended, 7] : mayBeOpen && at(0) + at(7) > 0.7 ? [0, 7] : undefined;
  return steps?.map((step) => (root + step) % 12);
}

/** What is played in a stretch of one triad. A suspension may resolve, so each half of a bar is looked at too. */
function chordsIn(tones: readonly number[], pulses: readonly Pulse[]): { pulse: Pulse; chord: number[] }[] {
  const whole = withoutThird(tones, pulses, true) ?? withSeventh(tones, pulses);
  const halves: Pulse[][] = [];
  for (const pulse of pulses) if (pulse.weakness < 2 || !halves.at(-1)?.push(pulse)) halves.push([pulse]);
  return halves.flatMap((half) => {
    // One voice that passes through the fourth is no suspension.
    const isFull = sum(half, ({ voices }) => voices) >= 2.5 * half.length;
    const chord = (isFull && withoutThird(tones, half, false)) || whole;
    return half.map((pulse) => ({ pulse, chord }));
  });
}

/** The key and chord at each point of a sequence. Under a bare melody, these are the chords that suit it. */
export function findHarmony(sequence: Sequence): ChordSpan[] {
  const pulses = weighPulses(sequence);
  const keys = findKeys(pulses, sequence.signature);
  const sounding = pulses.filter((pulse) => pulse.voices > 0);
  const isBare = sum(sounding, (pulse) => pulse.voices) < 1.3 * sounding.length;
  const triads = allTriads();
  const likelihoods = new Map(
    [...new Set(keys)].map((key) => [key, triads.map((it) => likelihood(it, key))]),
  );

  const scores = pulses.map((pulse) => {
    const weights = shares(pulse.weights);
    const bass = isBare ? NaN : pitchClass(pulse.lowest);
    // What a melody plays on the downbeat is most likely to be of the chord. A rest is no reason to change.
    const trust = pulse.voices === 0 ? 0 : isBare ? [1.5, 1, 0.7][pulse.weakness]! : 1;
    const likely = likelihoods.get(keys[pulse.bar]!)!;
    return triads.map((triad, i) => trust * (fit(triad, weights, bass) + likely[i]!) + 0.01 * likely[i]!);
  });
  const path = bestPath(scores, (i) => CHANGE_COST[isBare ? 'bare' : 'full'][pulses[i]!.weakness]!);

  const chosen = pulses.map((pulse, i) => ({ pulse, triad: triads[path[i]!]!, key: keys[pulse.bar]! }));
  return runsOf(chosen, ({ key }) => key)
    .flatMap((inKey) => runsOf(inKey, ({ triad }) => triad))
    .flatMap((run) => {
      const { triad, key } = run[0]!;
      const own = run.map(({ pulse }) => pulse);
      const played = isBare
        ? own.map((pulse) => ({ pulse, chord: [...triad.tones] }))
        : chordsIn(triad.tones, own);
      return runsOf(played, ({ chord }) => chord.join()).map((held) => {
        const [{ pulse, chord }, last] = [held[0]!, held.at(-1)!.pulse];
        const harmony = { key: KEYS[key.tonic]!, scale: scaleUnder(chord, key), chord };
        return { beat: pulse.beat, end: last.beat + last.length, harmony };
      });
    });
}
