import type { Mechanics } from 'tension-engine';
import type { MonsterKind } from '../../scene/cast.js';
import { distance, nearest, type Point, type Size } from '../../scene/geometry.js';
import type { Biome } from '../../scene/room/biomes.js';
import { isWedged, layoutRoom, roomSize } from '../../scene/room/layout.js';
import { ROAR, throneOf } from './bosses.js';
import { stepHero } from './hero.js';
import { stepLoot, stockShop } from './loot.js';
import { stepMonster } from './monsters.js';
import { reshape } from './reshape.js';
import { stepShots } from './shots.js';
import { BOSS_PHASES, MONSTERS, PACE, PURSE, RABBLE, ROOM_AREA, STEP, UNPACED } from './tables.js';
import type { Input, Monster, RoomPlan } from './types.js';
import { bodyAt, World } from './world.js';

/** Seconds that the picture takes to fade between rooms. */
export const FADE = 0.3;
/** An edited profile can ask for any number of enemies. The room holds this many. */
const MOST_MONSTERS = 30;
/** A browser's address bar, coming and going, changes the room's width by less than this share. */
const WORTH_RESHAPING = 0.15;
const FIRST_CAVE = 3;
const VICTORY_PAUSE = 3.2;
/** A fight ends early when the room has stood empty this long. */
const LULL = 2.2;

const GREETINGS = new Map([
  ['EVENT', 'Touch the water for a gift'],
  ['REST', 'Stand by the fire to mend'],
  ['SHOP', 'Stand at a pedestal to buy'],
  ['TREASURE', 'The chest is not even locked'],
  ['ELITE', 'Its keeper is at home'],
]);

/** One run of the roguelike. Pure and seeded: it knows nothing of the screen, the clock or the engine. */
export class Game extends World {
  plan: readonly RoomPlan[] = [];
  roomIndex = -1;
  /** Seconds since the hero stepped into the doorway, or null. */
  leaving: number | null = null;
  /** How many monsters this room holds at once. */
  capacity = 0;
  /** False with the engine off: every room is then filled alike, and topped up on a timer. */
  paced = true;
  #screen: Size;
  #siegeEnds = 0;
  #emptyFor = 0;

  constructor(seed: number, screen: Size = { width: 16, height: 9 }) {
    super(seed, roomSize(screen, ROOM_AREA));
    this.#screen = screen;
  }

  /** The boss or elite of this room, while it lives. */
  get champion(): Monster | undefined {
    return this.monsters.find(({ kind }) => kind === 'knight' || BOSS_PHASES[kind]);
  }

  get nearestThreat(): number {
    const monster = nearest(this.hero, this.monsters);
    return monster ? distance(monster, this.hero) : Infinity;
  }

  /** Monsters, with every eight orbs in the air counting as one more. */
  get threats(): number {
    return this.monsters.length + this.shots.filter(({ hostile }) => hostile).length / 8;
  }

  /** Whether the game is taking advice on spawns just now. */
  get wantsSpawns(): boolean {
    return this.paced && this.#besieged;
  }

  /** Whether more monsters may still join this fight. */
  get #besieged(): boolean {
    return (
      this.stage === 'fight' &&
      (this.room.type === 'BOSS' ? !!this.champion : this.timeInRoom < this.#siegeEnds)
    );
  }

  /** The way leads down into the caves, past the boss that lives there, and up into the keep again. */
  get biome(): Biome {
    const lair = this.plan.findIndex(({ type }) => type === 'BOSS');
    const below = this.roomIndex >= FIRST_CAVE && this.roomIndex <= lair + 1;
    return below && !this.isLastRoom ? 'caves' : 'keep';
  }

  get isLastRoom(): boolean {
    return this.roomIndex === this.plan.length - 1;
  }

  start(plan: readonly RoomPlan[]): void {
    this.plan = plan;
    this.#enterNextRoom();
  }

  /** Each room takes the screen's shape as it is entered, and again if that changes much, as when a phone is turned. */
  fit(screen: Size): void {
    this.#screen = screen;
    const size = roomSize(screen, ROOM_AREA);
    if (Math.abs(Math.log(size.width / this.layout.width)) > WORTH_RESHAPING) reshape(this, size);
  }

