import type { Beats } from '../transport/types.js';

export interface Note {
  readonly beat: Beats;
  /** For how long the key is down. */
  readonly length: Beats;
  /** For how long it sounds, which the sustain pedal may make longer. */
  readonly held: Beats;
  readonly pitch: number;
  /** 0..1. */
  readonly velocity: number;
  /** General MIDI, from 0. */
  readonly program: number;
}

/** A value that holds from its beat until the next point. */
export interface Point {
  readonly beat: Beats;
  readonly value: number;
}

/** The notes of one channel in one track of the file, in order, with that channel's controllers. */
export interface Track {
  readonly number: number;
  /** No other track of the song has it. */
  readonly name: string;
  /** The name in the file, which several tracks may share. */
  readonly writtenName: string;
  readonly programName: string;
  readonly bank: number;
  readonly isDrums: boolean;
  readonly notes: readonly Note[];
  /** A gain, 1 at General MIDI's default volume. */
  readonly volume: readonly Point[];
  /** -1 (left) to 1 (right). */
  readonly pan: readonly Point[];
  /** Semitones. */
  readonly bend: readonly Point[];
}

export interface SongBar {
  readonly start: Beats;
  readonly beats: Beats;
  /** The lengths of the beats that a listener counts: `[1.5, 1.5]` in 6/8, `[1, 1, 1.5]` in 7/8. */
  readonly pulses: readonly Beats[];
}

/** Beat 0 is the first downbeat. A pickup lies before it. */
export interface Form {
  /** From beat 0 to `end`. */
  readonly bars: readonly SongBar[];
  readonly pickup: Beats;
  /** False if a marker starts the loop after the pickup. */
  readonly repeatsPickup: boolean;
  readonly loopStart: Beats;
  readonly end: Beats;
}

/** A MIDI file, in beats. */
export interface Song extends Form {
  readonly tracks: readonly Track[];
  readonly bpm: number;
  /** Ratios of `bpm`. */
  readonly tempo: readonly Point[];
  /** The pitch class of the major key that the file's key signature names. */
  readonly signature: number | undefined;
}

/** How many items of a list lead it by passing `test`. The list must be sorted so that those come first. */
export function countLeading<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items that begin from `from` up to, but not at, `to`. */
export function between<Item extends { readonly beat: Beats }>(
  items: readonly Item[],
  from: Beats,
  to: Beats,
): Item[] {
  return items.slice(
    countLeading(items, (item) => item.beat < from),
    countLeading(items, (item) => item.beat < to),
  );
}

/** The last item that has begun by `beat`. */
export function latest<Item extends { readonly beat: Beats }>(
  items: readonly Item[],
  beat: Beats,
): Item | undefined {
  return items[countLeading(items, (item) => item.beat <= beat) - 1];
}

/** The index of the bar that a beat falls in. A pickup counts as part of the first. */
export function barIndexAt({ bars }: Pick<Form, 'bars'>, beat: Beats): number {
  return Math.max(0, countLeading(bars, (bar) => bar.start <= beat) - 1);
}

export function pitchClass(pitch: number): number {
  return ((pitch % 12) + 12) % 12;
}

export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}
