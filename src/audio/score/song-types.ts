import type { Seconds } from '../../core/math.js';

/** A part of a song, in seconds from the start of its file. */
export interface TimeRange {
  start: Seconds;
  end: Seconds;
}

/** A few bars of one character. */
export interface SongPassage extends TimeRange {
  /** From 0 for the song's calmest to 1 for its most driving. All are near 0.5 in a song with no contrast. */
  energy: number;
  /** `[from, to]`: bar lines of this passage, each with another from which the song can go on unnoticed. */
  jumps?: readonly (readonly Seconds[])[];
  /**
   * Where added drums may fall in a bar: `x` for a hit and `.` for a rest, in equal steps. Default: a kick on each
   * downbeat and a cymbal on each beat.
   */
  drums?: SongDrums;
}

/** Where a passage's drums fall in a bar, each as a pattern such as `"x...x..."`. */
export interface SongDrums {
  kick?: string;
  snare?: string;
  cymbal?: string;
}

/** What `describeSong` finds. */
export interface SongDescription {
  duration: Seconds;
  /** Null if no steady beat was found. */
  bpm: number | null;
  /** Null if it is not clear which beat begins a bar. The beats are then counted from the start of `loop`. */
  firstDownbeat: Seconds | null;
  beatsPerBar: number;
  /** Such as `F# minor`. Null if it is not clear. */
  key: string | null;
  loop: TimeRange;
  passages: readonly SongPassage[];
  warnings: readonly string[];
}

/** What is known of a song. It is taken as it is, and only the rest is analysed. */
export type StatedSong = Partial<SongDescription>;

/** What `describeSong` is told of a song. */
export interface DescribeSongOptions extends StatedSong {
  /** A tempo that is right to within 6%, as one that was tapped is. The exact one is looked for near it. */
  nearBpm?: number;
}

/** Decoded sound, from -1 to 1. */
export interface SongSamples {
  readonly sampleRate: number;
  readonly channels: readonly Float32Array[];
}
