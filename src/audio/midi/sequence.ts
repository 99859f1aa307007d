import type { Beats } from '../transport/types.js';
import { countLeading } from './sorted.js';

export interface Note {
  readonly beat: Beats;
  /** For how long the key is down. */
  readonly length: Beats;
  /** For how long it sounds, which a pedal may make longer. */
  readonly held: Beats;
  readonly pitch: number;
  /** 0..1. */
  readonly velocity: number;
  /** General MIDI, from 0. On a drum track it is the kit. */
  readonly program: number;
  /** The variation of the program, as a SoundFont numbers its banks. */
  readonly bank: number;
}

/** A value that holds from its beat until the next point. */
export interface ControlPoint {
  readonly beat: Beats;
  readonly value: number;
}

/** What a channel does to all of its notes. */
export interface Controls<Value> {
  /** A gain, 1 at General MIDI's default volume. */
  readonly volume: Value;
  /** -1 (left) to 1 (right). */
  readonly pan: Value;
  /** Semitones, by the pitch wheel and by fine tuning. */
  readonly bend: Value;
  /** Semitones either way, by the mod wheel. */
  readonly vibrato: Value;
}

/** The value of each control until the file moves it. */
export const AT_REST: Controls<number> = { volume: 1, pan: 0, bend: 0, vibrato: 0 };

export function mapControls<Value>(make: (control: keyof Controls<Value>) => Value): Controls<Value> {
  return { volume: make('volume'), pan: make('pan'), bend: make('bend'), vibrato: make('vibrato') };
}

/** The notes of one channel in one track of the file, in order, with that channel's controls. */
export interface FileTrack extends Controls<readonly ControlPoint[]> {
  readonly number: number;
  /** No other track of the sequence has it. */
  readonly name: string;
  /** The name in the file, which several tracks may share. */
  readonly writtenName: string;
  readonly programName: string;
  readonly isDrums: boolean;
  readonly notes: readonly Note[];
}

export interface SequenceBar {
  readonly start: Beats;
  readonly beats: Beats;
  /** The lengths of the beats that a listener counts: `[1.5, 1.5]` in 6/8, `[1, 1, 1.5]` in 7/8. */
  readonly pulses: readonly Beats[];
}

/** Beat 0 is the first downbeat. A pickup lies before it. */
export interface BarLayout {
  /** From beat 0 to `end`. */
  readonly bars: readonly SequenceBar[];
  readonly pickup: Beats;
  /** False if a marker starts the loop after the pickup, or the last bar leads back by itself. */
  readonly repeatsPickup: boolean;
  readonly loopStart: Beats;
  readonly end: Beats;
}

/** A MIDI file, in beats. */
export interface Sequence extends BarLayout {
  readonly tracks: readonly FileTrack[];
  readonly bpm: number;
  /** Ratios of `bpm`. */
  readonly tempo: readonly ControlPoint[];
  /** The semitones by which most of its tracks are tuned away from A = 440 Hz. */
  readonly tuning: number;
  /** The pitch class of the major key that the file's key signature names. */
  readonly signature: number | undefined;
  /** What the file asks for that would be heard, and is not played. */
  readonly ignored: readonly string[];
}

/** The index of the bar that a beat falls in. A pickup counts as part of the first. */
export function barIndexAt({ bars }: Pick<BarLayout, 'bars'>, beat: Beats): number {
  return Math.max(0, countLeading(bars, (bar) => bar.start <= beat) - 1);
}

export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}