  /** Fills the room that has just been entered. A boss comes alone, and its room holds a third as many. */
  populate({ difficulty, enemies, reward }: Mechanics): void {
    if (this.stage !== 'waiting') return;
    const { type } = this.room;
    this.stage = 'fight';
    this.pace = PACE.get(difficulty) ?? 1;
    this.purse = PURSE.get(reward) ?? 5;
    this.capacity = Math.min(MOST_MONSTERS, type === 'BOSS' ? Math.ceil(enemies.max / 3) : enemies.max);
    this.#siegeEnds = 11 + this.capacity;
    if (type === 'BOSS') return this.#summonBoss();
    if (type === 'ELITE') this.addMonster('knight', throneOf(this));
    const count = Math.min(this.capacity, Math.max(1, this.dice.whole(enemies.min, enemies.max)));
    while (this.monsters.length < count) this.spawn();
  }

  /** Brings in one of the rabble, well away from the hero. */
  spawn(name?: string): void {
    const { floor } = this.layout;
    const kind = (RABBLE.find((row) => row.name === name) ?? this.dice.pick(RABBLE)).name;
    let place: Point;
    do
      place = {
        x: this.dice.between(floor.left + 40, floor.right - 40),
        y: this.dice.between(floor.top + 40, floor.bottom - 20),
      };
    while (distance(place, this.hero) < 170 || isWedged(place, 18, this.layout.props));
    this.addMonster(kind, place).timer += this.dice.between(0, 0.5);
  }

  step(input: Input): void {
    for (const bodies of [[this.hero], this.monsters, this.shots, this.pickups]) {
      for (const body of bodies) [body.last.x, body.last.y] = [body.x, body.y];
    }
    if (this.outcome) return;
    this.timeInRoom += STEP;
    if (this.leaving !== null) {
      if ((this.leaving += STEP) >= FADE) this.#enterNextRoom();
      return;
    }
    if (!this.paced) this.#spawnOnTimer();
    stepHero(this, input);
    for (const monster of this.monsters) stepMonster(this, monster);
    stepShots(this);
    stepLoot(this);
    this.#emptyFor = this.monsters.length > 0 ? 0 : this.#emptyFor + STEP;
    if (this.stage === 'fight' && this.#emptyFor > (this.#besieged ? LULL : 0)) this.#clearRoom();
    if (this.stage !== 'clear') return;
    const { door } = this.layout;
    if (this.isLastRoom) {
      if (this.#emptyFor > VICTORY_PAUSE) this.finish('victory');
    } else if (Math.abs(this.hero.x - door.x) < 34 && this.hero.y < door.y + 14) this.leaving = 0;
  }

  #spawnOnTimer(): void {
    this.populate(UNPACED.mechanics);
    const due = this.timeInRoom % UNPACED.interval < STEP;
    if (due && this.#besieged && this.monsters.length < this.capacity) this.spawn();
  }

  #summonBoss(): void {
    const kind: MonsterKind = this.isLastRoom ? 'king' : 'watcher';
    const boss = Object.assign(this.addMonster(kind, throneOf(this)), {
      state: 'roaming',
      timer: ROAR,
      age: 0,
    });
    // It lands on the beat, wherever the hero happens to stand.
    this.hero.shielded = ROAR;
    this.emit('effect', 'roar', boss, kind);
    this.emit('notice', MONSTERS[kind].name, BOSS_PHASES[kind]?.[0]?.cry ?? '');
  }

  #clearRoom(): void {
    this.stage = 'clear';
    this.shots = this.shots.filter(({ hostile }) => !hostile);
    this.blasts = [];
    this.drop('coin', this.layout.centre, this.purse);
    this.emit('cleared');
  }

  #enterNextRoom(): void {
    const room = this.plan[++this.roomIndex];
    if (!room) return this.finish('victory');
    const fight = ['COMBAT', 'ELITE', 'BOSS'].includes(room.type);
    const look = room.type === 'BOSS' && !this.isLastRoom ? 'LAIR' : room.type;
    const layout = layoutRoom(
      look,
      roomSize(this.#screen, ROOM_AREA),
      this.roomIndex + 4 * this.dice.whole(0, 999),
      this.biome,
    );
    Object.assign(this, { room, layout, monsters: [], shots: [], blasts: [], pickups: [] });
    Object.assign(this, { stage: fight ? 'waiting' : 'clear', visited: false, leaving: null, timeInRoom: 0 });
    Object.assign(this.hero, bodyAt({ x: layout.door.x, y: layout.floor.bottom - 26 }));
    this.hero.streak = 0;
    this.#emptyFor = 0;
    if (room.type === 'SHOP') stockShop(this);
    this.emit('notice', layout.theme.name, GREETINGS.get(room.type) ?? '');
    if (!this.paced) this.populate(UNPACED.mechanics);
    this.emit('door', room);
  }
}
