import type { Explanation, TensionBus } from 'tension-engine';
import type { Point } from '../scene/geometry.js';
import type { Game } from './sim/game.js';
import { isBoon } from './sim/loot.js';
import { BOSS_PHASES, MONSTERS } from './sim/tables.js';
import type { Boon, RoomPlan } from './sim/types.js';

/** What the HUD shows: a copy of the game and the bus, taken a few times a second. */
export interface Readout {
  health: number;
  maxHealth: number;
  mana: number;
  coins: number;
  boons: readonly Boon[];
  dashReady: boolean;
  plan: readonly RoomPlan[];
  roomIndex: number;
  champion: { name: string; share: number; phases: number } | null;
  awaitingBoss: boolean;
  /** In pixels of the stage: `y` is just under the pedestal, and `top` just over the ware. */
  wares: (Point & { top: number; boon: Boon; price: number })[];
  value: number;
  level: number;
  bpm: number;
  explanation: Explanation;
}

export function readOut(game: Game, bus: TensionBus, toPixel: (place: Point) => Point): Readout {
  const { hero, champion, plan, roomIndex } = game;
  const { health, maxHealth, mana, coins } = hero;
  const { value, level } = bus.frame;
  return {
    health,
    maxHealth,
    mana,
    coins,
    plan,
    roomIndex,
    value,
    level,
    bpm: bus.tempo(),
    explanation: bus.explain(),
    boons: [...hero.boons],
    dashReady: hero.dashReload <= 0,
    awaitingBoss: game.stage === 'waiting',
    champion: champion
      ? {
          name: MONSTERS[champion.kind].name,
          share: champion.health / champion.maxHealth,
          phases: BOSS_PHASES[champion.kind]?.length ?? 1,
        }
      : null,
    wares: game.pickups.flatMap(({ loot, price, x, y }) => {
      if (price === 0 || !isBoon(loot)) return [];
      const pixel = toPixel({ x, y: y + 12 });
      const top = Math.round(toPixel({ x, y: y - 62 }).y);
      return [{ x: Math.round(pixel.x), y: Math.round(pixel.y), top, boon: loot, price }];
    }),
  };
}
