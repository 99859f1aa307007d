import type { BaseContext, ToneAudioNode } from 'tone';
import type { Seconds } from '../../core/math.js';
import type { SoundProfile } from '../../core/profile/sound.js';
import type { Forms } from '../form/index.js';

/** A part of the built-in sound, with a gain curve of its own in `profile.audio.layers`. */
export type Layer = keyof SoundProfile['layers'];

/** What a patch is given. */
export interface PatchOptions {
  /** An offline Tone context. Pass it to every Tone node that the patch makes. */
  context: BaseContext;
  /** Connect the sound to this. */
  output: ToneAudioNode;
  /** The pitch to play, in Hz. 100 for an instrument with no `note`. */
  frequency: number;
}

/** Builds Tone nodes and starts one note at time 0. It is rendered once, and the recording is what plays. */
export type Patch = (options: PatchOptions) => unknown;

/** A patch, and how to play its recording. */
export interface Instrument {
  layer: Layer;
  patch: Patch;
  /** How much of the patch to record. */
  duration: Seconds;
  /** The MIDI note at the bottom of its two octaves. Leave it out for drums and noises. */
  note?: number;
  /** Recordings are levelled first; this sets the balance. Default 0. */
  decibels?: number;
  /** Loops the last two thirds of the recording for as long as a note is held. */
  loop?: boolean;
  /** Fades each note in. With `loop`, notes also start at different points of the loop. */
  attack?: Seconds;
  /** Fades a note out when its written length is over. Without it, a note that does not loop rings on. */
  release?: Seconds;
  /** -1 (left) to 1 (right). With a `note`, the lower octave sits on the opposite side. */
  pan?: number;
  /** How much of a small room is recorded with it, 0..1. */
  room?: number;
  /** How much of it goes to the reverb, 0..1. Default: by its layer. */
  reverb?: number;
  /** How much duller a soft note is than a loud one, 0..1. Default 0. */
  touch?: number;
  /** The rate at which it is recorded. 24000 or less takes half the memory and half the time to play. Default 48000. */
  sampleRate?: number;
  /** Sound files by note, as Tone's `Sampler` takes them, to play in place of a patch. */
  urls?: Record<string, string | readonly string[]>;
  /** Put before each of the `urls`. */
  baseUrl?: string;
  /** A program (from 0) of the style's `soundFont`, to play in place of a patch. */
  program?: number;
  /** The bank of that program. Default 0. */
  bank?: number;
  /** A General MIDI drum of the style's `soundFont`, such as 36 for the kick, to play in place of a patch. */
  drum?: number;
}

/** By instrument: a pattern, or a list from which each phrase picks one. */
export type Patterns = Record<string, string | readonly string[]>;

/** What is played at one level or in one room type. Whatever is left out carries over from the level below. */
export interface Arrangement {
  /** Seven semitone offsets from the key note. */
  scale?: readonly number[];
  /** A chord's tones, in scale steps above its root. Arpeggios use the first three. */
  voicing?: readonly number[];
  /** Four scale degrees each, one a bar: `'1645'`. */
  progressions?: readonly string[];
  /**
   * The two chords that lead home, such as `'47'`; `V` is a major dominant. With it, the chords of these `progressions`
   * are arranged to suit the tune. Without it, they are played as written, and the tune is moved to suit them.
   */
  cadence?: string;
  /** Four bars each, in scale degrees: a call and its answer. They are played in place of the seed's theme. */
  tunes?: readonly string[];
  parts?: Patterns;
  /** Played in place of the part in the last bar of each phrase. */
  fills?: Patterns;
  /** By instrument: how hard it plays, 0..3. Default 1. The second of a pair is for when it has the tune. */
  dynamics?: Record<string, number | readonly [part: number, tune: number]>;
  /** By the name of a passage of the form: parts that are played there, whoever else rests. They do not carry over. */
  passages?: Record<string, Patterns>;
  /** How the tune is delivered. Default `plain`. */
  manner?: 'tender' | 'plain' | 'bouncy' | 'driven';
  /** How late the off-beat eighths are, from 0 (the default) to 1, which is a triplet. */
  swing?: number;
}

/** The character of the tunes that a seed composes. Each rhythm is one bar of `x`, `-` and `.`. */
export interface ThemeCharacter {
  /** Rhythms for a motif, and for the bars that keep a tune moving. */
  motifs: readonly string[];
  /** Broader rhythms, which answer a motif. */
  answers: readonly string[];
  /** Rhythms that end a phrase on a long note. */
  closes: readonly string[];
  /** How much it likes a leap, 0..1. */
  leaps: number;
}

/** One note or chord of a stinger: instrument, start, length, then semitones above its lowest key note. */
export type StingerNote = readonly [
  instrument: string,
  start: Seconds,
  length: Seconds,
  ...semitones: number[],
];

/** A style of the built-in music. Whatever is left out comes from the style that it extends. */
export interface Style {
  /** Default `dungeon`. */
  extends?: 'dungeon' | 'synthwave' | 'horror' | 'cozy' | 'chiptune' | 'adventure';
  /** Merged by name, then by field. A new instrument needs `layer`, `patch` and `duration`. */
  instruments?: Record<string, Partial<Instrument>>;
  /** An arrangement for each level, from 1. The first needs `scale`, `voicing` and `progressions`. */
  levels?: readonly Arrangement[];
  /** Themes by room type, laid over the level. The music's layers play as if the value were at least `minValue`. */
  rooms?: Record<string, Arrangement & { minValue?: number }>;
  /** The passages that each level and room type moves through. With `{}`, everybody plays all the time. */
  form?: Forms;
  theme?: ThemeCharacter;
  /** Patterns that play at every level. Merged by instrument. */
  ambience?: Patterns;
  /** By the `sound` that a profile's stinger names. Merged by name. */
  stingers?: Record<string, readonly StingerNote[]>;
  /**
   * Stingers that fit the chord under them. Their semitones count from the chord's root, and each note moves to the
   * nearest tone of the chord. Merged by name. A name in `stingers` wins.
   */
  chordStingers?: Record<string, readonly StingerNote[]>;
  /** How much reverb is heard, 0..1. */
  reverb?: number;
  /** How much notes vary in timing, strength and tone, 0..1. */
  humanize?: number;
  /** An SF2 or SF3 file. It plays the instruments that have a `program` or a `drum`, and MIDI sections. */
  soundFont?: string | readonly string[];
}

type Optional = 'soundFont' | 'form' | 'theme';

/** A style with nothing left out but what has a default. */
export interface FullStyle extends Required<Omit<Style, 'extends' | Optional>>, Pick<Style, Optional> {
  instruments: Record<string, Instrument>;
}
