import { Filter, type FilterSystem, type RenderSurface, Texture, TexturePool } from 'pixi.js';
import { DIFFERENCE_GLSL, DIFFERENCE_WGSL } from '../shader/difference.js';
import { passOptions } from './program.js';

const PASS = {
  name: 'tension-difference',
  glsl: `
uniform sampler2D uLit;
${DIFFERENCE_GLSL}
vec4 shade(vec2 place) {
  return tensionDifference(tensionSource(place), texture(uLit, tensionTexel(place)).rgb);
}`,
  wgsl: `
@group(1) @binding(0) var uLit: texture_2d<f32>;
${DIFFERENCE_WGSL}
fn shade(place: vec2f, pixel: vec2f) -> vec4f {
  return tensionDifference(tensionSource(place), textureSample(uLit, uSampler, tensionTexel(place)).rgb);
}`,
};

/** Draws only what a chain of filters would change, over a container that is already on the screen unlit. */
export class DifferenceFilter extends Filter {
  chain: readonly Filter[] = [];

  constructor() {
    super({ ...passOptions(PASS), resources: { uLit: Texture.EMPTY.source } });
  }

  override apply(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean): void {
    let lit = input;
    for (const filter of this.chain) {
      const next = TexturePool.getSameSizeTexture(input);
      filter.apply(system, lit, next, true);
      if (lit !== input) TexturePool.returnTexture(lit);
      lit = next;
    }
    this.resources.uLit = lit.source;
    system.applyFilter(this, input, output, clear);
    this.resources.uLit = Texture.EMPTY.source;
    TexturePool.returnTexture(lit);
  }
}
