import * as v from 'valibot';
import { expectThat } from '../../errors.js';
import type { Seconds } from '../../math.js';
import type { Seed } from '../../random.js';
import { fields, range } from '../../schema.js';
import { busOption, type FollowOptions } from '../follower.js';
import {
  atLeast,
  countOption,
  numberOption,
  group,
  listOf,
  readOptions,
  seedOption,
  secondsPairOption,
  text,
} from '../options.js';

export const DIRECTOR_PHASES = ['build-up', 'sustain', 'fade', 'relax'] as const;
/** The director goes round these four in order. */
export type DirectorPhase = (typeof DIRECTOR_PHASES)[number];

/** A row of the director's table of enemies. */
export interface EnemyCost {
  name: string;
  /** What one takes from the budget. */
  cost: number;
  /** Its share of the spawns, relative to the others. Default 1. */
  weight?: number;
}

/** With a `bus`, the director reads its stress and knows its boss rooms. */
export interface DirectorOptions extends FollowOptions {
  /** Default 1. */
  seed?: Seed;
  /** The intensity that ends the build-up. The peak range runs from here to 1. Default 0.7. */
  peakThreshold?: number;
  /** The intensity that a player who is not engaged loses each second. Default 0.03. */
  decayRate?: number;
  /** Default [3, 5]. */
  sustain?: readonly [Seconds, Seconds];
  /** Default [30, 45]. */
  relax?: readonly [Seconds, Seconds];
  /** How much `travel`, in the game's units, ends a relax early. Default: none does. */
  relaxDistance?: number;
  /** Default: one kind, `enemy`, at cost 1. */
  enemies?: readonly EnemyCost[];
  /** The most enemies alive at once. Default 12. */
  populationCap?: number;
  /** The budget gained each second. Defaults 0.5, 0.5, 0 and 0.05. */
  budgetRates?: Partial<Record<DirectorPhase, number>>;
  /** The most that can be saved up. Default 4, or the dearest enemy's cost if that is more. */
  maxBudget?: number;
}

/** A `Director`'s state as plain JSON. */
export interface DirectorSnapshot {
  version: 1;
  kind: 'Director';
  phase: DirectorPhase;
  /** Of a sustain or a relax. */
  timeLeft: Seconds;
  travelled: number;
  bossFight: boolean;
  pressure: number;
  random: number;
  spawns: { budget: number; random: number };
  players: { id: string; intensity: number; stress: number | null; engaged: boolean }[];
  /** Since `startRoom`. */
  room?: { remaining: number; alive: number; cleared: boolean };
}

export interface DirectorSettings
  extends FollowOptions, Required<Omit<DirectorOptions, 'bus' | 'enemies' | 'budgetRates'>> {
  enemies: Required<EnemyCost>[];
  budgetRates: Record<DirectorPhase, number>;
}

export function readDirectorOptions(options: DirectorOptions): DirectorSettings {
  const enemy = fields({ name: text(), cost: range(0.001, 1e9), weight: numberOption(1, 0, 1e9) });
  const settings = readOptions('Director', options, {
    bus: busOption(),
    seed: seedOption(),
    peakThreshold: numberOption(0.7, 0.01, 1),
    decayRate: numberOption(0.03),
    sustain: secondsPairOption(3, 5),
    relax: secondsPairOption(30, 45),
    relaxDistance: v.optional(atLeast(0)),
    enemies: v.optional(listOf(enemy, 1, 1000), [{ name: 'enemy', cost: 1 }]),
    populationCap: countOption(12, 0, 100_000),
    budgetRates: group({
      'build-up': numberOption(0.5, 0, 1e9),
      sustain: numberOption(0.5, 0, 1e9),
      fade: numberOption(0, 0, 1e9),
      relax: numberOption(0.05, 0, 1e9),
    }),
    maxBudget: v.optional(atLeast(0)),
  });
  const enemies = settings.enemies.filter(({ weight }) => weight > 0);
  expectThat(
    enemies.length > 0,
    'Director: options.enemies',
    'an enemy with a weight above 0',
    options.enemies,
  );
  const dearest = Math.max(...enemies.map(({ cost }) => cost));
  const { maxBudget = Math.max(4, dearest), relaxDistance = Infinity } = settings;
  const accepted = `at least the dearest enemy's cost (${dearest})`;
  expectThat(maxBudget >= dearest, 'Director: options.maxBudget', accepted, maxBudget);
  return { ...settings, enemies, maxBudget, relaxDistance };
}
