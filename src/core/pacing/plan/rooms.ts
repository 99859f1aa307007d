import type * as v from 'valibot';
import type { RoomType } from '../../bus/types.js';
import type { Seconds } from '../../math.js';
import { figure, group } from '../options.js';

/** One room of a plan, ready for `bus.setTension(room.level, room.type)`. */
export interface PlannedRoom {
  /** From 0. */
  index: number;
  type: RoomType;
  /** 1 to 5. */
  level: number;
  /** The same as a value, 0..1. */
  value: number;
}

/** How long each kind of room is expected to take. */
export interface RoomLengths {
  /** Default 75. */
  COMBAT?: Seconds;
  /** Default 100. */
  ELITE?: Seconds;
  /** Default 160. */
  BOSS?: Seconds;
  /** Any room that is not a fight. Default 40. */
  other?: Seconds;
}

export const MAX_ROOMS = 100_000;
export const MAX_FIGHTS = 4;
export const MAX_RELIEF_GAP: Seconds = 420;

export function isFight(type: RoomType): type is 'COMBAT' | 'ELITE' | 'BOSS' {
  return type === 'COMBAT' || type === 'ELITE' || type === 'BOSS';
}

export function roomLengthsOption(): v.GenericSchema<unknown, Required<RoomLengths>> {
  const length = (fallback: Seconds): ReturnType<typeof figure> => figure(fallback, 1, 86_400);
  return group({ COMBAT: length(75), ELITE: length(100), BOSS: length(160), other: length(40) });
}

export function lengthOf(type: RoomType, lengths: Required<RoomLengths>): Seconds {
  return isFight(type) ? lengths[type] : lengths.other;
}
