import { expectNumber, expectThat } from '../../errors.js';
import { numberOption, readOptions } from '../options.js';

/** The figures of `getBaseTension`. Positions are shares of the run, 0..1. */
export interface BaseTensionOptions {
  /** The height of the S-shaped climb. Default 0.7. */
  climb?: number;
  /** Where the climb is steepest. Default 0.5. */
  midpoint?: number;
  /** Default 10. */
  steepness?: number;
  /** The height of the bump. Default 0.3. */
  bump?: number;
  /** Where the bump stands when no boss is given. Default 0.85. */
  bumpAt?: number;
  /** How far the bump reaches to each side. Default 0.1. */
  bumpWidth?: number;
}

/** The figures of `getRelaxationModifier`. */
export interface RelaxationOptions {
  /** How many rooms after a boss are relaxed. Default 2. */
  rooms?: number;
  /** Default 0.3. */
  modifier?: number;
}

type Shape = Required<BaseTensionOptions>;
const SHAPE: Shape = { climb: 0.7, midpoint: 0.5, steepness: 10, bump: 0.3, bumpAt: 0.85, bumpWidth: 0.1 };
const RELAXATION: Required<RelaxationOptions> = { rooms: 2, modifier: 0.3 };

function readShape(options: BaseTensionOptions): Shape {
  return readOptions('getBaseTension', options, {
    climb: numberOption(SHAPE.climb, 0, 1),
    midpoint: numberOption(SHAPE.midpoint, 0, 1),
    steepness: numberOption(SHAPE.steepness),
    bump: numberOption(SHAPE.bump, 0, 1),
    bumpAt: numberOption(SHAPE.bumpAt, 0, 1),
    bumpWidth: numberOption(SHAPE.bumpWidth, 1e-6, 1),
  });
}

/** The formula with no checks. `distance` is to the bump, and like `progress` is a share of the run. */
export function baseTensionAt(
  progress: number,
  distance = Math.abs(progress - SHAPE.bumpAt),
  shape = SHAPE,
): number {
  const climb = shape.climb / (1 + Math.exp(-shape.steepness * (progress - shape.midpoint)));
  return Math.min(1, climb + shape.bump * Math.max(0, 1 - distance / shape.bumpWidth));
}

/** Throws for the first boss that is not a room of the run. */
export function expectBosses(bosses: readonly number[], field: string, totalRooms = Infinity): void {
  expectThat(Array.isArray(bosses), field, 'a list of room numbers', bosses);
  const bad = bosses.findIndex((boss) => !Number.isInteger(boss) || boss < 0 || boss >= totalRooms);
  const accepted = totalRooms < Infinity ? `from 0 to ${totalRooms - 1}` : 'of 0 or more';
  expectThat(bad < 0, `${field}[${bad}]`, `a whole room number ${accepted}`, bosses[bad]);
}

/**
 * The value (0..1) that a room would have on a smooth run: an S-shaped climb with one bump. The bump stands
 * at 85% of the run, or at the nearest of `bossRooms`. Rooms count from 0.
 */
export function getBaseTension(
  room: number,
  totalRooms: number,
  bossRooms: readonly number[] = [],
  options?: BaseTensionOptions,
): number {
  expectNumber(totalRooms, 'getBaseTension: totalRooms', 1);
  expectNumber(room, 'getBaseTension: room', 0);
  expectBosses(bossRooms, 'getBaseTension: bossRooms', totalRooms);
  const shape = options === undefined ? SHAPE : readShape(options);
  const progress = room / totalRooms;
  const distance =
    bossRooms.length > 0
      ? bossRooms.reduce((nearest, boss) => Math.min(nearest, Math.abs(boss - room)), Infinity) / totalRooms
      : Math.abs(progress - shape.bumpAt);
  return baseTensionAt(progress, distance, shape);
}

/** What to multiply a room's tension by: 0.3 in the two rooms after a boss, else 1. A boss is never relaxed. */
export function getRelaxationModifier(
  room: number,
  bossRooms: readonly number[],
  options?: RelaxationOptions,
): number {
  expectNumber(room, 'getRelaxationModifier: room', 0);
  expectBosses(bossRooms, 'getRelaxationModifier: bossRooms');
  const { rooms, modifier } =
    options === undefined
      ? RELAXATION
      : readOptions('getRelaxationModifier', options, {
          rooms: numberOption(RELAXATION.rooms),
          modifier: numberOption(RELAXATION.modifier, 0, 1),
        });
  if (bossRooms.includes(room)) return 1;
  return bossRooms.some((boss) => room > boss && room - boss <= rooms) ? modifier : 1;
}
