import * as v from 'valibot';
import { expectNumber } from '../../errors.js';
import { toValue } from '../../levels.js';
import { clamp } from '../../math.js';
import { Random } from '../../random.js';
import { countOption, readOptions } from '../options.js';
import { baseTensionAt } from './formulas.js';
import { assignLevels } from './levels.js';
import type { PlannedRoom } from './rooms.js';
import { readCurve, type RunCurve } from './run-pacer.js';
import { readBosses, scheduleEntries, type ScheduleOptions, scheduleRooms } from './schedule.js';

/** What `planRun` plans. */
export interface PlanOptions extends ScheduleOptions {
  /** How many rooms, from 1 to 100,000. */
  rooms: number;
  /** Counted from 0. Default: the last room, and from seven rooms up one about midway as well. */
  bosses?: readonly number[];
  /** Default: `getBaseTension`. */
  curve?: RunCurve;
  /** The least number of levels by which a boss tops the room before it, up to 3. Default 2. */
  bossRise?: number;
  /** The most levels by which any other room tops the one before it. Default 1. */
  maxRise?: number;
}

/** Must be asked room by room in rising order: it walks the bosses once, which keeps planning linear. */
function baseCurve(rooms: number, bosses: readonly number[]): (room: number) => number {
  let behind = 0;
  return (room) => {
    while ((bosses[behind + 1] ?? Infinity) <= room) behind++;
    if (bosses.length === 0) return baseTensionAt(room / rooms);
    const distance = Math.min(Math.abs(bosses[behind]! - room), (bosses[behind + 1] ?? Infinity) - room);
    return baseTensionAt(room / rooms, distance / rooms);
  };
}

function chosenCurve(rooms: number, curve: RunCurve): (room: number) => number {
  const shape = readCurve(curve, 'planRun: options.curve');
  return (room) => {
    const progress = room / Math.max(1, rooms - 1);
    return clamp(expectNumber(shape(progress), `planRun: options.curve(${progress})`));
  };
}

/** Plans a run: a type and a level for each room, climbing in steps, with relief after every peak. */
export function planRun(options: PlanOptions): PlannedRoom[] {
  const settings = readOptions('planRun', options, {
    rooms: v.optional(v.unknown()),
    bosses: v.optional(v.unknown()),
    curve: v.optional(v.unknown()),
    bossRise: countOption(2, 1, 3),
    maxRise: countOption(1, 1, 4),
    ...scheduleEntries(),
  });
  const { rooms, curve } = options;
  const bosses = readBosses(rooms, options.bosses, ['planRun: options.rooms', 'planRun: options.bosses']);
  const curveAt = curve === undefined ? baseCurve(rooms, bosses) : chosenCurve(rooms, curve);
  const random = new Random(settings.seed);
  const types = scheduleRooms(rooms, bosses, settings, random);
  return assignLevels(types, curveAt, settings, random).map((level, index) => ({
    index,
    type: types[index]!,
    level,
    value: toValue(level),
  }));
}
