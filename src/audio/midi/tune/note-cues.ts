// What tells a note of the tune from the other notes of its track. The cues are all about -1..1, and their order is that
// of the fitted weights: after changing one, fit again with scripts/tune/fit.mjs.
import { clamp } from '../../../core/math.js';
import { TOGETHER } from '../analysis/lines.js';
import { type Note, sum } from '../sequence.js';

/** A note is compared with this many on either side, which also keeps the work linear. */
const NEIGHBOURS = 20;

function forNeighbours(
  notes: readonly Note[],
  index: number,
  visit: (other: Note, at: number) => void,
): void {
  const last = Math.min(notes.length - 1, index + NEIGHBOURS);
  for (let at = Math.max(0, index - NEIGHBOURS); at <= last; at++) if (at !== index) visit(notes[at]!, at);
}

function signed(value: number): number {
  return clamp(value, -1.5, 1.5);
}

function lengthOf({ length }: Note): number {
  return signed(Math.log2(length + 0.05) / 2);
}

/** 0 for a note that is on a sixteenth or a triplet, and 1 for one that was played by hand. */
function looseness({ beat }: Note): number {
  return clamp(40 * Math.abs(beat - Math.round(beat * 12) / 12));
}

/** Where some notes lie. */
export interface Averages {
  readonly pitch: number;
  readonly velocity: number;
  /** The standard deviation of the velocity. */
  readonly spread: number;
  /** Of `lengthOf` and `looseness`. */
  readonly length: number;
  readonly looseness: number;
  /** By pitch: how much it is used, where the most used has 1. */
  readonly use: Float32Array;
}

/** With `chances`, each note counts by how likely it is to be of the tune. */
export function averagesOf(notes: readonly Note[], chances?: Float32Array): Averages {
  const weights = notes.map((_, i) => (chances?.[i] ?? 1) ** 2);
  const total = sum(weights, (weight) => weight);
  const mean = (amount: (note: Note) => number): number =>
    notes.reduce((all, note, i) => all + weights[i]! * amount(note), 0) / total;
  const velocity = mean((note) => note.velocity);
  const use = new Float32Array(128);
  notes.forEach(({ pitch }, i) => (use[pitch]! += weights[i]!));
  const most = Math.max(...use);
  return {
    length: mean(lengthOf),
    looseness: mean(looseness),
    use: use.map((weight) => weight / most),
    pitch: mean((note) => note.pitch),
    velocity,
    spread: Math.sqrt(mean((note) => (note.velocity - velocity) ** 2)),
  };
}

