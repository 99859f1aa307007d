import { KEYS } from '../../../core/profile/sound.js';
import type { Beats, Harmony } from '../../transport/types.js';
import { pitchClass } from '../../theory/pitch.js';
import { type Sequence, sum } from '../sequence.js';
import { runsOf } from '../sorted.js';
import { bestPath } from './best-path.js';
import { findKeys, type Key } from './keys.js';
import { type Pulse, shares, weighPulses, weightsOf } from './pulses.js';

/** A harmony, and when it sounds. */
export interface ChordSpan {
  readonly beat: Beats;
  readonly end: Beats;
  readonly harmony: Harmony;
}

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
    .map((run) => {
      const { pulse, triad, key } = run[0]!;
      const last = run.at(-1)!.pulse;
      const chord = isBare
        ? [...triad.tones]
        : withSeventh(
            triad.tones,
            run.map((it) => it.pulse),
          );
      const scale = Object.freeze(scaleUnder(chord, key));
      const harmony = Object.freeze({ key: KEYS[key.tonic]!, scale, chord: Object.freeze(chord) });
      return { beat: pulse.beat, end: last.beat + last.length, harmony };
    });
}
