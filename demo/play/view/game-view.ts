import type { Container } from 'pixi.js';
import type { ArtName } from '../../scene/art/catalogue.js';
import { darker } from '../../scene/art/colour.js';
import { MONSTER_LOOKS, type MonsterKind } from '../../scene/cast.js';
import { Figure } from '../../scene/figure.js';
import { angleTo, clamp, lerp, type Point, type Size } from '../../scene/geometry.js';
import { SPRAYS } from '../../scene/particles.js';
import { Dice } from '../../scene/random.js';
import { BOSS_LAMPS } from '../../scene/room/lamps.js';
import type { Layout } from '../../scene/room/layout.js';
import { RoomView } from '../../scene/room/room-view.js';
import type { Sprites } from '../../scene/sprites.js';
import { throneOf } from '../sim/bosses.js';
import { FADE, type Game } from '../sim/game.js';
import { isBoon } from '../sim/loot.js';
import { BOSS_PHASES, HERO, MONSTERS } from '../sim/tables.js';
import type { Body, Effect, Monster } from '../sim/types.js';
import { CHEST_HEIGHT, EFFECT_LOOKS } from './effects.js';
import { drawPointer, drawWarnings } from './markers.js';
import { SpritePool } from './sprite-pool.js';

export interface Moment {
  /** Real seconds since the last draw. */
  seconds: number;
  /** How far between the last two steps of the game to draw, 0..1. */
  blend: number;
  /** 0..1 as an announced boss nears. */
  buildUp: number;
  screen: Size;
  resolution: number;
  shakes: boolean;
  fades: boolean;
}

/** Seconds that a monster takes to rise out of its sigil. */
const RISING = 0.3;

function between({ x, y, last }: Body, blend: number): Point {
  return { x: lerp(last.x, x, blend), y: lerp(last.y, y, blend) };
}

function artOf({ kind, phase }: Monster): ArtName {
  return (BOSS_PHASES[kind] ? `${kind}${phase}` : kind) as ArtName;
}

/** Draws a game. It only reads it, so the game runs the same with no picture at all. */
export class GameView {
  readonly room: RoomView;
  readonly #sprites: Sprites;
  readonly #hero: Figure;
  readonly #figures = new Map<Monster, Figure>();
  readonly #ground: SpritePool;
  readonly #air: SpritePool;
  readonly #dice = new Dice(5);
  #layout: Layout | undefined;
  #time = 0;
  #shake = 0;

