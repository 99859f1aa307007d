import { GodrayFilter } from 'pixi-filters';
import { Filter, type FilterSystem, RenderTexture, type Texture } from 'pixi.js';
import { passOptions } from './program.js';

// Glow is soft, so it is drawn small, and at one size whatever the screen's: it looks and costs the same on all.
const WIDTH = 160;
const HEIGHT = 90;

const BLOOM_GAIN = 1;
const RAY_GAIN = 0.55;

// The textures hold the square root of the light, because eight bits of linear light band in the shadows.
const GATHER = {
  name: 'tension-glow-gather',
  stretch: true,
  glsl: `
vec3 spill(vec2 place) {
  vec3 color = tensionSource(place).rgb;
  return color * color * smoothstep(0.7, 1.0, max(color.r, max(color.g, color.b)));
}

vec4 shade(vec2 place) {
  vec3 d = vec3(${0.25 / WIDTH}, ${0.25 / HEIGHT}, ${-0.25 / HEIGHT});
  return vec4(0.5 * sqrt(spill(place + d.xy) + spill(place - d.xy) + spill(place + d.xz) + spill(place - d.xz)), 1.0);
}`,
  wgsl: `
fn spill(place: vec2f) -> vec3f {
  let color = tensionSource(place).rgb;
  return color * color * smoothstep(0.7, 1.0, max(color.r, max(color.g, color.b)));
}

fn shade(place: vec2f, pixel: vec2f) -> vec4f {
  let d = vec3f(${0.25 / WIDTH}, ${0.25 / HEIGHT}, ${-0.25 / HEIGHT});
  return vec4f(0.5 * sqrt(spill(place + d.xy) + spill(place - d.xy) + spill(place + d.xz) + spill(place - d.xz)), 1.0);
}`,
};

/** Steps from the centre, and their weights: a bell with long skirts. */
const TAPS = [
  [0, 0.2],
  [1, 0.17],
  [2, 0.12],
  [3, 0.07],
  [4, 0.04],
] as const;

// uBlur holds the step across and down, the gain of the bloom and the gain of the rays.
function blurSum(step: string): string {
  return TAPS.flatMap(([at, weight]) =>
    (at ? [at, -at] : [0]).map((n) => `${weight} * light(place + ${n}.0 * ${step})`),
  ).join(' + ');
}

function createBlur(rays: Texture, settings: Float32Array): Filter {
  return new Filter({
    ...passOptions({
      name: 'tension-glow-blur',
      stretch: true,
      glsl: `
uniform vec4 uBlur;
uniform sampler2D uRays;

vec3 light(vec2 place) {
  vec3 color = tensionSource(place).rgb;
  return color * color;
}

vec4 shade(vec2 place) {
  float ray = texture(uRays, place).r;
  return vec4(sqrt(uBlur.z * (${blurSum('uBlur.xy')}) + uBlur.w * ray * vec3(1.0, 0.88, 0.72)), 1.0);
}`,
      wgsl: `
struct Blur {
  uBlur: vec4<f32>,
};
@group(1) @binding(0) var<uniform> blur: Blur;
@group(1) @binding(1) var uRays: texture_2d<f32>;

fn light(place: vec2f) -> vec3f {
  let color = tensionSource(place).rgb;
  return color * color;
}

fn shade(place: vec2f, pixel: vec2f) -> vec4f {
  let ray = textureSample(uRays, uSampler, place).r;
  return vec4f(sqrt(blur.uBlur.z * (${blurSum('blur.uBlur.xy')}) + blur.uBlur.w * ray * vec3f(1.0, 0.88, 0.72)), 1.0);
}`,
    }),
    blendMode: 'none',
    resources: { blur: { uBlur: { value: settings, type: 'vec4<f32>' } }, uRays: rays.source },
  });
}

function createTexture(): RenderTexture {
  return RenderTexture.create({
    width: WIDTH,
    height: HEIGHT,
    resolution: 1,
    antialias: false,
    scaleMode: 'linear',
  });
}

/** Bloom and god rays, drawn into one small texture for the fused pass to add. */
export class Glow {
  readonly texture = createTexture();
  /** Strengths, 0..1. */
  bloom = 0;
  godRays = 0;
  readonly #half = createTexture();
  readonly #rays = createTexture();
  readonly #across = new Float32Array([0, 0, 1, 0]);
  readonly #down = new Float32Array(4);
  readonly #gather = new Filter({ ...passOptions(GATHER), blendMode: 'none' });
  readonly #blurAcross = createBlur(this.#rays, this.#across);
  readonly #blurDown = createBlur(this.#rays, this.#down);
  readonly #black = createTexture();
  readonly #godray = new GodrayFilter({ angle: 25, gain: 0.65, lacunarity: 2.5 });

  /** Moves the rays on, slowly enough that their shimmer is no flicker. */
  drift(seconds: number): void {
    this.#godray.time += 0.25 * seconds;
  }

  draw(system: FilterSystem, input: Texture): void {
    const aspect = input.frame.width / input.frame.height;
    // Round on any screen, and never more than a texel and a half a step, which would show as ghosts.
    const step = 1.5 * Math.min(1 / HEIGHT, aspect / WIDTH);
    this.#across[0] = step / aspect;
    this.#down[1] = step;
    this.#down[2] = BLOOM_GAIN * this.bloom;
    this.#down[3] = RAY_GAIN * this.godRays;
    if (this.godRays > 0) this.#godray.apply(system, this.#black, this.#rays, true);
    if (this.bloom > 0) {
      system.applyFilter(this.#gather, input, this.texture, false);
      system.applyFilter(this.#blurAcross, this.texture, this.#half, false);
    }
    system.applyFilter(this.#blurDown, this.#half, this.texture, false);
  }

  destroy(): void {
    for (const filter of [this.#gather, this.#blurAcross, this.#blurDown, this.#godray]) filter.destroy();
    for (const texture of [this.texture, this.#half, this.#rays, this.#black]) texture.destroy(true);
  }
}
