import type { Seconds } from '../../core/math.js';

/** An instrument made of sound files, given as Tone's `Sampler` takes them. Each note plays the nearest file. */
export interface InstrumentFiles {
  /** By note, such as `C4`, `F#3` or `60`: a path, or several to try in order. */
  urls: Record<string, string | readonly string[]>;
  /** Put before each path. */
  baseUrl?: string;
  /** Fades each note in. Default 0. */
  attack?: Seconds;
  /** Fades a note out when it ends. Default 0.3. */
  release?: Seconds;
  /** In decibels. Default 0. */
  volume?: number;
}

/** A score's sampled instrument. A MIDI layer names it as its `instrument`. */
export interface ScoreInstrument extends InstrumentFiles {
  /** The General MIDI programs, from 0, that it plays without being named. */
  programs?: readonly number[];
}
