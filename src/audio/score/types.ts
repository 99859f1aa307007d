import type { Seconds } from '../../core/math.js';

/** A file's path, or several to try in order. */
export type ScoreSource = string | readonly string[];

/** One stem. It loops by its bar count, whatever the length of its file. */
export interface ScoreLayer {
  src: ScoreSource;
  bars: number;
  /** For `meters()`. Default: the file's name. */
  name?: string;
  /** Other takes of the same length. No take is played twice running. */
  variations?: readonly ScoreSource[];
  /** The level from which it is full, after fading in over half a level; or `[silent, full]`. */
  from?: number | readonly number[];
  /** The level up to which it is full, before fading out over half a level; or `[full, silent]`. */
  to?: number | readonly number[];
  /** Default 1. */
  gain?: number;
  /** How many beats of the file come before bar one. */
  pickupBeats?: number;
  /** True if the file rings on after its last bar, over the next loop. */
  tail?: boolean;
  /** How much to skip at the start of the file. Default: the padding of an MP3 that does not declare it, else 0. */
  offset?: Seconds;
  /** Default `music`. */
  channel?: 'music' | 'ambient' | 'heartbeat';
}

/** A piece of music at one tempo. */
export interface ScoreSection {
  bpm: number;
  /** Default 4. */
  beatsPerBar?: number;
  /** `[lowest, highest]`. Default `[1, 5]`. */
  levels?: readonly number[];
  /** The room types that it is for. There it wins over sections that name none. */
  rooms?: readonly string[];
  layers: readonly ScoreLayer[];
}

/** How to get from one section to another. The most specific match applies, and the first of equals. */
export interface ScoreTransition {
  /** A section, or `*` (the default) for any and for none. */
  from?: string;
  to?: string;
  /** Default `bar`, or `beat` when no music is playing. */
  at?: 'now' | 'beat' | 'bar' | 'end';
  /** The length of a crossfade. Default: the new section enters at full volume, and the old is gone in 0.25 s. */
  fade?: Seconds;
  /** The new section's half of the crossfade. Default: `fade`. */
  fadeIn?: Seconds;
  /** A section to play once on the way. It is never chosen by level. */
  bridge?: string;
  /** How long the old section plays at least. */
  minStay?: Seconds;
}

/** A recording that a cue plays in place of the profile's stinger. */
export interface ScoreStinger {
  src: ScoreSource;
  /** Default `now`. */
  quantize?: 'now' | 'beat' | 'bar';
  cooldown?: Seconds;
  gain?: number;
}

/** A composer's recorded music, as plain JSON. */
export interface Score {
  $schema?: string;
  version: 1;
  sections: Record<string, ScoreSection>;
  transitions?: readonly ScoreTransition[];
  stingers?: Record<string, ScoreStinger>;
  /** Which built-in sounds stay. Default: all but `music`, which plays only where no section fits. */
  builtIn?: { music?: boolean; ambient?: boolean; heartbeat?: boolean; riser?: boolean };
}
