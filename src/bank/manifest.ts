import type { Seconds } from '../core/math.js';

export const SAMPLE_RATE = 44100;
/** The silence before a sound's first beat, which lets a player start it early and so on time. */
export const LEAD: Seconds = 0.25;

/** An Ogg Vorbis file. With `loopStart`, it goes back there from its last sample. */
export interface BankSound {
  file: string;
  loopStart?: Seconds;
}

/** A piece of music. */
export interface BankPiece extends BankSound {
  /** The time of each beat, from the first downbeat to the end of the file. */
  beats: Seconds[];
  /** The count of bars at each of those beats, which is whole on a downbeat. */
  bars: number[];
  /** The beat that is at `loopStart`. */
  loopBeat?: number;
  /** Pieces of one section have the same bars, so a change between them keeps its place. */
  section?: string;
  /** Whether these play with it. */
  ambience: boolean;
  heartbeat: boolean;
}

/** When a piece plays. Of those that fit, one that names the room wins, and then the one with the most moods. */
export interface BankRule {
  piece: string;
  levels: number[];
  room?: string;
  moods: string[];
}

export interface BankStinger extends BankSound {
  quantize: 'now' | 'beat' | 'bar';
  cooldown: Seconds;
}

/** A bank's `bank.json`. */
export interface BankManifest {
  version: 1;
  sampleRate: number;
  lead: Seconds;
  pieces: Record<string, BankPiece>;
  music: BankRule[];
  /** By the name of the profile's layer whose curve is its gain. */
  ambience: Record<string, BankSound>;
  heartbeat: BankSound;
  /** By cue. */
  stingers: Record<string, BankStinger>;
}
