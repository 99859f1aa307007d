import { CanvasSource, Texture } from 'pixi.js';
import type { Art } from './art.js';

/** One renderer's copy of the visitor's art. */
export class ArtTexture {
  readonly texture: Texture;
  readonly #art: Art;
  #time: number;

  constructor(art: Art) {
    this.#art = art;
    this.#time = art.refresh();
    const source = new CanvasSource({ resource: art.canvas, autoGenerateMipmaps: true });
    source.magFilter = art.pixelated ? 'nearest' : 'linear';
    this.texture = new Texture({ source });
  }

  /** Returns whether a clip has moved on. */
  refresh(): boolean {
    const time = this.#art.refresh();
    if (time === this.#time) return false;
    this.texture.source.update();
    this.#time = time;
    return true;
  }

  dispose(): void {
    // Destroying the source would also take the canvas from the other renderer.
    this.texture.source.unload();
    this.texture.destroy();
  }
}
