import { Container, type Sprite } from 'pixi.js';
import type { ArtName } from './art/catalogue.js';
import { lerp, TAU, type Point } from './geometry.js';
import { Dice } from './random.js';
import type { Sprites } from './sprites.js';

export interface Spray {
  art: ArtName;
  count: number;
  /** Seconds. */
  life: number;
  /** Scale at birth and at death. */
  size: readonly [number, number];
  speed?: number;
  /** Downward pull. Embers and smoke have a negative one. */
  fall?: number;
  alpha?: number;
  /** Lies on the floor, so is seen at a slant and does not spin. */
  flat?: boolean;
  upright?: boolean;
}

export const SPRAYS = {
  ember: { art: 'dot', count: 1, life: 1.5, size: [0.4, 0.1], speed: 26, fall: -95 },
  mote: { art: 'glow', count: 1, life: 4, size: [0.03, 0.16], speed: 14, fall: -14, alpha: 0.8 },
  wisp: { art: 'spark', count: 1, life: 1.2, size: [0.9, 0.2], speed: 20, fall: -280 },
  glint: { art: 'spark', count: 1, life: 0.7, size: [1.1, 0.1] },
  sparks: { art: 'spark', count: 5, life: 0.3, size: [1, 0.2], speed: 260 },
  stars: { art: 'spark', count: 14, life: 0.9, size: [1.2, 0.2], speed: 190, fall: -120 },
  shards: { art: 'shard', count: 9, life: 0.55, size: [1.1, 0.5], speed: 260, fall: 620 },
  smoke: { art: 'puff', count: 6, life: 0.5, size: [0.6, 1.3], speed: 110, fall: -90, alpha: 0.7 },
  dust: { art: 'puff', count: 1, life: 0.4, size: [0.2, 0.55], speed: 16, fall: -50, alpha: 0.4 },
  ring: { art: 'ring', count: 1, life: 0.4, size: [0.15, 0.9], flat: true },
  blast: { art: 'ring', count: 1, life: 0.7, size: [0.4, 3.2], flat: true },
  splat: { art: 'splat', count: 1, life: 10, size: [1, 1.15], alpha: 0.42, flat: true },
} as const satisfies Record<string, Spray>;

interface Particle {
  sprite: Sprite;
  spray: Spray;
  vx: number;
  vy: number;
  age: number;
}

/** A fixed pool of short-lived sprites. When it is full the oldest is reused. */
export class Particles {
  readonly view: Container = new Container();
  readonly #sprites: Sprites;
  readonly #pool: Particle[];
  readonly #dice = new Dice(3);
  #next = 0;

  constructor(sprites: Sprites, capacity: number) {
    this.#sprites = sprites;
    this.#pool = Array.from({ length: capacity }, () => {
      const sprite = this.view.addChild(sprites.create('dot'));
      sprite.visible = false;
      return { sprite, spray: SPRAYS.ember, vx: 0, vy: 0, age: 1 };
    });
  }

  emit(spray: Spray, { x, y }: Point, tint: string, lift = 0): void {
    for (let i = 0; i < spray.count; i++) {
      const particle = this.#pool[this.#next++ % this.#pool.length] as Particle;
      const angle = this.#dice.between(0, TAU);
      const speed = (spray.speed ?? 0) * this.#dice.between(0.35, 1);
      Object.assign(particle, { spray, vx: Math.cos(angle) * speed, vy: Math.sin(angle) * speed, age: 0 });
      this.#sprites.dress(particle.sprite, this.#sprites.frame(spray.art));
      Object.assign(particle.sprite, {
        x,
        y: y - lift,
        tint,
        rotation: spray.flat || spray.upright ? 0 : angle,
        alpha: 0,
      });
    }
  }

  update(seconds: number): void {
    const drag = Math.exp(-3 * seconds);
    for (const particle of this.#pool) {
      const { sprite, spray } = particle;
      particle.age += seconds / spray.life;
      sprite.visible = particle.age < 1;
      if (!sprite.visible) continue;
      particle.vx *= drag;
      particle.vy = particle.vy * drag + (spray.fall ?? 0) * seconds;
      sprite.x += particle.vx * seconds;
      sprite.y += particle.vy * seconds;
      const size = lerp(spray.size[0], spray.size[1], 1 - (1 - particle.age) ** 2);
      sprite.scale.set(size, spray.flat ? size * 0.7 : size);
      sprite.alpha = (spray.alpha ?? 1) * Math.min(1, (1 - particle.age) * 2);
    }
  }

  clear(): void {
    for (const particle of this.#pool) particle.age = 1;
  }
}
