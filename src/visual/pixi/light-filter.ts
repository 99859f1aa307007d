import { Filter, type FilterSystem, type RenderSurface, type Texture, UniformGroup } from 'pixi.js';
import type { Look } from '../look/look.js';
import { lookShader } from '../shader/glsl.js';
import { UNIFORM_VECTORS } from '../shader/uniforms.js';
import { lookShaderWgsl } from '../shader/wgsl.js';
import type { Glow } from './glow.js';
import { passOptions } from './program.js';

// A software renderer reads a varying ten times faster than a uniform. Six vectors go that way, which with the
// pass's own two makes the eight that WebGL 1 guarantees. The grain's seeds stay behind, where they are exact.
const RELAY = `
uniform highp vec4 uLook[${UNIFORM_VECTORS}];
out vec4 vGains[6];

void relay() {
  for (int i = 0; i < 6; i++) vGains[i] = uLook[i + 3];
}`;

const GLSL_RELAYED = `
in vec4 vGains[6];
#define TENSION_GAIN(i) vGains[i - 3]`;

const GLSL_GLOW = `
#define TENSION_GLOW
uniform sampler2D uGlow;

vec3 tensionGlow(vec2 place) {
  vec3 glow = texture(uGlow, place).rgb;
  return glow * glow;
}`;

const WGSL_GLOW = `
@group(1) @binding(1) var uGlow: texture_2d<f32>;
@group(1) @binding(2) var uGlowSampler: sampler;

fn tensionGlow(place: vec2f) -> vec3f {
  let glow = textureSample(uGlow, uGlowSampler, place).rgb;
  return glow * glow;
}`;

/** The fused pass. Given a glow, it is the variant that draws that first and adds it in. */
export class LightFilter extends Filter {
  readonly #glow: Glow | undefined;

  constructor(look: Look, glow?: Glow) {
    const source = glow?.texture.source;
    super({
      ...passOptions({
        name: 'tension-light',
        relay: RELAY,
        glsl: `${GLSL_RELAYED}${glow ? GLSL_GLOW : ''}
${lookShader(look.quality)}
vec4 shade(vec2 place) {
  return tensionLight(place);
}`,
        wgsl: `
struct Look {
  uLook: array<vec4<f32>, ${UNIFORM_VECTORS}>,
};
@group(1) @binding(0) var<uniform> look: Look;
${glow ? WGSL_GLOW : ''}
${lookShaderWgsl(look.quality, glow !== undefined)}
fn shade(place: vec2f, pixel: vec2f) -> vec4f {
  return tensionLight(place, pixel);
}`,
      }),
      resources: {
        look: new UniformGroup({ uLook: { value: look.uniforms, type: 'vec4<f32>', size: UNIFORM_VECTORS } }),
        ...(source && { uGlow: source, uGlowSampler: source.style }),
      },
    });
    this.#glow = glow;
  }

  override apply(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean): void {
    this.#glow?.draw(system, input);
    system.applyFilter(this, input, output, clear);
  }
}
