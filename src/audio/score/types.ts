import type { Seconds } from '../../core/math.js';
import type { ScoreInstrument } from './instrument-types.js';
import type { MidiOptions } from './midi-types.js';
import type { StatedSong } from './song-types.js';
import type { TempoOptions } from './tempo.js';

/** A file's path, or several to try in order. */
export type ScoreSource = string | readonly string[];

/** `equalPower` suits a fade between different music, and `linear` one between mixes that share a part. */
export type FadeCurve = 'equalPower' | 'linear';

/** One stem. It loops by its bar count or its file's loop points, whatever the length of the file. */
export interface ScoreLayer {
  src: ScoreSource;
  /** Its length, intro included. May end in part of a bar: 7.75 is 31 beats of 4/4. */
  bars: number;
  /** For `meters()`, `mute` and `solo`. Default: the file's name. */
  name?: string;
  /** Other takes of the same length. No take is played twice running. */
  variations?: readonly ScoreSource[];
  /** The level from which it is full, after fading in over half a level; or `[silent, full]`. */
  from?: number | readonly number[];
  /** The level up to which it is full, before fading out over half a level; or `[full, silent]`. */
  to?: number | readonly number[];
  /** A mood whose weight fades it in. */
  mood?: string;
  /** The shape of its fades by level and mood. Default `equalPower`. */
  fadeCurve?: FadeCurve;
  /** Default 1. */
  gain?: number;
  /** The bar of the section at which it comes in, counted from 1. Default 1. */
  startBar?: number;
  /** The bar from which it is silent, until the section comes round to its `startBar` again. */
  stopBar?: number;
  /** True to play it once each time the section is entered. */
  once?: boolean;
  /** True if the file is meant to end before its bars do. */
  short?: boolean;
  /** How many beats of the file come before bar one. */
  pickupBeats?: number;
  /** True if the file rings on after its last bar, over the next loop; or for how many seconds it may. */
  tail?: boolean | Seconds;
  /** Where in the file it begins. Only its own bars are kept of a longer file. Default: after the encoder's padding. */
  offset?: Seconds;
  /** Default `music`. */
  channel?: 'music' | 'ambient' | 'heartbeat';
}

/** A piece of recorded music, in stems. */
export interface ScoreSection extends TempoOptions {
  bpm: number;
  /** Default 4. In quarter notes, so 7/8 is 3.5. */
  beatsPerBar?: number;
  /** Each holds from its bar, counted from 1, until the next. */
  metreChanges?: readonly { bar: number; beatsPerBar: number }[];
  /** Its length, intro included. Default: that of its longest layer. */
  bars?: number;
  /** How many bars play once before the loop point. Default: as the files' own loop points say, or else 0. */
  introBars?: number;
  /** Such as `D`, `F# minor` or `E phrygian`. Without it, `harmony` is null. */
  key?: string;
  /** One entry for each bar, such as `Dm` or `Bb C7`. Default: the chord on the key note. */
  chords?: readonly string[];
  /** `[lowest, highest]`. Default `[1, 5]`. */
  levels?: readonly number[];
  /** The room types that it is for. There it wins over sections that name none. */
  rooms?: readonly string[];
  /** The moods that must all be on for it to play. Then it wins over sections that name fewer. */
  moods?: readonly string[];
  /** True to play it through once. Then the music returns, or moves on to `next`. */
  once?: boolean;
  /** The section that takes its place after it has played once, or null for silence. */
  next?: string | null;
  layers: readonly ScoreLayer[];
}

/** The fields that say when a section of any kind plays. */
export type SectionRules = Pick<ScoreSection, 'levels' | 'rooms' | 'moods' | 'once' | 'next'>;

/** A piece of music in a MIDI file. */
export interface ScoreMidiSection extends SectionRules, MidiOptions, Omit<TempoOptions, 'follow'> {
  midi: ScoreSource;
  /** `[slowest, fastest]`: it plays at the bus's tempo, within these ratios of its own. With `true` there is no limit. */
  follow?: readonly number[] | true;
}

/** A finished track. What it states of the song is not analysed. */
export interface ScoreSongSection extends SectionRules, StatedSong, TempoOptions {
  song: ScoreSource;
  /** Makes five levels out of it. Without this, it plays as it is, with nothing added but stingers. */
  arrange?: boolean;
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
  /** Default `equalPower`. */
  fadeCurve?: FadeCurve;
  /**
   * Where the new section begins: at its `start` (the default), at the `same` bar and beat that the old one has reached,
   * or, with `resume`, at the bar where it was last left.
   */
  enter?: 'start' | 'same' | 'resume';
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
  sections: Record<string, ScoreSection | ScoreMidiSection | ScoreSongSection>;
  /** An SF2 or SF3 file that plays the MIDI sections in place of the style. Only the programs in use are decoded. */
  soundFont?: ScoreSource;
  /** Sampled instruments for the MIDI sections, by name. */
  instruments?: Record<string, ScoreInstrument>;
  transitions?: readonly ScoreTransition[];
  stingers?: Record<string, ScoreStinger>;
  /** Which built-in sounds stay. Default: none under a song that plays as it is, and otherwise all but `music`, which plays only where no section fits. */
  builtIn?: { music?: boolean; ambient?: boolean; heartbeat?: boolean; riser?: boolean };
}

/** A section's start, return to its loop point, or end. It is announced about 0.35 s before it sounds. */
export interface SectionEvent {
  readonly section: string;
  /** When it sounds, on the audio context's clock. */
  readonly time: Seconds;
  /** How often the section has gone back to its loop point since it was entered. */
  readonly loops: number;
}