  constructor(sprites: Sprites) {
    this.#sprites = sprites;
    this.room = new RoomView(sprites);
    this.#hero = new Figure(sprites, 13, true);
    this.#ground = new SpritePool(sprites);
    this.#air = new SpritePool(sprites);
    this.room.standing.addChild(this.#hero.view);
    this.room.ground.addChild(this.#ground.view);
    this.room.air.addChild(this.#air.view);
  }

  get view(): Container {
    return this.room.view;
  }

  play(effect: Effect, place: Point, kind?: MonsterKind): void {
    const { sprays, shake = 0 } = EFFECT_LOOKS[effect];
    const own = kind ? MONSTER_LOOKS[kind].colour : '#ffffff';
    for (const [spray, colour, lift] of sprays) this.room.particles.emit(spray, place, colour ?? own, lift);
    this.#shake = Math.max(this.#shake, shake);
    if (effect !== 'slay' || !kind) return;
    this.room.stains.emit(SPRAYS.splat, place, darker(own, 0.35));
    if (!BOSS_PHASES[kind]) return;
    this.play('roar', place, kind);
    for (let i = 0; i < 6; i++) {
      const part = { x: place.x + this.#dice.spread(36), y: place.y - i * 20 };
      for (const spray of [SPRAYS.smoke, SPRAYS.shards]) this.room.particles.emit(spray, part, own);
    }
  }

  draw(game: Game, moment: Moment): void {
    const { seconds, screen, blend } = moment;
    const { layout } = game;
    const scale = Math.min(screen.width / layout.width, screen.height / layout.height);
    if (layout !== this.#layout) this.room.build(layout, scale * moment.resolution);
    this.#layout = layout;
    this.#time += seconds;
    this.#aimCamera(game, moment, scale);
    this.#drawHero(game, moment);
    this.#drawMonsters(game, moment);
    drawWarnings(this.#ground, game, moment.buildUp);
    this.#drawPickups(game, blend);
    for (const shot of game.shots) {
      const { x, y } = between(shot, blend);
      this.#ground.place('shadow', x, y, { scale: 0.4 });
      const rotation = Math.atan2(shot.vy, shot.vx);
      this.#air.place(shot.hostile ? 'orb' : 'bolt', x, y - CHEST_HEIGHT, { rotation });
    }
    drawPointer(this.#air, game, this.#time);
    if (game.stage === 'waiting' && this.#dice.chance(seconds * (8 + moment.buildUp * 40))) {
      const { x, y } = throneOf(game);
      this.room.particles.emit(
        SPRAYS.wisp,
        { x: x + this.#dice.spread(64), y: y + this.#dice.spread(36) },
        '#f0c0ff',
      );
    }
    this.#ground.flush();
    this.#air.flush();
    this.room.update(seconds, game.stage === 'clear' && !game.isLastRoom);
  }

  destroy(): void {
    this.room.destroy();
  }

  #aimCamera(
    { layout, leaving, timeInRoom }: Game,
    { screen, seconds, shakes, fades }: Moment,
    fit: number,
  ): void {
    this.#shake *= Math.exp(-9 * seconds);
    const jolt = shakes ? this.#shake : 0;
    // A jolt also pushes in, just far enough that the edge of the room never shows.
    const scale = fit * (1 + (2 * jolt) / Math.min(layout.width, layout.height));
    const { view } = this.room;
    view.scale.set(scale);
    view.x = (screen.width - layout.width * scale) / 2 + Math.sin(this.#time * 71) * jolt * fit;
    view.y = (screen.height - layout.height * scale) / 2 + Math.cos(this.#time * 57) * jolt * fit;
    const lit = clamp(leaving === null ? timeInRoom / FADE : 1 - leaving / FADE, 0, 1);
    view.tint = Math.round((fades ? lit : 1) * 255) * 0x010101;
  }

  #drawHero({ hero, outcome }: Game, { blend, seconds }: Moment): void {
    this.room.placeHero(between(hero, blend));
    const running = Math.hypot(hero.vx, hero.vy) > 40 && !outcome;
    const fallen = outcome === 'defeat';
    const sinceWound = HERO.shield - hero.shielded;
    this.#hero.show({
      ...between(hero, blend),
      art: fallen ? 'heroFallen' : hero.crowned ? 'heroCrowned' : running ? 'heroRun' : 'hero',
      turn: this.#time * (running ? 2.1 : 0.6),
      facing: fallen ? 0.3 : hero.facing,
      hurt: fallen || sinceWound < 0 ? 0 : Math.max(0, 1 - sinceWound * 3.5),
    });
    // A steady ghost, where most games blink: nothing here should flash outside the engine's limiter.
    if (hero.shielded > 0 && !outcome) this.#hero.view.alpha = 0.78;
    if (running && this.#dice.chance(seconds * 9)) this.room.particles.emit(SPRAYS.dust, hero, '#e8dcc8');
  }

  #drawMonsters({ monsters, hero }: Game, { blend }: Moment): void {
    for (const [monster, figure] of this.#figures) {
      if (monsters.includes(monster)) continue;
      figure.destroy();
      this.#figures.delete(monster);
    }
    for (const monster of monsters) {
      const { kind, state, timer } = monster;
      let figure = this.#figures.get(monster);
      if (!figure) {
        this.#figures.set(monster, (figure = new Figure(this.#sprites, MONSTER_LOOKS[kind].radius)));
        this.room.standing.addChild(figure.view);
        if (BOSS_LAMPS[kind]) this.room.addLamp(figure.view, { x: 0, y: -50 }, BOSS_LAMPS[kind]);
      }
      const boss = BOSS_PHASES[kind] !== undefined;
      figure.show({
        ...between(monster, blend),
        art: artOf(monster),
        turn: monster.age * MONSTER_LOOKS[kind].pace,
        facing: boss ? angleTo(monster, hero) : monster.facing,
        // Big bodies are hit several times a second, so they flinch and never blink white.
        hurt: monster.hurt * (boss || kind === 'knight' ? 0.35 : 1),
        crouch:
          state === 'winding' ? (1 - timer / (MONSTERS[kind].attack?.windup ?? 0.5)) * (boss ? 0.5 : 1) : 0,
        presence: state === 'arriving' ? clamp(1 - timer / RISING, 0, 1) : 1,
      });
    }
  }

  #drawPickups({ pickups }: Game, blend: number): void {
    for (const pickup of pickups) {
      const { loot, age, price } = pickup;
      const { x, y } = between(pickup, blend);
      const bounce = Math.abs(Math.sin(age * 7)) * 34 * Math.exp(-age * 3);
      const lift = (price > 0 ? 40 : 10) + bounce + Math.sin(age * 3 + x) * 2;
      this.#ground.place('shadow', x, y, { scale: 0.45 });
      if (isBoon(loot)) this.#air.place('glow', x, y - lift, { scale: 1.3, tint: 0xfff0b0, alpha: 0.7 });
      this.#air.place(loot, x, y - lift, { turn: age * 1.4, scale: isBoon(loot) ? 1.25 : 1 });
    }
  }
}
