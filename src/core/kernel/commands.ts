import type { Seconds } from '../math.js';
import type { PlayerState } from '../player.js';
import type { ProfileInput } from '../profile/types.js';
import type { BusSnapshot } from './snapshot.js';

/** A room that has been announced. `level` is the one asked for, before any ceiling. */
export interface AnticipateCommand {
  readonly type: 'anticipate';
  readonly level: number;
  readonly roomType: string;
  readonly cue: string;
  /** When it lands is the bus's business, by one of these two: on the first downbeat at least `bars` away... */
  readonly bars?: number;
  /** ...or on the beat nearest to this time. */
  readonly seconds?: Seconds;
}

export interface MoodCommand {
  readonly type: 'mood';
  readonly name: string;
  readonly weight: number;
  readonly fade?: Seconds;
}

/**
 * Every input of the kernel, as plain data that has been checked. Levels run from 1 to 5, values and amounts from
 * 0 to 1, and room types are in upper case.
 */
export type Command =
  | { readonly type: 'room'; readonly level: number; readonly roomType: string }
  | { readonly type: 'baseline'; readonly value: number }
  | { readonly type: 'override'; readonly value: number | null }
  | {
      readonly type: 'source' | 'impulse';
      readonly name: string;
      readonly amount: number;
      readonly decayRate?: number;
    }
  | { readonly type: 'removeSource'; readonly name: string }
  | { readonly type: 'player'; readonly player: PlayerState }
  | { readonly type: 'cue'; readonly name: string; readonly x?: number; readonly y?: number }
  | AnticipateCommand
  /** The anticipation ends: without a trace, or because its downbeat has come. */
  | { readonly type: 'cancel' }
  | { readonly type: 'land' }
  | MoodCommand
  | { readonly type: 'pause' }
  | { readonly type: 'resume' }
  /** Real time has passed, for the fades that do not run on game time. */
  | { readonly type: 'wait'; readonly seconds: Seconds }
  | { readonly type: 'profile'; readonly profile: ProfileInput }
  | { readonly type: 'restore'; readonly snapshot: BusSnapshot };
