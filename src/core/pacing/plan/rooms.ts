import type * as v from 'valibot';
import type { RoomType } from '../../bus/types.js';
import { expectNumber, expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import { toValue } from '../../levels.js';
import type { Seconds } from '../../math.js';
import { numberOption, group } from '../options.js';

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
  /** Default 90. */
  ELITE?: Seconds;
  /** Default 140. */
  BOSS?: Seconds;
  /** Any room that is not a fight. Default 40. */
  other?: Seconds;
}

export const MAX_ROOMS = 100_000;
export const MAX_TYPE_LENGTH = 200;
export const MAX_FIGHTS = 4;
export const MAX_RELIEF_GAP: Seconds = 420;

export function isFight(type: RoomType): type is 'COMBAT' | 'ELITE' | 'BOSS' {
  return type === 'COMBAT' || type === 'ELITE' || type === 'BOSS';
}

export function roomLengthsOption(): v.GenericSchema<unknown, Required<RoomLengths>> {
  const length = (fallback: Seconds): ReturnType<typeof numberOption> => numberOption(fallback, 1, 86_400);
  return group({ COMBAT: length(75), ELITE: length(90), BOSS: length(140), other: length(40) });
}

export function lengthOf(type: RoomType, lengths: Required<RoomLengths>): Seconds {
  return isFight(type) ? lengths[type] : lengths.other;
}

/** Checks a plan that was made in code, and returns a copy. Only each room's type and level count. */
export function checkPlan(plan: unknown, name: string): PlannedRoom[] {
  const fits = Array.isArray(plan) && plan.length >= 1 && plan.length <= MAX_ROOMS;
  expectThat(fits, name, `a list of 1 to ${MAX_ROOMS} rooms`, plan);
  return Array.from(plan, (room: unknown, index) => {
    expectThat(isRecord(room), `${name}[${index}]`, 'a room with a type and a level', room);
    const { type } = room;
    const isType = typeof type === 'string' && type.trim() !== '' && type.length <= MAX_TYPE_LENGTH;
    expectThat(isType, `${name}[${index}].type`, `a room type of 1 to ${MAX_TYPE_LENGTH} characters`, type);
    const level = expectNumber(room.level, `${name}[${index}].level`, 1, 5);
    return { index, type: type.toUpperCase(), level, value: toValue(level) };
  });
}
