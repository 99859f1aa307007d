import type { Sprite } from 'pixi.js';
import type { Frame } from 'tension-engine';
import type { ArtName } from './art/catalogue.js';
import { castFor, MONSTER_LOOKS, type MonsterKind } from './cast.js';
import { Figure } from './figure.js';
import { angleTo, distance, ease, lerp, TAU, type Point } from './geometry.js';
import { SPRAYS } from './particles.js';
import { BOSS_LAMPS } from './room/lamps.js';
import { keepOnFloor, type Layout } from './room/layout.js';
import type { RoomView } from './room/room-view.js';
import type { Sprites } from './sprites.js';

interface Extra extends Point {
  kind: MonsterKind;
  figure: Figure;
  hurt: number;
  presence: number;
}

interface Bolt {
  sprite: Sprite;
  target: Extra;
}

const CHEST_HEIGHT = 18;
const WARES: readonly ArtName[] = ['might', 'haste', 'vigour'];

/** The preview's endless mock fight: monsters circle the hero, faster as the tension rises. Nobody dies. */
export class Skirmish {
  readonly #sprites: Sprites;
  readonly #room: RoomView;
  readonly #hero: Figure;
  readonly #place: Point = { x: 0, y: 0 };
  readonly #extras: Extra[] = [];
  #bolts: Bolt[] = [];
  #wares: Sprite[] = [];
  #layout: Layout | undefined;
  #time = 0;
  #reload = 0.5;
  #shots = 0;

