import * as v from 'valibot';
import type { Curve } from '../curve.js';
import type { CueName } from '../declared.js';
import type { Seconds } from '../math.js';
import { curve, fields, range } from '../schema.js';

/** The keys that the built-in music can play in, from C upwards by semitones. */
export const KEYS = ['C', 'C#', 'D', 'Eb', 'E', 'F', 'F#', 'G', 'Ab', 'A', 'Bb', 'B'] as const;

/** The `audio` part of a profile. Its curves run from 0 to 1. */
export interface SoundProfile {
  /** The name of a built-in style, or of one of the game's own. */
  style: string;
  key: (typeof KEYS)[number];
  /** The gain of each layer. */
  layers: Record<
    | 'pad'
    | 'bass'
    | 'motif'
    | 'arpeggio'
    | 'percussion'
    | 'ambientCalm'
    | 'ambientMedium'
    | 'ambientHigh'
    | 'heartbeat',
    Curve
  >;
  /** How loud the music plays. */
  dynamics: Curve;
  /** How open its tone is. */
  brightness: Curve;
  /** What each cue plays, by name. Null is silence. */
  stingers: Record<
    CueName,
    { sound: string; quantize: 'now' | 'beat' | 'bar'; cooldown: Seconds; gain: number } | null
  >;
}

export function soundSchema(): v.GenericSchema<unknown, SoundProfile> {
  const gain = curve(0, 1);
  return fields({
    style: v.string('the name of a style'),
    key: v.picklist(KEYS),
    layers: fields({
      pad: gain,
      bass: gain,
      motif: gain,
      arpeggio: gain,
      percussion: gain,
      ambientCalm: gain,
      ambientMedium: gain,
      ambientHigh: gain,
      heartbeat: gain,
    }),
    dynamics: gain,
    brightness: gain,
    stingers: v.record(
      v.string(),
      v.nullable(
        fields({
          sound: v.string('the name of a sound'),
          quantize: v.optional(v.picklist(['now', 'beat', 'bar']), 'now'),
          cooldown: v.optional(range(0, 3600), 0),
          gain: v.optional(range(0, 2), 1),
        }),
      ),
      'an object of stingers by cue name',
    ),
  });
}

// prettier-ignore
export const DEFAULT_SOUND: SoundProfile = {
  style: 'dungeon',
  key: 'D',
  layers: {
    pad: [[0, 1]],
    bass: [[0.03, 0], [0.25, 0.65], [0.8, 1]],
    motif: [[0.12, 0], [0.28, 0.8], [0.8, 1]],
    arpeggio: [[0.2, 0], [0.3, 0.8], [0.6, 1]],
    percussion: [[0.38, 0], [0.6, 0.85], [0.8, 1]],
    ambientCalm: [[0.3, 1], [0.6, 0]],
    ambientMedium: [[0.3, 0], [0.6, 0.4], [0.8, 0]],
    ambientHigh: [[0.6, 0], [0.8, 0.7]],
    heartbeat: [[0.65, 0], [0.8, 1]],
  },
  dynamics: [[0.6, 0.65], [0.8, 0.69], [1, 0.82]],
  brightness: [[0, 0.92], [0.3, 1]],
  stingers: {
    boss: { sound: 'boss', quantize: 'now', cooldown: 4, gain: 1 },
    hit: { sound: 'hit', quantize: 'now', cooldown: 0.15, gain: 1 },
    victory: { sound: 'victory', quantize: 'beat', cooldown: 3, gain: 1 },
    defeat: { sound: 'defeat', quantize: 'now', cooldown: 3, gain: 1 },
    reward: { sound: 'reward', quantize: 'now', cooldown: 0.25, gain: 1 },
  },
};
