import type { Curve } from '../curve.js';
import type { CueName, CurveName, DeclaredPart, MoodName } from '../declared.js';
import type { LevelName } from '../levels.js';
import type { Seconds } from '../math.js';
import type { LightProfile } from './light.js';
import type { MoodModifiers } from './modifiers.js';
import type { SoundProfile } from './sound.js';

/** Every mapping from tension to tempo, sound, light and mechanics. Frozen, all the way down. */
export interface Profile {
  /** For editors. */
  readonly $schema?: string;
  /** 1. */
  readonly version: number;
  /** How long the value takes from 0 to 1, and from 1 to 0. 0 is instant. */
  readonly glide: { rise: Seconds; fall: Seconds };
  /** The tempo, from 30 to 240. */
  readonly bpm: Curve;
  /** A row of game rules for each level. */
  readonly mechanics: Record<LevelName, Mechanics>;
  /** By room type, in upper case. */
  readonly rooms: Record<string, RoomRules>;
  readonly player: PlayerRules;
  /** The game's own mappings, which it reads from `frame.curves`. */
  readonly curves: Record<CurveName, Curve>;
  /** From the bottom to the top. */
  readonly moods: Record<MoodName, Mood>;
  readonly audio: SoundProfile;
  readonly visual: LightProfile;
}

/** Any part of a profile, written in code or imported from JSON. Objects merge key by key, and a list replaces a list. */
export type ProfileInput = JsonPartial<Profile>;

/** An imported JSON file has lists in place of pairs, and any text in place of a choice. The bus checks both. */
type JsonPartial<T> =
  T extends Curve<infer Output>
    ? readonly (readonly (number | Output)[])[]
    : T extends object
      ? {
          -readonly [Key in keyof T]?: Key extends 'key' | 'quantize'
            ? T[Key] | (string & {})
            : JsonPartial<T[Key]>;
        }
      : T;

type DeepPartial<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { -readonly [Key in keyof T]?: DeepPartial<T[Key]> }
    : T;

/** One level's row of game rules. Declare your own mechanics in `GameTypes` to give them their types. */
export interface Mechanics extends Readonly<DeclaredPart<'mechanics', Record<string, unknown>>> {
  readonly difficulty: string;
  readonly enemies: { min: number; max: number };
  readonly reward: string;
}

/** What is special about one type of room. */
export interface RoomRules {
  /** The highest value in it. Default 1. */
  ceiling?: number;
  /** Takes the place of `glide.fall`. */
  fall?: Seconds;
  /** Fired when it starts. */
  cue?: CueName | null;
}

/** When the player's state multiplies the tension, and by how much. Health is a share of `maxHealth`. */
export interface PlayerRules {
  criticalHealth: { below: number; factor: number };
  /** Only while health is not critical. */
  lowHealth: { below: number; factor: number };
  lowResources: { below: number; factor: number };
  killStreak: { above: number; factor: number };
  timeInRoom: { above: Seconds; factor: number };
}

/** Something that colours the tension, such as a biome or being under water. `bus.setMood` gives it a weight. */
export interface Mood {
  /** Turning on one mood of a group fades the others of that group out. */
  group?: string;
  /** How long a fade from 0 to 1 takes. Default 1. */
  fade?: Seconds;
  /** Takes the place of the same parts of the profile, by the mood's weight. */
  profile?: DeepPartial<Omit<Profile, '$schema' | 'version' | 'moods'>>;
  /** Combines with whatever the tension gives. */
  modify?: MoodModifiers;
}
