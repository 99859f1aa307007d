import type { Steps } from '../../worker/slices.js';
import { TOGETHER } from '../analysis/lines.js';
import type { Note } from '../sequence.js';
import { averagesOf, contextCues, noteCues } from './note-cues.js';
import { FIRST_LOOK, SECOND_LOOK } from './weights.js';

/** One row for each hidden unit: its weight in the result, its bias, and a weight for each cue. Then the result's bias. */
export type Network = readonly (readonly number[])[];

/** A little under a half, since a missing note of the tune is heard more than a stray one. */
const LIKELY = 0.4;

/** The chance, 0..1, that a note with these cues is of the tune. */
export function chanceOf(network: Network, cues: readonly number[]): number {
  let total = network.at(-1)![0]!;
  for (let unit = 0; unit < network.length - 1; unit++) {
    const row = network[unit]!;
    let input = row[1]!;
    for (let cue = 0; cue < cues.length; cue++) input += row[cue + 2]! * cues[cue]!;
    if (input > 0) total += row[0]! * input;
  }
  return 1 / (1 + Math.exp(-total));
}

/** The tune of a track that plays its own accompaniment, such as a piano: one note at a time, with rests. */
export function* tuneWithin(notes: readonly Note[]): Steps<Note[]> {
  const track = averagesOf(notes);
  const cues: number[][] = [];
  const chances = new Float32Array(notes.length);
  for (let i = 0; i < notes.length; i++) {
    chances[i] = chanceOf(FIRST_LOOK, (cues[i] = noteCues(notes, i, track)));
    if (i % 256 === 0) yield;
  }
  const tune: Note[] = [];
  const whole = averagesOf(notes, chances);
  let lastChance = 0;
  for (const [i, note] of notes.entries()) {
    if (i % 256 === 0) yield;
    const chance = chanceOf(SECOND_LOOK, [...cues[i]!, ...contextCues(notes, i, chances, whole)]);
    const isRival = note.beat - (tune.at(-1)?.beat ?? -Infinity) < TOGETHER;
    if (chance < (isRival ? lastChance : LIKELY)) continue;
    tune[tune.length - Number(isRival)] = note;
    lastChance = chance;
  }
  return tune;
}
