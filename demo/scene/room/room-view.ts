import { CanvasSource, Container, Mesh, MeshGeometry, Rectangle, Sprite, Texture } from 'pixi.js';
import type { PointLightOptions } from 'tension-engine/visual';
import { clamp, type Point } from '../geometry.js';
import { Particles, SPRAYS } from '../particles.js';
import { Dice } from '../random.js';
import { release, type Sprites } from '../sprites.js';
import { paintBackdrop } from './backdrop.js';
import { type Lamp, lampsIn } from './lamps.js';
import type { Layout, Prop } from './layout.js';
import { GLOWS } from './props.js';

/** Painting takes time by the pixel and holds up a frame, so very dense screens get a slightly softer room. */
const FINEST = 2;

const GLINTING = new Set(['hoard', 'crystals', 'geode']);

/** Told of each thing that shines. Its container is destroyed when it stops. */
export type LampListener = (target: Container, options: PointLightOptions) => void;

interface Fire extends Point {
  flame: Sprite;
  halo: Sprite;
}

/** A room on the screen: the baked backdrop, its props and fires, and layers for whoever is in it. */
export class RoomView {
  readonly view: Container = new Container();
  /** Marks on the floor, under everything that stands. */
  readonly ground: Container = new Container();
  /** Sorted by `zIndex`, which is each thing's y. */
  readonly standing: Container = new Container({ sortableChildren: true });
  readonly air: Container = new Container();
  /** The middle of the hero. */
  readonly hero: Container = new Container();
  readonly stains: Particles;
  readonly particles: Particles;
  readonly #sprites: Sprites;
  readonly #backdrop: Mesh;
  readonly #halos = new Container();
  readonly #gate: Sprite;
  readonly #lanternGlow: Sprite;
  readonly #dice = new Dice(1);
  readonly #props = new Map<Prop, Sprite>();
  readonly #fixedLamps = new Container();
  readonly #lamps = new Map<Container, Lamp>();
  #onLamp: LampListener | undefined;
  #fires: Fire[] = [];
  #layout: Layout | undefined;
  #time = 0;
  #raised = 0;

