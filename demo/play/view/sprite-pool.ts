import { Container, type Sprite } from 'pixi.js';
import type { ArtName } from '../../scene/art/catalogue.js';
import type { Sprites } from '../../scene/sprites.js';

export interface Placing {
  turn?: number;
  scale?: number;
  rotation?: number;
  alpha?: number;
  tint?: number;
}

/** Sprites that are placed afresh on every frame, for things too simple to keep a view of their own. */
export class SpritePool {
  readonly view: Container<Sprite> = new Container<Sprite>();
  readonly #sprites: Sprites;
  #used = 0;

  constructor(sprites: Sprites) {
    this.#sprites = sprites;
  }

  place(art: ArtName, x: number, y: number, placing: Placing = {}): Sprite {
    const { turn = 0, scale = 1, rotation = 0, alpha = 1, tint = 0xffffff } = placing;
    const sprite = this.view.children[this.#used++] ?? this.view.addChild(this.#sprites.create(art));
    this.#sprites.dress(sprite, this.#sprites.frame(art, turn));
    sprite.position.set(x, y);
    sprite.scale.set(scale);
    return Object.assign(sprite, { rotation, alpha, tint, visible: true });
  }

  /** Hides those that this frame did not use. */
  flush(): void {
    for (const sprite of this.view.children.slice(this.#used)) sprite.visible = false;
    this.#used = 0;
  }
}
