import { Filter, type FilterSystem, type RenderSurface, Texture, TexturePool } from 'pixi.js';
import { passOptions } from './program.js';

// Normal blending gives `added + under * (1 - taken)`. The two are chosen so that this is the lit colour where
// `under` is the unlit one, and both go to 0 as the look fades, whatever is under.
const PASS = {
  name: 'tension-difference',
  glsl: `
uniform sampler2D uLit;

vec4 shade(vec2 place) {
  vec4 unlit = tensionSource(place);
  vec3 lit = texture(uLit, min(place * vInput.xy, vInput.zw)).rgb;
  vec3 lost = (unlit.rgb - lit) / (unlit.rgb + 0.01);
  float taken = unlit.a * max(0.0, max(lost.r, max(lost.g, lost.b)));
  return vec4(max(lit - unlit.rgb * (1.0 - taken), 0.0), taken);
}`,
  wgsl: `
@group(1) @binding(0) var uLit: texture_2d<f32>;

fn shade(place: vec2f, pixel: vec2f) -> vec4f {
  let unlit = tensionSource(place);
  let lit = textureSample(uLit, uSampler, min(place * (gfu.uInputClamp.xy + gfu.uInputClamp.zw), gfu.uInputClamp.zw)).rgb;
  let lost = (unlit.rgb - lit) / (unlit.rgb + 0.01);
  let taken = unlit.a * max(0.0, max(lost.r, max(lost.g, lost.b)));
  return vec4f(max(lit - unlit.rgb * (1.0 - taken), vec3f(0.0)), taken);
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
