import { toLevel, toValue } from '../../levels.js';
import type { Profile } from '../../profile/index.js';
import { isFight, lengthOf, type PlannedRoom } from '../plan/rooms.js';
import { type BeatSheet, levelOf } from '../sheet/sheet.js';
import type { Limits } from './limits.js';
import { SLACK } from './stretches.js';
import type { Outline } from './types.js';

export function isRewardRoom(type: string): boolean {
  return type === 'TREASURE' || type === 'SHOP';
}

/** Each room has the level that the bus would give it, so a REST is calm whatever level it was planned at. */
export function outlinePlan(
  plan: readonly Pick<PlannedRoom, 'type' | 'level'>[],
  rooms: Profile['rooms'],
  limits: Limits,
): Outline {
  const segments = plan.map(({ type, level: planned }) => {
    const level = Math.min(planned, toLevel(rooms[type]?.ceiling ?? 1));
    const value = toValue(level);
    return {
      type,
      level,
      value,
      length: lengthOf(type, limits.roomLengths),
      isFight: isFight(type),
      isClimax: type === 'BOSS',
      isRelief: !isFight(type) && value < limits.peakValue - SLACK,
      isReward: isRewardRoom(type),
    };
  });
  return { kind: 'room', segments };
}

/** A sheet has no rewards of its own, so its relief rows stand for them. */
export function outlineSheet({ rows }: BeatSheet, limits: Limits): Outline {
  const segments = rows.map((row) => {
    const { type } = row;
    const level = levelOf(row, limits.levels);
    const value = toValue(level);
    return {
      type,
      level,
      value,
      length: row.length ?? limits.roomLengths.other,
      isFight: type === 'tension' || type === 'climax',
      isClimax: type === 'climax',
      isRelief: type === 'relief' && value < limits.peakValue - SLACK,
      isReward: type === 'relief',
    };
  });
  return { kind: 'row', segments };
}
