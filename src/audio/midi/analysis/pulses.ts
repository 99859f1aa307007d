import type { Beats } from '../../transport/types.js';
import { pitchClass } from '../../theory/pitch.js';
import { type Note, type Sequence } from '../sequence.js';
import { countLeading } from '../sorted.js';

/** What sounds during one counted beat. */
export interface Pulse {
  readonly beat: Beats;
  readonly length: Beats;
  readonly bar: number;
  /** 0 on a downbeat, 1 in the middle of the bar, 2 elsewhere. */
  readonly weakness: number;
  /** How much of each pitch class. */
  readonly weights: number[];
  /** The lowest pitch that counts, or Infinity. */
  lowest: number;
  /** How many notes sound at once, on average. */
  voices: number;
}

/** General MIDI's drums and sound effects from here on have no pitch worth counting. */
export const FIRST_UNPITCHED_PROGRAM = 115;
/** A note says little about the chord after this long. It also bounds the work that one note can cause. */
const LONGEST: Beats = 16;
/** A note that is struck on the beat says more about the chord than its length does. */
const ACCENT = 0.5;

function addNote(pulses: Pulse[], { beat, length, pitch }: Note): void {
  const end = beat + Math.min(Math.max(length, 0.25), LONGEST);
  const first = Math.max(0, countLeading(pulses, (pulse) => pulse.beat <= beat) - 1);
  for (let i = first; pulses[i] && pulses[i]!.beat < end; i++) {
    const pulse = pulses[i]!;
    const share = (Math.min(end, pulse.beat + pulse.length) - Math.max(beat, pulse.beat)) / pulse.length;
    if (share < 0.1) continue;
    const isAccent = Math.abs(beat - pulse.beat) < 0.1;
    pulse.weights[pitchClass(pitch)]! += share + (isAccent ? ACCENT : 0);
    pulse.voices += share;
    if (isAccent || share > 0.5) pulse.lowest = Math.min(pulse.lowest, pitch);
  }
}

export function weighPulses({ bars, tracks }: Sequence): Pulse[] {
  const pulses = bars.flatMap(({ start, pulses: lengths }, bar) => {
    let beat = start;
    return lengths.map((length, i): Pulse => {
      const weakness = i === 0 ? 0 : i === Math.ceil(lengths.length / 2) && lengths.length !== 3 ? 1 : 2;
      const weights = Array.from({ length: 12 }, () => 0);
      return { beat: (beat += length) - length, length, bar, weakness, weights, lowest: Infinity, voices: 0 };
    });
  });
  for (const { notes, isDrums } of tracks) {
    if (isDrums) continue;
    for (const note of notes) if (note.program < FIRST_UNPITCHED_PROGRAM) addNote(pulses, note);
  }
  return pulses;
}

/** Weights that add up to 1, or to 0 in silence. */
export function shares(weights: readonly number[]): number[] {
  const total = weights.reduce((a, b) => a + b) || 1;
  return weights.map((weight) => weight / total);
}

/** The weights of several pulses together. */
export function weightsOf(pulses: readonly Pulse[]): number[] {
  const total = Array.from({ length: 12 }, () => 0);
  for (const { weights } of pulses) weights.forEach((weight, pitch) => (total[pitch]! += weight));
  return total;
}
