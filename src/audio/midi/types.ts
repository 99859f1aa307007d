import type { Harmony } from '../transport/types.js';

/** What a track does in an arrangement. `percussion` is the light part of a drum kit, such as hats and shakers. */
export type MidiRole = 'tune' | 'bass' | 'chords' | 'figure' | 'percussion' | 'drums';

/** Changes how some tracks of a MIDI file play. A track that no layer names plays as usual. */
export interface MidiLayer {
  /** A track's name or number, as `describeMidi` lists them, or several. */
  track: string | number | readonly (string | number)[];
  /** An instrument of the score or of the style, or a General MIDI program from 0 to 127. */
  instrument?: string | number;
  /** With `arrange`, overrules the role that was found. */
  role?: MidiRole;
  /** The level from which it is full, after fading in over half a level; or `[silent, full]`. */
  from?: number | readonly number[];
  /** The level up to which it is full, before fading out over half a level; or `[full, silent]`. */
  to?: number | readonly number[];
  /** A mood whose weight it follows. */
  mood?: string;
  /** The shape of its fades by level and mood. Default `equalPower`. */
  fadeCurve?: 'equalPower' | 'linear';
  /** Default 1. 0 leaves the track out. */
  gain?: number;
}

/** The fields of a MIDI section that decide which notes play at which level. */
export interface MidiOptions {
  /** Makes five levels out of the file. The tune is never rewritten. */
  arrange?: boolean;
  /** Changes to some of the tracks. */
  layers?: readonly MidiLayer[];
}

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
}

/** What was found in a MIDI file, and how it will play. Beats are quarter notes, from the first downbeat. */
export interface MidiDescription {
  /** The tempo that the file was written at. It plays at the bus's. */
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
