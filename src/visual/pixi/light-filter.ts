import {
  Filter,
  type FilterSystem,
  type RenderSurface,
  type Texture,
  type TextureSource,
  UniformGroup,
} from 'pixi.js';
import type { Look } from '../look/look.js';
import { lookShader } from '../shader/glsl.js';
import { POOL_VECTORS, UNIFORM_VECTORS } from '../shader/uniforms.js';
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
fn tensionGlow(place: vec2f) -> vec3f {
  let glow = textureSample(uGlow, uGlowSampler, place).rgb;
  return glow * glow;
}`;

function wgslTexture(name: string, index: number): string {
  return `
@group(1) @binding(${1 + 2 * index}) var ${name}: texture_2d<f32>;
@group(1) @binding(${2 + 2 * index}) var ${name}Sampler: sampler;`;
}

/** The fused pass. Given a glow, it draws that first and adds it in. Given a light map, it draws lights and the focus. */
export class LightFilter extends Filter {
  readonly #glow: Glow | undefined;

  constructor(look: Look, glow: Glow | undefined, lightMap: TextureSource | undefined) {
    const textures = Object.entries({
      ...(glow && { uGlow: glow.texture.source }),
      ...(lightMap && { uLightMap: lightMap }),
    });
    super({
      ...passOptions({
        name: 'tension-light',
        relay: RELAY,
        glsl: `${GLSL_RELAYED}${glow ? GLSL_GLOW : ''}
${lightMap ? '#define TENSION_LIGHTS' : ''}
${lookShader(look.quality)}
vec4 shade(vec2 place) {
  return tensionLight(place);
}`,
        wgsl: `
struct Look {
  uLook: array<vec4<f32>, ${UNIFORM_VECTORS}>,
  ${lightMap ? `uPool: array<vec4<f32>, ${POOL_VECTORS}>,` : ''}
};
@group(1) @binding(0) var<uniform> look: Look;
${textures.map(([name], index) => wgslTexture(name, index)).join('')}
${glow ? WGSL_GLOW : ''}
${lookShaderWgsl(look.quality, glow !== undefined, lightMap !== undefined)}
fn shade(place: vec2f, pixel: vec2f) -> vec4f {
  return tensionLight(place, pixel);
}`,
      }),
      resources: {
        look: new UniformGroup({
          uLook: { value: look.uniforms, type: 'vec4<f32>', size: UNIFORM_VECTORS },
          ...(lightMap && {
            uPool: { value: look.lightMap.uniforms, type: 'vec4<f32>', size: POOL_VECTORS },
          }),
        }),
        ...Object.fromEntries(
          textures.flatMap(([name, source]) => [
            [name, source],
            [`${name}Sampler`, source.style],
          ]),
        ),
      },
    });
    this.#glow = glow;
  }

  override apply(system: FilterSystem, input: Texture, output: RenderSurface, clear: boolean): void {
    this.#glow?.draw(system, input);
    system.applyFilter(this, input, output, clear);
  }
}
