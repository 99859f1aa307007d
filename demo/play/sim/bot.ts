import { MONSTER_LOOKS } from '../../scene/cast.js';
import { angleTo, distance, nearest, TAU, type Point } from '../../scene/geometry.js';
import { Dice } from '../../scene/random.js';
import { keepOnFloor } from '../../scene/room/layout.js';
import type { Game } from './game.js';
import { centrepieceOf, isBoon } from './loot.js';
import { BLAST, HERO, STEP } from './tables.js';
import type { Body, Input } from './types.js';

const STILL: Point = { x: 0, y: 0 };
const MOVES: readonly Point[] = [
  STILL,
  ...Array.from({ length: 16 }, (_, i) => ({ x: Math.cos((i / 16) * TAU), y: Math.sin((i / 16) * TAU) })),
];
/** Seconds ahead at which a move is judged. */
const HORIZONS = [0.1, 0.22, 0.38] as const;
const DUELLING_RANGE = 190;
/** Seconds that it spends looking round a quiet room. */
const DAWDLE = 4.5;
/** After this many seconds with nothing gained, it spends one more walking somewhere else. */
const PATIENCE = 7;

interface Danger extends Body {
  reach: number;
}

/** Plays through the same `Input` as a person, with a person's faults: it reacts late and overlooks things. */
export class Bot {
  readonly #game: Game;
  readonly #dice: Dice;
  readonly #skill: number;
  #input: Input = { move: STILL, aim: null, dash: false };
  #wait = 0;
  #progress = 0;
  #progressAt = 0;
  #detour: Point = STILL;

  /** `skill` is 0..1. */
  constructor(game: Game, seed: number, skill = 0.6) {
    this.#game = game;
    this.#dice = new Dice(~seed);
    this.#skill = skill;
  }

  /** Call once a step. */
  decide(): Input {
    if ((this.#wait -= STEP) > 0) return this.#input;
    const game = this.#game;
    const clumsiness = 1 - this.#skill;
    this.#wait = game.stage === 'fight' ? 0.1 + clumsiness * 0.3 : 0.08;
    const dangers = this.#noticeDangers();
    const detour = this.#chooseDetour();
    const goal = detour ? (place: Point): number => distance(place, detour) : this.#chooseGoal();
    const costs = MOVES.map((move) => this.#risk(move, dangers) + goal(this.#after(move, 0.16)));
    const move = MOVES[costs.indexOf(Math.min(...costs))] ?? STILL;
    const target = nearest(
      game.hero,
      game.monsters.filter(({ state }) => state !== 'arriving'),
    );
    const aim = target ? angleTo(game.hero, target) + this.#dice.spread(clumsiness * 0.3) : null;
    const dash = this.#risk(move, dangers) > 250 && this.#dice.chance(this.#skill * 0.6);
    return (this.#input = { move, aim, dash });
  }

  /** It plans only a step ahead, so it needs a way out when a prop stands between it and its goal. */
  #chooseDetour(): Point | null {
    const { hero, champion, roomIndex, timeInRoom, layout } = this.#game;
    const progress = roomIndex * 1e6 + hero.kills * 1e3 + hero.coins - (champion?.health ?? 0);
    if (progress !== this.#progress || timeInRoom - this.#progressAt > PATIENCE + 1) {
      [this.#progress, this.#progressAt] = [progress, timeInRoom];
      this.#detour = {
        x: layout.centre.x + this.#dice.spread(200),
        y: layout.centre.y + this.#dice.spread(150),
      };
    }
    return timeInRoom - this.#progressAt > PATIENCE ? this.#detour : null;
  }

  #noticeDangers(): Danger[] {
    const { monsters, shots, blasts } = this.#game;
    return [
      ...monsters.map((monster) => ({ ...monster, reach: MONSTER_LOOKS[monster.kind].radius + 42 })),
      ...shots.filter(({ hostile }) => hostile).map((shot) => ({ ...shot, reach: 34 })),
      ...blasts.map((blast) => ({ ...blast, last: blast, vx: 0, vy: 0, reach: BLAST.radius + 24 })),
    ].filter(() => this.#dice.chance(0.4 + this.#skill * 0.6));
  }

  /** Returns how bad it is to be at a place, dangers aside. */
  #chooseGoal(): (place: Point) => number {
    const game = this.#game;
    const { hero, pickups, layout } = game;
    const approach =
      (goal: Point, gap = 0) =>
      (place: Point): number =>
        Math.abs(distance(place, goal) - gap);
    if (game.stage === 'clear') {
      const ware = pickups.find(({ price }) => price > 0 && price <= hero.coins);
      const centrepiece = game.visited ? undefined : centrepieceOf(game);
      if (centrepiece) return approach(centrepiece, centrepiece.radius + 14);
      if (ware) return approach(ware);
      const gift = pickups.some(({ loot, price }) => price === 0 && (isBoon(loot) || loot === 'coin'));
      const lingers = gift || game.isLastRoom || game.timeInRoom < DAWDLE;
      return approach(lingers ? hero : { x: layout.door.x, y: layout.door.y - 20 });
    }
    const heart = hero.health < hero.maxHealth ? pickups.find(({ loot }) => loot === 'heart') : undefined;
    const foe = nearest(hero, game.monsters);
    const home = { x: layout.centre.x, y: layout.centre.y + 90 };
    const wish = heart
      ? approach(heart)
      : foe
        ? approach(foe, this.#hidden(foe) ? 0 : DUELLING_RANGE)
        : approach(home);
    return (place) => wish(place) * 0.5 + distance(place, home) * 0.18;
  }

  /** Whether a prop stands in the line of fire. */
  #hidden(foe: Point): boolean {
    const { hero, layout } = this.#game;
    const direct = distance(hero, foe);
    return layout.props.some(
      (prop) => prop.radius > 0 && distance(hero, prop) + distance(prop, foe) < direct + 5,
    );
  }

  #after(move: Point, seconds: number): Point {
    const { hero, layout } = this.#game;
    const place = { x: hero.x + move.x * HERO.speed * seconds, y: hero.y + move.y * HERO.speed * seconds };
    keepOnFloor(place, HERO.radius, layout);
    return place;
  }

  #risk(move: Point, dangers: readonly Danger[]): number {
    let risk = 0;
    for (const seconds of dangers.length > 0 ? HORIZONS : []) {
      const place = this.#after(move, seconds);
      for (const { x, y, vx, vy, reach } of dangers) {
        const gap = Math.sqrt((x + vx * seconds - place.x) ** 2 + (y + vy * seconds - place.y) ** 2);
        if (gap < reach) risk += (1 - gap / reach) * 400;
      }
    }
    return risk;
  }
}
