import type * as v from 'valibot';
import type { RoomType } from '../../bus/types.js';
import { expectThat } from '../../errors.js';
import type { Seconds } from '../../math.js';
import { Random, type Seed } from '../../random.js';
import { countOption, numberOption, readOptions, seedOption } from '../options.js';
import { expectBosses } from './formulas.js';
import { MAX_FIGHTS, MAX_RELIEF_GAP, MAX_ROOMS, type RoomLengths, roomLengthsOption } from './rooms.js';

/** The figures that decide where relief goes. */
export interface ScheduleOptions {
  /** Default 1. */
  seed?: Seed;
  /** The most fights in a row. Default 4. */
  maxFights?: number;
  /** The longest expected play without relief. Default 420. */
  maxReliefGap?: Seconds;
  roomLengths?: RoomLengths;
}

export interface Schedule extends Required<ScheduleOptions> {
  roomLengths: Required<RoomLengths>;
}

/** Drawn with equal chance, so half of all breaks are events. */
const BREAKS: readonly RoomType[] = ['EVENT', 'EVENT', 'REST', 'TREASURE'];

/** The shortest run with space for a first boss, its REST and SHOP, and a fight or two before them. */
const ROOMS_FOR_TWO_BOSSES = 7;

export function scheduleEntries(): { [Key in keyof Schedule]: v.GenericSchema<unknown, Schedule[Key]> } {
  return {
    seed: seedOption(),
    maxFights: countOption(MAX_FIGHTS, 1, 1000),
    maxReliefGap: numberOption(MAX_RELIEF_GAP, 1),
    roomLengths: roomLengthsOption(),
  };
}

/** The bosses in rising order, each once. `fields` name the two arguments in errors. */
export function readBosses(
  rooms: number,
  bosses: readonly number[] | undefined,
  fields: [rooms: string, bosses: string],
): number[] {
  const fits = Number.isInteger(rooms) && rooms >= 1 && rooms <= MAX_ROOMS;
  expectThat(fits, fields[0], `a whole number from 1 to ${MAX_ROOMS}`, rooms);
  if (bosses === undefined) return rooms < ROOMS_FOR_TWO_BOSSES ? [rooms - 1] : [(rooms - 1) >> 1, rooms - 1];
  expectBosses(bosses, fields[1], rooms);
  return [...new Set(bosses)].sort((a, b) => a - b);
}

/** Places what the bosses dictate, in order of precedence. The other rooms stay undefined. */
function placeFixedRooms(rooms: number, bosses: readonly number[]): (RoomType | undefined)[] {
  const types = Array.from<RoomType | undefined>({ length: rooms });
  const claim = (index: number, type: RoomType): void => {
    if (index >= 0 && index < rooms) types[index] ??= type;
  };
  for (const boss of bosses) claim(boss, 'BOSS');
  claim(0, 'EVENT');
  for (const boss of bosses) claim(boss + 1, 'REST');
  for (const boss of bosses) claim(boss + 2, 'SHOP');
  if (bosses.length > 0) claim(bosses.at(-1)! - 1, 'TREASURE');
  return types;
}

/** How many ordinary fights fit in one stretch that ends in this many bosses. */
function capacity(bosses: number, { maxFights, maxReliefGap, roomLengths }: Schedule): number {
  const byTime = Math.floor((maxReliefGap - bosses * roomLengths.BOSS) / roomLengths.COMBAT);
  return Math.max(0, Math.min(maxFights - bosses, byTime));
}

/** Cuts free rooms into as few stretches of fights as the limits allow, with one break between each two. */
function cutIntoStretches(rooms: number, bosses: number, schedule: Schedule, random: Random): number[] {
  const full = Math.max(1, capacity(0, schedule));
  const last = bosses > 0 ? capacity(bosses, schedule) : full;
  const breaks = Math.max(0, Math.ceil((rooms - last) / (full + 1)));
  const sizes = [...Array.from({ length: breaks }, () => full), last];
  for (let spare = breaks * (full + 1) + last - rooms; spare > 0; spare--) {
    // A stretch gives up its last fight only when no other has one to spare.
    const least = sizes.some((size) => size > 1) ? 1 : 0;
    let at = Math.floor(random.next() * sizes.length);
    while (sizes[at]! <= least) at = (at + 1) % sizes.length;
    sizes[at]!--;
  }
  return sizes;
}

/** A stretch of fights. An ELITE tops it if there is time, but never first and never just before a boss. */
function fillStretch(size: number, bosses: number, schedule: Schedule, random: Random): RoomType[] {
  const { COMBAT, ELITE, BOSS } = schedule.roomLengths;
  const types = Array.from<unknown, RoomType>({ length: size }, () => 'COMBAT');
  const latest = size - (bosses > 0 ? 2 : 1);
  const hasTime = (size - 1) * COMBAT + ELITE + bosses * BOSS <= schedule.maxReliefGap;
  if (latest >= 1 && hasTime) types[latest > 1 && random.next() < 0.35 ? latest - 1 : latest] = 'ELITE';
  return types;
}

export function scheduleRooms(
  rooms: number,
  bosses: readonly number[],
  schedule: Schedule,
  random: Random,
): RoomType[] {
  const types = placeFixedRooms(rooms, bosses);
  for (let at = 0; at < rooms; at++) {
    if (types[at]) continue;
    let end = at;
    while (end < rooms && !types[end]) end++;
    let bossesAfter = 0;
    while (types[end + bossesAfter] === 'BOSS') bossesAfter++;
    const sizes = cutIntoStretches(end - at, bossesAfter, schedule, random);
    for (const [stretch, size] of sizes.entries()) {
      const isLast = stretch === sizes.length - 1;
      for (const type of fillStretch(size, isLast ? bossesAfter : 0, schedule, random)) types[at++] = type;
      // A break that follows other relief is an EVENT, which can take a level of its own.
      if (!isLast) types[at++] = size === 0 ? 'EVENT' : BREAKS[Math.floor(random.next() * BREAKS.length)];
    }
  }
  return types as RoomType[];
}

/**
 * The type of each room in a run: the bosses, the relief that follows them, and breaks between the fights.
 * Without `bossRooms`, a boss stands about midway and one in the last room.
 */
export function scheduleRelaxation(
  totalRooms: number,
  bossRooms?: readonly number[],
  options: ScheduleOptions = {},
): RoomType[] {
  const bosses = readBosses(totalRooms, bossRooms, [
    'scheduleRelaxation: totalRooms',
    'scheduleRelaxation: bossRooms',
  ]);
  const schedule = readOptions('scheduleRelaxation', options, scheduleEntries());
  return scheduleRooms(totalRooms, bosses, schedule, new Random(schedule.seed));
}
