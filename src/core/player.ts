import { expectNumber, expectOptions, expectThat } from './errors.js';
import { clamp, type Seconds } from './math.js';
import type { PlayerRules } from './profile/types.js';

/** How the player is doing. A field that was never given has no effect. */
export interface PlayerState {
  /** Out of `maxHealth`, or out of 1 when that is not given. */
  health?: number;
  maxHealth?: number;
  /** The share of ammunition, mana or the like that is left, 0..1. */
  resources?: number;
  killStreak?: number;
  /** Goes back to 0 in each new room. */
  timeInRoom?: Seconds;
}

export const PLAYER_FIELDS = ['health', 'maxHealth', 'resources', 'killStreak', 'timeInRoom'] as const;

export const DEFAULT_PLAYER_RULES: PlayerRules = {
  criticalHealth: { below: 0.3, factor: 1.5 },
  lowHealth: { below: 0.5, factor: 1.2 },
  lowResources: { below: 0.2, factor: 1.3 },
  killStreak: { above: 5, factor: 0.85 },
  timeInRoom: { above: 60, factor: 1.1 },
};

/** What is wrong with one field of a player's state, as "what is accepted". Undefined when it is fine. */
export function playerFieldProblem(field: string, value: unknown): string | undefined {
  if (!(PLAYER_FIELDS as readonly string[]).includes(field))
    return `one of the fields ${PLAYER_FIELDS.join(', ')}`;
  if (!Number.isFinite(value)) return 'a finite number';
  return field === 'maxHealth' && (value as number) <= 0 ? 'a number above 0' : undefined;
}

export function playerFactor(player: PlayerState, rules: PlayerRules): number {
  // NaN fails every comparison, which is how a missing field comes to have no effect.
  const { health = NaN, maxHealth = 1, resources = NaN, killStreak = NaN, timeInRoom = NaN } = player;
  const share = health / maxHealth;
  let factor = 1;
  if (share < rules.criticalHealth.below) factor = rules.criticalHealth.factor;
  else if (share < rules.lowHealth.below) factor = rules.lowHealth.factor;
  if (resources < rules.lowResources.below) factor *= rules.lowResources.factor;
  if (killStreak > rules.killStreak.above) factor *= rules.killStreak.factor;
  if (timeInRoom > rules.timeInRoom.above) factor *= rules.timeInRoom.factor;
  return factor;
}

/** A value times the player factor, within 0..1. `rules` replaces thresholds and factors, as in a profile. */
export function calculateDynamicTension(
  value: number,
  player: PlayerState,
  rules?: Partial<PlayerRules>,
): number {
  expectNumber(value, 'calculateDynamicTension: value');
  expectThat(player && typeof player === 'object', 'calculateDynamicTension: player', 'an object', player);
  for (const field of PLAYER_FIELDS) {
    const problem = player[field] === undefined ? undefined : playerFieldProblem(field, player[field]);
    expectThat(!problem, `calculateDynamicTension: player.${field}`, problem ?? '', player[field]);
  }
  if (rules)
    expectOptions(
      rules,
      'calculateDynamicTension',
      Object.keys(DEFAULT_PLAYER_RULES) as (keyof PlayerRules)[],
    );
  return clamp(value * playerFactor(player, { ...DEFAULT_PLAYER_RULES, ...rules }));
}
