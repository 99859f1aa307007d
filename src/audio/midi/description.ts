import type { MidiLayer, MidiRole } from '../score/midi-types.js';
import type { Harmony } from '../transport/types.js';

/** One track as it will play. With `arrange`, a track of the file may be split by role, and others are added. */
export interface MidiTrack extends Pick<MidiLayer, 'to' | 'instrument' | 'gain'> {
  /** Give it as a layer's `track`. `meters()`, `mute` and `solo` know it as `section/name`. */
  name: string;
  /** Its place among the file's tracks that have notes, from 1. Null if the arrangement added it. */
  number: number | null;
  /** What it does in the arrangement. */
  role: MidiRole;
  /** The level at which it enters. */
  from: number | readonly number[];
  /** The General MIDI name of its program in the file. Null if the arrangement added it. */
  program: string | null;
  /** The file's notes. `beat` and `length` are in quarter notes. Empty if added, since the style decides those. */
  notes: readonly { beat: number; length: number; pitch: number; velocity: number }[];
  /** Where it stands in for a resting tune, and so plays below `from` too. */
  leads: readonly { start: number; end: number }[];
}

/** What was found in a MIDI file, and how it will play. Beats are quarter notes, from the first downbeat. */
export interface MidiDescription {
  /** The tempo that the file was written at. */
  bpm: number;
  /** Each bar's first beat and length. */
  bars: readonly { start: number; beats: number }[];
  /** How much sounds before the first downbeat. */
  pickupBeats: number;
  /** At `end`, it goes back to `start`. */
  loop: { start: number; end: number };
  /** Each change of key or chord. */
  harmony: readonly (Harmony & { beat: number })[];
  /** The file's tracks, then the added ones. */
  tracks: readonly MidiTrack[];
  /** What may not sound as meant. */
  warnings: readonly string[];
}