  constructor(sprites: Sprites, room: RoomView) {
    this.#sprites = sprites;
    this.#room = room;
    this.#hero = new Figure(sprites, 13, true);
    room.standing.addChild(this.#hero.view);
  }

  update(seconds: number, frame: Frame, layout: Layout): void {
    // In a new room everyone is already in place, so that even its first frame is a whole picture.
    const settled = layout === this.#layout;
    this.#layout = layout;
    if (!settled) this.#stockShop(layout);
    this.#time += seconds * (0.7 + frame.value * 0.9);
    const share = settled ? ease(2.2, seconds) : 1;
    this.#recast(castFor(frame), layout, settled);
    this.#extras.forEach((extra, i) => this.#prowl(extra, i, layout, share, seconds, frame.value));
    const target = this.#extras[this.#shots % this.#extras.length];
    this.#moveHero(layout, share, target, frame.level);
    this.#reload -= seconds * (0.5 + frame.value * 2.6);
    if (this.#reload <= 0 && target && frame.level > 1) this.#fire(target);
    this.#wares.forEach((ware, i) => (ware.pivot.y = Math.sin(this.#time * 3 + i) * 2));
    this.#bolts = this.#bolts.filter((bolt) => this.#fly(bolt, seconds));
  }

  #stockShop({ props }: Layout): void {
    for (const ware of this.#wares) ware.destroy();
    this.#wares = props
      .filter(({ name }) => name === 'pedestal')
      .map(({ x, y }, i) => this.#room.air.addChild(this.#sprites.create(WARES[i] ?? 'flask', x, y - 36)));
  }

  #recast(cast: MonsterKind[], layout: Layout, settled: boolean): void {
    for (let i = Math.max(cast.length, this.#extras.length) - 1; i >= 0; i--) {
      const [kind, old] = [cast[i], this.#extras[i]];
      if (old?.kind === kind) continue;
      if (old && settled) this.#room.particles.emit(SPRAYS.smoke, old, '#d9cfe6', CHEST_HEIGHT);
      old?.figure.destroy();
      if (!kind) continue;
      const figure = new Figure(this.#sprites, MONSTER_LOOKS[kind].radius);
      figure.view.label = 'monster';
      this.#room.standing.addChild(figure.view);
      if (BOSS_LAMPS[kind]) this.#room.addLamp(figure.view, { x: 0, y: -50 }, BOSS_LAMPS[kind]);
      const place = this.#station(kind, i, cast.length, layout);
      this.#extras[i] = { ...place, kind, figure, hurt: 0, presence: settled ? 0 : 1 };
      if (settled) this.#room.particles.emit(SPRAYS.ring, place, '#e2a8ff');
    }
    this.#extras.length = cast.length;
  }

  #station(kind: MonsterKind, index: number, count: number, { floor, centre }: Layout): Point {
    const [across, down] = [floor.right - floor.left, floor.bottom - floor.top];
    const time = this.#time;
    if (kind === 'king')
      return { x: centre.x + Math.sin(time * 0.5) * across * 0.1, y: floor.top + down * 0.3 };
    const angle = (index / count) * TAU + time * 0.16 - 0.4;
    const far = (index % 2 ? 1 : 0.8) + Math.sin(time * 0.9 + index * 2.4) * 0.14;
    return {
      x: centre.x + Math.cos(angle) * Math.min(across * 0.38, 235) * far,
      y: centre.y + 14 + Math.sin(angle) * down * 0.38 * far,
    };
  }

  #prowl(extra: Extra, index: number, layout: Layout, share: number, seconds: number, value: number): void {
    const { kind } = extra;
    const goal = this.#station(kind, index, this.#extras.length, layout);
    extra.x = lerp(extra.x, goal.x, share);
    extra.y = lerp(extra.y, goal.y, share);
    if (kind !== 'bat') keepOnFloor(extra, MONSTER_LOOKS[kind].radius, layout);
    extra.hurt = Math.max(0, extra.hurt - seconds * 6);
    extra.presence = Math.min(1, extra.presence + seconds * 4);
    const art: ArtName = kind === 'king' || kind === 'watcher' ? (value > 0.9 ? 'king2' : 'king0') : kind;
    const turn = this.#time * MONSTER_LOOKS[kind].pace + index * 0.37;
    // The boss is too large a patch of the screen to blink white.
    const hurt = kind === 'king' ? extra.hurt * 0.3 : extra.hurt;
    extra.figure.show({ ...extra, art, turn, hurt, facing: angleTo(extra, this.#place) });
  }

  #moveHero(layout: Layout, share: number, target: Point | undefined, level: number): void {
    const { centre, floor, props } = layout;
    const place = this.#place;
    const roam = target && level > 1 ? 1 : 0;
    const occupied = props.some((prop) => distance(prop, centre) < 60);
    const below = this.#extras[0]?.kind === 'king' ? (floor.bottom - floor.top) * 0.2 : 16;
    place.x = lerp(place.x, centre.x - (occupied ? 76 : 0) + Math.sin(this.#time * 1.1) * 52 * roam, share);
    place.y = lerp(place.y, centre.y + below + Math.sin(this.#time * 2.2) * 16 * roam, share);
    keepOnFloor(place, 13, layout);
    this.#room.placeHero(place);
    const facing = target && roam ? angleTo(place, target) : -0.9;
    this.#hero.show({
      ...place,
      art: roam ? 'heroRun' : 'hero',
      turn: this.#time * (roam ? 1.7 : 0.6),
      facing,
    });
  }

  #fire(target: Extra): void {
    const angle = angleTo(this.#place, target);
    const { x, y } = this.#place;
    const sprite = this.#sprites.create(
      'bolt',
      x + Math.cos(angle) * 30,
      y + Math.sin(angle) * 30 - CHEST_HEIGHT,
    );
    this.#bolts.push({ sprite: this.#room.air.addChild(sprite), target });
    this.#reload = 1;
  }

  /** Returns whether the bolt is still in the air. */
  #fly({ sprite, target }: Bolt, seconds: number): boolean {
    const goal = { x: target.x, y: target.y - CHEST_HEIGHT };
    const step = seconds * 420;
    sprite.rotation = angleTo(sprite, goal);
    if (distance(sprite, goal) > step + 8) {
      sprite.x += Math.cos(sprite.rotation) * step;
      sprite.y += Math.sin(sprite.rotation) * step;
      return true;
    }
    target.hurt = 1;
    this.#shots++;
    this.#room.particles.emit(SPRAYS.sparks, goal, '#b8f4ff');
    sprite.destroy();
    return false;
  }
}