/** Height, loudness, length and voice leading, against the notes around it. */
export function noteCues(notes: readonly Note[], index: number, track: Averages): number[] {
  const { beat, length, pitch, velocity } = notes[index]!;
  const end = beat + length;
  const near = { count: 1, pitch, velocity, highest: pitch, loudest: velocity };
  const chord = { above: 0, below: 0, alike: 0, loudest: 0, octave: 0, unison: 0 };
  const held = { above: 0, gapAbove: 24, gapBelow: 24, blurred: 0 };
  let [leadsOn, isLedTo, nextStrike] = [0, 0, 1];
  forNeighbours(notes, index, (other) => {
    const [rise, later] = [other.pitch - pitch, other.beat - beat];
    const otherEnd = other.beat + other.length;
    nextStrike = Math.min(nextStrike, Math.abs(other.beat - end));
    near.count++;
    near.pitch += other.pitch;
    near.velocity += other.velocity;
    near.highest = Math.max(near.highest, other.pitch);
    near.loudest = Math.max(near.loudest, other.velocity);
    const isTogether = Math.abs(later) < TOGETHER;
    if (isTogether) {
      chord[rise > 0 ? 'above' : 'below']++;
      chord.loudest = Math.max(chord.loudest, other.velocity);
      if (Math.abs(otherEnd - end) < 0.1 && Math.abs(other.velocity - velocity) < 0.15) chord.alike++;
      if (rise === 0) chord.unison = Math.sign(velocity - other.velocity) || 0.5;
      if (Math.abs(rise) === 12) chord.octave = Math.sign(rise);
    }
    if (isTogether || (later < 0 && otherEnd > beat + 0.2)) {
      if (rise > 0) held.above++;
      if (rise > 0) held.gapAbove = Math.min(held.gapAbove, rise);
      else held.gapBelow = Math.min(held.gapBelow, -rise);
    } else if (later > 0 && other.beat < end - 0.2) {
      if (Math.abs(rise) <= 9) held.blurred++;
    } else if (Math.abs(rise) <= 4) {
      const rest = later > 0 ? other.beat - end : beat - otherEnd;
      const link =
        (rise === 0 ? 0.6 : 1 - Math.abs(rise) / 8) *
        clamp(1 - rest) *
        clamp(1 - 4 * Math.abs(other.velocity - velocity));
      if (later > 0) leadsOn = Math.max(leadsOn, link);
      else isLedTo = Math.max(isLedTo, link);
    }
  });
  return [
    signed((pitch - 66) / 15),
    signed((pitch - near.pitch / near.count) / 12),
    signed((pitch - near.highest) / 12),
    signed((velocity - track.velocity) / (track.spread + 0.05)),
    signed(5 * (velocity - near.velocity / near.count)),
    signed(5 * (velocity - near.loudest)),
    chord.loudest && signed(5 * (velocity - chord.loudest)),
    clamp(8 * track.spread),
    lengthOf(notes[index]!),
    Math.min(chord.above, 2) / 2,
    Math.min(chord.below, 3) / 3,
    Math.min(chord.alike, 2) / 2,
    chord.octave,
    Math.min(held.above, 2) / 2,
    held.gapAbove / 24,
    held.gapBelow / 24,
    Math.min(held.blurred, 3) / 3,
    leadsOn,
    isLedTo,
    looseness(notes[index]!),
    chord.unison,
    clamp(20 * nextStrike),
    Number(Math.abs(beat - Math.round(beat)) < 0.05),
  ];
}

/** How a note fits with those that a first look took for the tune. `chances` are 0..1, and `whole` is by them. */
export function contextCues(
  notes: readonly Note[],
  index: number,
  chances: Float32Array,
  whole: Averages,
): number[] {
  const { beat, length, pitch, velocity } = notes[index]!;
  const tune = { weight: 0.02, pitch: 0, distance: 0, velocity: 0, unlike: 0 };
  const rival = { together: 0, overlapping: 0 };
  const step = { before: 0, after: 0 };
  forNeighbours(notes, index, (other, at) => {
    const [chance, later, rise] = [chances[at]!, other.beat - beat, other.pitch - pitch];
    const isOverlap = later < length - 0.2 && -later < other.length - 0.2;
    if (Math.abs(later) < TOGETHER) rival.together = Math.max(rival.together, chance);
    else if (isOverlap) rival.overlapping = Math.max(rival.overlapping, chance);
    else {
      const weight = (chance * chance) / (1 + Math.abs(later));
      tune.weight += weight;
      tune.pitch += weight * rise;
      tune.distance += weight * Math.abs(rise);
      tune.velocity += weight * (other.velocity - velocity);
      tune.unlike += weight * Math.abs(other.velocity - velocity);
      const side = later < 0 ? 'before' : 'after';
      const gap = later < 0 ? -later - other.length : later - length;
      step[side] = Math.max(step[side], chance * clamp(1.2 - Math.abs(rise) / 8) * clamp(1 - gap / 2));
    }
  });
  return [
    2 * chances[index]! - 1,
    rival.together,
    rival.overlapping,
    step.before,
    step.after,
    clamp(tune.weight / 2),
    signed(tune.pitch / tune.weight / 8),
    signed(tune.distance / tune.weight / 8),
    signed((6 * tune.velocity) / tune.weight),
    signed((6 * tune.unlike) / tune.weight),
    signed((pitch - whole.pitch) / 10),
    signed((velocity - whole.velocity) / (2 * whole.spread + 0.04)),
    whole.use[pitch]!,
    Math.abs(lengthOf(notes[index]!) - whole.length),
    Math.abs(looseness(notes[index]!) - whole.looseness),
  ];
}
