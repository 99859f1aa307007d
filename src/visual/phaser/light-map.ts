import type Phaser from 'phaser';
import type { LightMap } from '../shader/uniforms.js';

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Texture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

/** A look's light map as a texture of either version of Phaser, which restores it after a lost context. */
export class LightMapTexture {
  readonly #renderer: Renderer;
  readonly #map: LightMap;
  #texture: Texture | undefined;
  #uploaded = -1;

  constructor(renderer: Renderer, map: LightMap) {
    this.#renderer = renderer;
    this.#map = map;
  }

  /** The texture, brought up to date. */
  read(): Texture {
    const { pixels, size, version } = this.#map;
    const { LINEAR, CLAMP_TO_EDGE: CLAMP, RGBA } = this.#renderer.gl;
    // Neither premultiplied nor flipped.
    // oxfmt-ignore
    this.#texture ??= this.#renderer.createTexture2D(0, LINEAR, LINEAR, CLAMP, CLAMP, RGBA, pixels, size, size, false, false, false);
    if (version !== this.#uploaded)
      this.#texture.update(pixels, size, size, false, CLAMP, CLAMP, LINEAR, LINEAR, RGBA);
    this.#uploaded = version;
    return this.#texture;
  }

  destroy(): void {
    if (this.#texture && this.#renderer.gl) this.#renderer.deleteTexture(this.#texture);
  }
}
