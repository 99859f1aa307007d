import type { RoomType } from '../../bus/types.js';
import { clamp } from '../../math.js';
import type { Random } from '../../random.js';
import { isFight } from './rooms.js';

/** Only an ELITE or a boss is a peak. */
const PEAK_LEVEL = 4;
const RELIEF_LEVEL = 2;
const FINALE_LEVEL = 5;

/** How many levels a boss stands above the room before it, and how many any other room may climb. */
export interface Steps {
  bossRise: number;
  maxRise: number;
}

/** The levels that a room takes when the run curve is at 0 and at 1, before the rules have their say. */
const WANTED: Record<string, readonly [calm: number, intense: number]> = {
  COMBAT: [1.8, 3.9],
  ELITE: [2.9, 4.3],
  BOSS: [4, 4],
  EVENT: [1, 2],
  TREASURE: [1.2, 2.2],
  REST: [1, 1],
  SHOP: [1, 1],
};

/** The seed moves each wanted level by up to this much either way. */
const JITTER = 0.45;

/** Gives each room the level nearest to the curve that the rules allow, in one pass from the first room. */
export function assignLevels(
  types: readonly RoomType[],
  curveAt: (room: number) => number,
  { bossRise, maxRise }: Steps,
  random: Random,
): number[] {
  const finale = types.lastIndexOf('BOSS');
  const levels: number[] = [];
  const peaks: number[] = [];
  const wanted = types.map((type, room) => {
    const [calm, intense] = WANTED[type]!;
    const level = calm + (intense - calm) * curveAt(room) + random.between(-JITTER, JITTER);
    return Math.round(Math.max(calm, level));
  });

  /** The highest level for an ELITE. A peak is skipped where it would be the fourth at one spacing. */
  const topAt = (room: number): number => {
    const [a, b, c] = [peaks.at(-3), peaks.at(-2)!, peaks.at(-1)!];
    const isClockwork = a !== undefined && b - a === c - b && room - c === c - b;
    return isClockwork ? PEAK_LEVEL - 1 : PEAK_LEVEL;
  };

  /** The highest level that leaves the next room space to be a peak. */
  const capAt = (room: number): number => {
    const next = room + 1;
    if (types[next] === 'BOSS') return (next === finale ? FINALE_LEVEL : PEAK_LEVEL) - bossRise;
    return types[next] === 'ELITE' ? Math.min(wanted[next]!, topAt(next)) - 1 : Infinity;
  };

  /** The lowest and the highest level that the room's neighbours leave it. */
  const boundsAt = (room: number): [number, number] => {
    const [before, type] = [types[room - 1], types[room]!];
    const previous = levels[room - 1] ?? 0;
    if (room === finale) return [FINALE_LEVEL, FINALE_LEVEL];
    if (type === 'BOSS') return [before === 'BOSS' ? PEAK_LEVEL - 1 : PEAK_LEVEL, PEAK_LEVEL];
    if (type === 'REST' || type === 'SHOP' || before === undefined) return [1, 1];
    let top = Math.min(
      previous + maxRise,
      capAt(room),
      type === 'ELITE' ? topAt(room) : type === 'COMBAT' ? PEAK_LEVEL - 1 : RELIEF_LEVEL,
    );
    if (before === 'ELITE' || (isFight(before) && !isFight(type))) top = Math.min(top, previous - 1);
    return [type === 'ELITE' ? previous + 1 : 1, Math.max(1, top)];
  };

  for (const [room, type] of types.entries()) {
    const [low, high] = boundsAt(room);
    let level = clamp(wanted[room]!, low, high);
    const repeats = level === levels[room - 1];
    // A third room at one level would start a flat stretch. Where the next room cannot climb, this one dips.
    if (repeats && level === levels[room - 2]) level = level < high ? level + 1 : Math.max(low, level - 1);
    else if (repeats && type === 'COMBAT' && types[room + 1] === 'COMBAT' && capAt(room + 1) <= level)
      level = Math.max(low, level - 1);
    if (level >= PEAK_LEVEL && (levels[room - 1] ?? 0) < PEAK_LEVEL) peaks.push(room);
    levels.push(level);
  }
  return levels;
}
