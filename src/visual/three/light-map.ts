import { DataTexture, LinearFilter } from 'three';
import type { LightMap } from '../shader/uniforms.js';

/** A look's light map as a texture of three.js. */
export class LightMapTexture extends DataTexture {
  readonly #map: LightMap;
  #uploaded = -1;

  constructor(map: LightMap) {
    super(map.pixels, map.size, map.size);
    this.magFilter = this.minFilter = LinearFilter;
    this.#map = map;
  }

  refresh(): void {
    if (this.#map.version !== this.#uploaded) this.needsUpdate = true;
    this.#uploaded = this.#map.version;
  }
}
