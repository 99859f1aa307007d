import type { Seconds } from '../../core/math.js';

/** The sampler's stereo outputs. Each has a reverb of its own, so that it obeys its channel's volume. */
export const SAMPLER_OUTPUTS = ['music', 'ambient', 'heartbeat', 'stingers'] as const;
export type SamplerOutput = (typeof SAMPLER_OUTPUTS)[number];

/** A recording in 16 bits. Make one with `createSample`. */
export interface Sample {
  /** Mono, or stereo with left in the upper half of each frame and right in the lower. */
  readonly frames: Int16Array | Int32Array;
  readonly sampleRate: number;
  /** The frames of sound. */
  readonly length: number;
  /** The frame to which playback jumps back from the end, if it loops. */
  readonly loopStart: number | undefined;
  /** If set, it jumps back from here instead, and only until its note is released. */
  readonly loopEnd: number | undefined;
  /** What a stored 1 is worth. */
  readonly scale: number;
}

/** A note's loudness over time. */
export interface Envelope {
  /** Silence before the sample begins. Default 0. */
  delay?: Seconds;
  /** The fade in. Default 0. */
  attack?: Seconds;
  /** At full level, after the attack. Default 0. */
  hold?: Seconds;
  /** The time to fall 60 dB; the fall stops at `sustain`. Default: no fall. */
  decay?: Seconds;
  /** A gain, 0..1. Default 0. */
  sustain?: number;
  /** The time to fall 60 dB once the note ends. Default: 0.1 for a loop; any other sample rings on. */
  release?: Seconds;
  /** As in a SoundFont: the attack is a straight line, and the release falls from wherever the note had got to. */
  linear?: boolean;
}

/** A regular waver of pitch. Its group's `vibrato` adds to its depth. */
export interface Vibrato {
  /** To either side. */
  semitones: number;
  /** Default 5.5. */
  hz?: number;
  /** From the note's start. Default 0. */
  delay?: Seconds;
}

/** A second waver, which can move the cutoff and the gain too. Each depth is to either side, and 0 by default. */
export interface Lfo {
  hz: number;
  delay?: Seconds;
  semitones?: number;
  octaves?: number;
  decibels?: number;
}

/**
 * An envelope that rises to 1, where it has moved the pitch by `semitones` and the cutoff by `octaves`. `decay` and
 * `release` are the times of a straight fall from 1 to 0. Every field is 0 by default.
 */
export interface Sweep extends Omit<Envelope, 'linear'> {
  semitones?: number;
  octaves?: number;
}

/** A crescendo or diminuendo within a note. Where the zone has `cutoffOctaves`, the tone follows. */
export interface Swell {
  /** At the start, half way, and from `seconds` on. */
  gains: readonly [number, number, number];
  seconds: Seconds;
}

/** A sample, and the notes that play it. Every zone that matches a note sounds. */
export interface Zone extends Envelope {
  sample: Sample;
  /** The pitch at which the sample plays unchanged. It may have a fraction, for fine tuning. */
  root: number;
  /** The lowest and highest pitch, inclusive, against the note's rounded pitch. Default: all. */
  keys?: readonly [number, number];
  /** The lowest and highest velocity, inclusive, 0..1. Default: all. */
  velocities?: readonly [number, number];
  /** Semitones of change for each key. Default 1; 0 plays every key at the sample's own pitch. */
  keyTracking?: number;
  /** How far into the sample to start. Default 0. */
  offset?: Seconds;
  /** Default 1. */
  gain?: number;
  /** -1 (left) to 1 (right). Default 0. */
  pan?: number;
  /** How much goes to the reverb, 0..1. Default 0. */
  reverb?: number;
  /** A gentle low-pass, in Hz. Default: none. */
  cutoff?: number;
  /** How many octaves lower the cutoff is at a velocity of 0. Default 0. */
  cutoffOctaves?: number;
  /** Makes the low-pass twice as steep, with a peak of this many decibels. 0 is flat. */
  resonance?: number;
  vibrato?: Vibrato;
  lfo?: Lfo;
  sweep?: Sweep;
  /** Gives the fields that hang on the velocity. For a SoundFont's zone, that is all that shape its sound. */
  atVelocity?: (velocity: number) => Partial<Zone>;
  /** A note cuts off the notes of its group with the same number above 0, as a closed hi-hat does an open one. */
  choke?: number;
  /** Set this if the sample has little above 8 kHz. It is then mixed at half the sample rate, for half the cost. */
  halfRate?: boolean;
}

/** What the sampler plays. It keeps the samples in use, and needs no call to load or unload them. */
export interface SampledInstrument {
  readonly zones: readonly Zone[];
}

/** One note, as the composer, a stinger and a MIDI file all send it. */
export interface NoteEvent {
  instrument: SampledInstrument;
  /** A MIDI note number. It may have a fraction. */
  pitch: number;
  /** 0..1. Picks the zones, and is the note's gain: square a MIDI velocity, or multiply by it again in `gain`. */
  velocity: number;
  /** On the context's clock. A note that comes late starts at once. */
  time: Seconds;
  /** Default: until `release` is called. */
  duration?: Seconds | undefined;
  /** For a drum: `duration` ends only the zones that loop, and the others ring out. */
  rings?: boolean;
  /** Default 1. */
  gain?: number;
  /** Added to the zone's and the group's. */
  pan?: number;
  /** Scales the zone's attack and release, so that fast chords do not run together. Default 1. */
  envelopeScale?: number;
  /** Added to the zone's. */
  offset?: Seconds;
  /** Octaves added to the zone's cutoff. A zone that has none counts from 20 kHz. Default 0. */
  brightness?: number;
  /** In place of the zone's. */
  vibrato?: Vibrato;
  swell?: Swell;
}

/**
 * What a group does to its notes, and to those of the groups inside it.
 * - `gain` (1) multiplies.
 * - `fade` (1) is a second gain, from 0 to 1, for crossfades: `x` and `1 - x` keep the power constant.
 * - `pan` (0) adds.
 * - `bend` (0) adds semitones, to notes that already sound too.
 * - `vibrato` (0) adds semitones to the depth of their vibrato, as a mod wheel does.
 * - `brightness` (0) adds octaves to their cutoff.
 * - `reverb` (1) multiplies what goes to the reverb.
 */
export type GroupParam = 'gain' | 'fade' | 'pan' | 'bend' | 'vibrato' | 'brightness' | 'reverb';
