import { Container, type Sprite } from 'pixi.js';
import type { ArtName } from './art/catalogue.js';
import { lerp, type Point } from './geometry.js';
import type { Sprites } from './sprites.js';

export interface Pose extends Point {
  art: ArtName;
  /** How far through its loop the drawing is. */
  turn: number;
  /** Where it looks, in radians. */
  facing: number;
  /** 1 at the instant of a hit, falling to 0. */
  hurt?: number;
  /** 0..1 as it gathers itself to strike. */
  crouch?: number;
  /** 0..1 as it arrives. */
  presence?: number;
}

/** A creature on the floor: its shadow, its body and, for the hero, the staff. */
export class Figure {
  readonly view: Container = new Container();
  readonly #sprites: Sprites;
  readonly #body: Sprite;
  readonly #staff: Sprite | undefined;

  constructor(sprites: Sprites, radius: number, armed = false) {
    this.#sprites = sprites;
    this.view.addChild(sprites.create('shadow')).scale.set(radius / 11);
    this.#body = this.view.addChild(sprites.create('dot'));
    if (armed) this.#staff = this.view.addChild(sprites.create('staff'));
  }

  show({ art, x, y, turn, facing, hurt = 0, crouch = 0, presence = 1 }: Pose): void {
    const sprites = this.#sprites;
    sprites.dress(this.#body, hurt > 0.6 ? sprites.struck(art) : sprites.frame(art, turn));
    const squash = hurt * 0.14 + crouch * 0.16;
    const side = Math.cos(facing) < 0 ? -1 : 1;
    this.#body.scale.set(side * (1 + squash) * (0.4 + 0.6 * presence), (1 - squash) * presence);
    this.#body.rotation = -side * crouch * 0.18;
    this.view.position.set(x, y);
    this.view.alpha = Math.min(1, presence * 2);
    this.view.zIndex = y;
    if (!this.#staff) return;
    // Pointed upwards it is held out to the side, or the hood would hide it.
    const upwards = Math.max(0, -Math.sin(facing));
    this.#staff.position.set(lerp(Math.cos(facing) * 11, side * 16, upwards), Math.sin(facing) * 5 - 15);
    this.#staff.rotation = facing;
    this.view.setChildIndex(this.#staff, Math.sin(facing) < -0.5 ? 1 : 2);
  }

  destroy(): void {
    this.view.destroy({ children: true });
  }
}
