import * as v from 'valibot';
import type { TensionBus } from '../../bus/bus.js';
import type { Room } from '../../bus/types.js';
import { expectThat } from '../../errors.js';
import { isRecord } from '../../json.js';
import type { Seconds } from '../../math.js';
import { Random } from '../../random.js';
import { fields, validate } from '../../schema.js';
import { tensionSources } from '../fight/tension-sources.js';
import { numberOption, text } from '../options.js';

/** What a simulated player can see and do. */
export interface SimulatedRun {
  /** A bus of this run's own. The player feeds its sources, and the simulation sets its rooms and updates it. */
  readonly bus: TensionBus;
  readonly room: Room;
  /** How many enemies are alive. */
  readonly enemies: number;
  /** From 0 up to 1, drawn from the run's seed. */
  random(): number;
  /** Takes one enemy away. */
  kill(): void;
  /** Counts a death and clears the room. The run goes on, as from a checkpoint. */
  die(): void;
}

/** The built-in model with other figures. What is left out is the average player's. */
export interface PlayerFigures {
  name: string;
  /** What the expected length of a fight is multiplied by. Default 1. */
  slowness?: number;
  /** The mean time to kill one enemy. Default 2.2. */
  killTime?: Seconds;
  /** The mean time between one enemy's hits. Default 45. */
  hitInterval?: Seconds;
  /** The share of full health that a hit takes. Default 0.05. */
  damage?: number;
  /** The share that comes back each second with no enemy alive. Default 0.03. */
  healRate?: number;
  /** The stress that a hit adds. Default 0.12. */
  shock?: number;
  /** How much of that fades each second. Default 0.04. */
  shockDecay?: number;
}

/** A model in the game's own code. */
export interface PlayerScript {
  name: string;
  /** What the expected length of a fight is multiplied by. Default 1. */
  slowness?: number;
  /** Called as each run starts. Returns the function that plays each step. */
  start(run: SimulatedRun): (seconds: Seconds) => void;
}

/** A built-in player's name, other figures for the built-in model, or a model of one's own. */
export type PlayerModel = 'weak' | 'average' | 'strong' | PlayerFigures | PlayerScript;

const SKILLS = {
  weak: { killTime: 3.2, hitInterval: 30, slowness: 1.1 },
  average: { killTime: 2.2, hitInterval: 45 },
  strong: { killTime: 1.4, hitInterval: 70, slowness: 0.9 },
};

/** This many enemies at once add the threats' full weight. */
const OVERWHELMING = 8;
const THREATS = { weight: 0.5 };
const HELD = { decayRate: 0 };
/** Health comes back in steps of this length, so that the bus is told only when something has changed. */
const HEAL_STEP: Seconds = 1;

/**
 * Each event has a timer that carries its remainder over and fires in the step nearest to its time, and each kind
 * of event has its own random stream. That is what makes the results the same at any step.
 */
function startModel(run: SimulatedRun, figures: Required<PlayerFigures>): (seconds: Seconds) => void {
  const { bus } = run;
  const { killTime, hitInterval, damage, healRate, shock } = figures;
  const [killLuck, hitLuck] = [new Random(run.random()), new Random(run.random())];
  const fading = { decayRate: figures.shockDecay };
  const nextKill = (): Seconds => killTime * killLuck.between(0.5, 1.5);
  const nextHit = (): Seconds => -hitInterval * Math.log(1 - hitLuck.next());
  const state = { health: 1, killStreak: 0 };
  const timers = { kill: nextKill(), hit: nextHit(), heal: HEAL_STEP };
  let shownEnemies = -1;

  const setHealth = (health: number): void => {
    state.health = health;
    bus.setPlayer(state);
    bus.addSource('health', tensionSources.lowHealth(health, 1), HELD);
  };
  const takeHit = (): void => {
    const isFatal = state.health - damage <= 1e-9;
    bus.impulse('hits', shock, fading);
    state.killStreak = 0;
    setHealth(isFatal ? 1 : state.health - damage);
    if (isFatal) run.die();
  };
  const kill = (): void => {
    run.kill();
    state.killStreak++;
    bus.setPlayer(state);
  };
  setHealth(1);
  bus.addSource('hits', 0, fading);

  return (seconds) => {
    for (; timers.kill <= seconds / 2 && run.enemies > 0; timers.kill += nextKill()) kill();
    if (run.enemies > 0) {
      timers.hit -= run.enemies * seconds;
      timers.kill -= seconds;
      for (; timers.hit <= 0 && run.enemies > 0; timers.hit += nextHit()) takeHit();
    } else if (state.health < 1 && (timers.heal -= seconds) <= seconds / 2) {
      timers.heal += HEAL_STEP;
      setHealth(Math.min(1, state.health + healRate * HEAL_STEP));
    }
    if (run.enemies === shownEnemies) return;
    shownEnemies = run.enemies;
    bus.addSource('threats', tensionSources.simultaneousThreats(shownEnemies, OVERWHELMING, THREATS), HELD);
  };
}

export function readPlayer(model: PlayerModel, field: string): PlayerScript {
  const isBuiltIn = typeof model === 'string' && Object.hasOwn(SKILLS, model);
  expectThat(isBuiltIn || isRecord(model), field, 'weak, average, strong or a model of your own', model);
  const given = typeof model === 'string' ? { name: model, ...SKILLS[model as keyof typeof SKILLS] } : model;
  const shared = { name: text(), slowness: numberOption(1, 0.01, 100) };
  if ('start' in given) {
    validate(v.object({ ...shared, start: v.function('a function') }), given, field);
    return given as PlayerScript;
  }
  const schema = fields({
    ...shared,
    killTime: numberOption(SKILLS.average.killTime, 0.01),
    hitInterval: numberOption(SKILLS.average.hitInterval, 0.01),
    damage: numberOption(0.05, 0, 1),
    healRate: numberOption(0.03, 0, 1),
    shock: numberOption(0.12, 0, 1),
    shockDecay: numberOption(0.04),
  });
  const figures = validate(schema, given, field);
  return { name: figures.name, slowness: figures.slowness, start: (run) => startModel(run, figures) };
}
