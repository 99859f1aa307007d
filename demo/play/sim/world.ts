import type { MonsterKind } from '../../scene/cast.js';
import { TAU, type Point, type Size } from '../../scene/geometry.js';
import { Dice } from '../../scene/random.js';
import { isWedged, keepOnFloor, layoutRoom, type Layout } from '../../scene/room/layout.js';
import { ARRIVAL, HERO, MONSTERS } from './tables.js';
import type {
  Blast,
  Body,
  GameEvents,
  Hero,
  Loot,
  Monster,
  Outcome,
  Pickup,
  RoomPlan,
  Shot,
} from './types.js';

export function bodyAt({ x, y }: Point, angle = 0, speed = 0): Body {
  return { x, y, last: { x, y }, vx: Math.cos(angle) * speed, vy: Math.sin(angle) * speed };
}

/** All that is in the game, and the few ways to add to it. The rules that move it are in the files beside. */
export class World {
  readonly dice: Dice;
  readonly hero: Hero = {
    ...bodyAt({ x: 0, y: 0 }),
    facing: -1,
    health: HERO.health,
    maxHealth: HERO.health,
    mana: 1,
    coins: 0,
    kills: 0,
    streak: 0,
    boons: [],
    crowned: false,
    reload: 0,
    dashing: 0,
    dashReload: 0,
    shielded: 0,
  };
  monsters: Monster[] = [];
  shots: Shot[] = [];
  blasts: Blast[] = [];
  pickups: Pickup[] = [];
  layout: Layout;
  room: RoomPlan = { type: 'EVENT', level: 1 };
  /** `waiting` is the hush before a boss. The gate is up once the room is `clear`. */
  stage: 'waiting' | 'fight' | 'clear' = 'clear';
  /** Whether the room's spring, fire or chest has been used. */
  visited = false;
  /** Multiplies the speed of monsters and their shots. */
  pace = 1;
  purse = 0;
  casts = 0;
  /** The latest run of pickups: how many, and when in the room the last was taken. */
  chain = { length: 0, time: -Infinity };
  timeInRoom = 0;
  outcome: Outcome | null = null;
  readonly #listeners = new Map<keyof GameEvents, ((...details: never) => void)[]>();

  constructor(seed: number, size: Size) {
    this.dice = new Dice(seed);
    this.layout = layoutRoom(this.room.type, size);
  }

  on<Type extends keyof GameEvents>(type: Type, listener: (...details: GameEvents[Type]) => void): void {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  emit<Type extends keyof GameEvents>(type: Type, ...details: GameEvents[Type]): void {
    for (const listener of this.#listeners.get(type) ?? []) listener(...(details as never));
  }

  /** Keeps a body that has moved out of walls and props. A gap too narrow for it stops it, or it could stick there. */
  settle(body: Body, radius: number, props = this.layout.props): void {
    keepOnFloor(body, radius, this.layout, props);
    if (isWedged(body, radius, props)) Object.assign(body, body.last);
  }

  addMonster(kind: MonsterKind, place: Point): Monster {
    const { health } = MONSTERS[kind];
    const monster: Monster = {
      ...bodyAt(place),
      kind,
      health,
      maxHealth: health,
      state: 'arriving',
      timer: ARRIVAL,
      age: this.dice.between(0, 9),
      facing: 0,
      hurt: 0,
      phase: 0,
      attacks: 0,
      volleys: 0,
    };
    this.monsters.push(monster);
    return monster;
  }

  /** Fires `count` hostile orbs spread evenly over `arc`, centred on `angle`. */
  volley(from: Point, angle: number, count: number, arc: number, speed: number): void {
    for (let i = 0; i < count; i++) {
      const heading = angle + ((i - (count - 1) / 2) * arc) / count;
      this.shots.push({ ...bodyAt(from, heading, speed * this.pace), hostile: true, spent: false });
    }
  }

  drop(loot: Loot, place: Point, count = 1): void {
    for (let i = 0; i < count; i++) {
      const body = bodyAt(place, this.dice.between(0, TAU), this.dice.between(60, count > 1 ? 330 : 120));
      this.pickups.push({ ...body, loot, age: 0, price: 0, claim: 0 });
    }
  }

  finish(outcome: Outcome): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.emit('end', outcome);
  }
}