  constructor(sprites: Sprites) {
    this.#sprites = sprites;
    // An unbatched mesh, because Pixi's many-texture sprite shader is slow over a whole screen in software.
    const geometry = new MeshGeometry({});
    geometry.batchMode = 'no-batch';
    this.#backdrop = new Mesh({ geometry, texture: new Texture({ source: new CanvasSource({}) }) });
    const bars = sprites.frame('gate');
    const frame = new Rectangle(0, 0, bars.width, bars.height);
    this.#gate = new Sprite(new Texture({ source: bars.source, frame, dynamic: true }));
    // A light gives back only what the dark took, so the lantern's warmth is painted on the floor.
    this.#lanternGlow = Object.assign(sprites.create('glow'), {
      tint: '#ffb45a',
      alpha: 0.34,
      blendMode: 'add',
    });
    this.#lanternGlow.scale.set(4.6, 3.5);
    this.stains = new Particles(sprites, 20);
    this.particles = new Particles(sprites, 220);
    this.view.addChild(
      this.#backdrop,
      this.#lanternGlow,
      this.stains.view,
      this.ground,
      this.#gate,
      this.standing,
    );
    this.view.addChild(this.air, this.particles.view, this.#halos, this.#fixedLamps, this.hero);
  }

  /** Replaces the room. `resolution` is in pixels to a unit. */
  build(layout: Layout, resolution: number): void {
    this.#clear();
    this.#layout = layout;
    const { source } = this.#backdrop.texture;
    source.resource = paintBackdrop(layout, clamp(resolution, 0.5, FINEST));
    source.update();
    this.#backdrop.scale.set(layout.width, layout.height);
    if (!layout.theme.natural)
      for (const x of layout.torches) this.#addFire({ x, y: layout.floor.top - 60 }, 0, 0.8);
    for (const prop of layout.props) {
      const sprite = this.standing.addChild(this.#sprites.create(prop.name, prop.x, prop.y));
      sprite.zIndex = prop.y;
      this.#props.set(prop, sprite);
      const lift = GLOWS[prop.name]?.flame;
      if (lift)
        this.#addFire({ x: prop.x, y: prop.y - lift }, prop.y + 1, prop.name === 'campfire' ? 1.5 : 1.1);
    }
    for (const { x, y, ...lamp } of lampsIn(layout)) this.addLamp(this.#fixedLamps, { x, y }, lamp);
    this.#raised = 0;
    this.#showGate(layout);
  }

  /** Hangs a lamp at a place in `parent`, for as long as that lives. */
  addLamp(parent: Container, place: Point, lamp: Lamp): void {
    const target = parent.addChild(new Container(place));
    this.#lamps.set(target, lamp);
    target.once('destroyed', () => this.#lamps.delete(target));
    this.#announce(target, lamp);
  }

  /** Calls `listener` for each lamp that there is, and for each that comes. It takes the last listener's place. */
  onLamp(listener: LampListener): void {
    this.#onLamp = listener;
    for (const [target, lamp] of this.#lamps) this.#announce(target, lamp);
  }

  placeHero({ x, y }: Point): void {
    this.hero.position.set(x, y - 18);
    this.#lanternGlow.position.set(x, y - 8);
  }

  update(seconds: number, gateOpen: boolean): void {
    const layout = this.#layout;
    if (!layout) return;
    const time = (this.#time += seconds);
    const dice = this.#dice;
    const sprites = this.#sprites;
    for (const [prop, sprite] of this.#props) {
      sprite.visible = layout.props.includes(prop);
      sprites.dress(sprite, sprites.frame(prop.name, time * (prop.name === 'fountain' ? 1.1 : 0.5)));
      if (GLINTING.has(prop.name) && dice.chance(seconds * 1.2)) {
        this.particles.emit(
          SPRAYS.glint,
          { x: prop.x + dice.spread(16), y: prop.y - dice.between(0, 20) },
          '#fffbe0',
        );
      }
    }
    this.#fires.forEach((fire, i) => {
      sprites.dress(fire.flame, sprites.frame('flame', time * 1.3 + i * 0.37));
      fire.halo.alpha = 0.3 + 0.035 * Math.sin(time * 7 + i * 2) + 0.025 * Math.sin(time * 11.3 + i);
      if (dice.chance(seconds * 1.6)) this.particles.emit(SPRAYS.ember, fire, '#ffc65e', 16);
    });
    if (dice.chance(seconds * 3)) {
      const { natural, moss } = layout.theme;
      const place = { x: dice.between(0, layout.width), y: dice.between(60, layout.height) };
      this.particles.emit(SPRAYS.mote, place, natural ? '#9ffff0' : moss > 0.8 ? '#e6ff9a' : '#fff0d0');
    }
    const raised = clamp(this.#raised + seconds * (gateOpen ? 1.6 : -5), 0, 1);
    if (raised !== this.#raised) {
      this.#raised = raised;
      this.#showGate(layout);
    }
    this.stains.update(seconds);
    this.particles.update(seconds);
  }

  destroy(): void {
    this.#clear();
    const { geometry, texture } = this.#backdrop;
    this.#gate.texture.destroy();
    this.view.destroy({ children: true });
    geometry.destroy();
    release(texture);
  }

  #announce(target: Container, { reach, ...rest }: Lamp): void {
    const { width, height } = this.#layout!;
    this.#onLamp?.(target, { radius: reach / Math.min(width, height), ...rest });
  }

  /** The gate rises into the wall, so less and less of its picture is shown. */
  #showGate({ door }: Layout): void {
    const { texture } = this.#gate;
    const whole = this.#sprites.frame('gate').height;
    texture.frame.height = whole * (1 - this.#raised * 0.8);
    texture.update();
    this.#gate.position.set(door.x - texture.width / 2, door.y + 2 - whole);
  }

  #addFire(place: Point, depth: number, size: number): void {
    const flame = this.standing.addChild(this.#sprites.create('flame', place.x, place.y));
    flame.scale.set(size);
    flame.zIndex = depth;
    const halo = this.#halos.addChild(this.#sprites.create('glow', place.x, place.y - 10 * size));
    halo.scale.set(size * 1.9);
    halo.tint = '#ff9a3c';
    halo.blendMode = 'add';
    this.#fires.push({ ...place, flame, halo });
  }

  #clear(): void {
    for (const sprite of this.#props.values()) sprite.destroy();
    for (const { flame, halo } of this.#fires) for (const sprite of [flame, halo]) sprite.destroy();
    for (const lamp of this.#fixedLamps.removeChildren()) lamp.destroy();
    this.#props.clear();
    this.#fires = [];
    this.stains.clear();
    this.particles.clear();
  }
}
