import { CanvasSource, Rectangle, Sprite, Texture } from 'pixi.js';
import { ART, type ArtName } from './art/catalogue.js';
import { createCanvas, Pen } from './art/pen.js';

const GUTTER = 2;
const COLUMNS = 4;
const STRIKABLE = new Set<ArtName>(['hero', 'heroRun', 'slime', 'bat', 'skeleton', 'hexer']);

/**
 * Frees a texture and its copy on the GPU. The source is unloaded and not destroyed, because Pixi's shared shaders
 * still hold the last one that they drew, and warn when it is.
 */
export function release(texture: Texture): void {
  texture.source.unload();
  texture.destroy();
}

/** Bakes each drawing to textures the first time that it is asked for, and keeps them. */
export class Sprites {
  readonly #resolution: number;
  readonly #baked = new Map<string, Texture[]>();
  readonly #waiting = Object.keys(ART) as ArtName[];

  /** `resolution` is in pixels to a unit of the room. */
  constructor(resolution: number) {
    this.#resolution = resolution;
  }

  /** The frame that lies `turn` of the way through the drawing's loop. */
  frame(name: ArtName, turn = 0): Texture {
    const frames = this.#frames(name, false);
    return frames[Math.floor((turn - Math.floor(turn)) * frames.length)] ?? Texture.EMPTY;
  }

  /** The drawing washed white, as it shows for an instant when hit. */
  struck(name: ArtName): Texture {
    return this.#frames(name, true)[0] ?? Texture.EMPTY;
  }

  /** Bakes the next drawing before it is needed, and returns its textures for upload. In the end, none. */
  bakeAhead(): Texture[] {
    const name = this.#waiting.pop();
    if (!name) return [];
    return STRIKABLE.has(name) ? [this.frame(name), this.struck(name)] : [this.frame(name)];
  }

  create(name: ArtName, x = 0, y = 0): Sprite {
    return new Sprite({ texture: this.frame(name), x, y });
  }

  /** Gives a sprite another drawing, with that drawing's feet as its anchor. */
  dress(sprite: Sprite, texture: Texture): void {
    if (sprite.texture === texture) return;
    sprite.texture = texture;
    if (texture.defaultAnchor) sprite.anchor.copyFrom(texture.defaultAnchor);
  }

  destroy(): void {
    for (const texture of [...this.#baked.values()].flat()) release(texture);
    this.#baked.clear();
  }

  #frames(name: ArtName, white: boolean): Texture[] {
    const key = white ? `${name} struck` : name;
    let frames = this.#baked.get(key);
    if (!frames) this.#baked.set(key, (frames = this.#bake(name, white)));
    return frames;
  }

  #bake(name: ArtName, white: boolean): Texture[] {
    const drawing = ART[name];
    const [side, above, below] = drawing.reach;
    const count = white ? 1 : (drawing.frames ?? 1);
    const resolution = this.#resolution;
    const [width, height] = [side * 2, above + below];
    const context = createCanvas(
      Math.min(count, COLUMNS) * (width + GUTTER) * resolution,
      Math.ceil(count / COLUMNS) * (height + GUTTER) * resolution,
    );
    context.scale(resolution, resolution);
    const pen = new Pen(context);
    const cells = Array.from({ length: count }, (_, i) => {
      const [x, y] = [(i % COLUMNS) * (width + GUTTER), Math.floor(i / COLUMNS) * (height + GUTTER)];
      pen.at(x + side, y + above, () => drawing.draw(pen, i / count));
      return new Rectangle(x, y, width, height);
    });
    if (white) {
      context.globalCompositeOperation = 'source-atop';
      context.fillStyle = 'rgba(255,250,240,0.75)';
      context.fillRect(0, 0, width, height);
    }
    const source = new CanvasSource({ resource: context.canvas, resolution });
    const defaultAnchor = { x: 0.5, y: above / height };
    return cells.map((frame) => new Texture({ source, frame, defaultAnchor }));
  }
}
