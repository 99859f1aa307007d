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

/**
 * A software renderer reads a varying ten times faster than a uniform, so the vertex stage hands on as many as fit.
 * With the pass's own two, WebGL 1 guarantees room for six and WebGL 2 for thirteen. The grain's seeds stay behind,
 * where they are exact.
 */
function relayOf(lights: boolean, webGl2: boolean): { vertex: string; fragment: string } {
  const pool = Array.from({ length: lights ? POOL_VECTORS : 0 }, (_, i) => `uPool[${i}]`);
  const more = webGl2 ? ['uLook[2]', 'uLook[9]', ...pool] : [];
  const vectors = [...[3, 4, 5, 6, 7, 8].map((i) => `uLook[${i}]`), ...more];
  return {
    vertex: `
uniform highp vec4 uLook[${UNIFORM_VECTORS}];
${lights ? `uniform highp vec4 uPool[${POOL_VECTORS}];` : ''}
out vec4 vRelayed[${vectors.length}];

void relay() {
  ${vectors.map((vector, i) => `vRelayed[${i}] = ${vector};`).join(' ')}
}`,
    fragment: `
in vec4 vRelayed[${vectors.length}];
#define TENSION_GAIN(i) vRelayed[i - 3]
${webGl2 ? '#define TENSION_MORE(i, vector) vRelayed[i + 6]' : ''}`,
  };
}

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

  constructor(look: Look, glow: Glow | undefined, lightMap: TextureSource | undefined, webGl2: boolean) {
    const relay = relayOf(lightMap !== undefined, webGl2);
    const textures = Object.entries({
      ...(glow && { uGlow: glow.texture.source }),
      ...(lightMap && { uLightMap: lightMap }),
    });
    super({
      ...passOptions({
        name: 'tension-light',
        relay: relay.vertex,
        glsl: `${relay.fragment}${glow ? GLSL_GLOW : ''}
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
