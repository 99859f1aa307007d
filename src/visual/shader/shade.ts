import { clamp, lerp } from '../../core/math.js';
import { lumaAt, SHADOW_KNEE, SHADOW_OWN } from '../grade/vector.js';
import {
  CENTER_PULSE,
  EDGE_SHADOW_FALL,
  type LightMap,
  MAX_FLICKER,
  RIPPLE_KNEE,
  U_FOCUS,
  U_POOL_SHADOW,
  U_POOL_WASH,
  U_PULSE,
  U_SHADOW,
  U_WASH,
} from './uniforms.js';

// Scratch space, so that shading a pixel allocates nothing.
const color = /* @__PURE__ */ new Float64Array(3);
const lost = /* @__PURE__ */ new Float64Array(3);
const given = /* @__PURE__ */ new Float64Array(3);

/** One channel of a light map at a place on the screen, 0 to 1, filtered as a texture is. */
export function sampleLightMap({ pixels, size }: LightMap, x: number, y: number, channel: number): number {
  const across = clamp(x * size - 0.5, 0, size - 1);
  const down = clamp(y * size - 0.5, 0, size - 1);
  const column = Math.min(Math.floor(across), size - 2);
  const row = Math.min(Math.floor(down), size - 2);
  const above = (row * size + column) * 4 + channel;
  const below = above + size * 4;
  const upper = lerp(pixels[above]!, pixels[above + 4]!, across - column);
  const lower = lerp(pixels[below]!, pixels[below + 4]!, across - column);
  return lerp(upper, lower, down - row) / 255;
}

/**
 * The shader on the CPU, for one opaque colour at `x`, `y` (0..1 over the screen), without grain, shake or
 * aberration. Both colours are sRGB from 0 to 1.
 */
export function shadeColor(
  uniforms: Float32Array,
  rgb: ArrayLike<number>,
  x: number,
  y: number,
  out: Record<number, number>,
  lightMap?: LightMap,
): void {
  const pool = lightMap?.active ? lightMap.uniforms : null;
  const distance = pool
    ? (2 * x - 1 - pool[U_FOCUS]!) ** 2 + (2 * y - 1 - pool[U_FOCUS + 1]!) ** 2 + pool[U_FOCUS + 2]!
    : (2 * x - 1) ** 2 + (2 * y - 1) ** 2;
  const inward = Math.max(0, 1 - 0.5 * distance);
  const outward = 1 - inward * inward * inward;
  for (let c = 0; c < 3; c++) color[c] = rgb[c]! ** 2;
  const peak = Math.max(color[0]!, color[1]!, color[2]!);
  const luma = lumaAt(color);
  const inShadow =
    1 / Math.sqrt(1 + (peak * lerp(peak, EDGE_SHADOW_FALL, outward * outward * outward)) / SHADOW_KNEE ** 2);
  for (let c = 0; c < 3; c++) {
    const own = uniforms[c]! + outward * (uniforms[c + 4]! + outward * uniforms[c + 8]!);
    const grey = uniforms[c + 12]! + outward * (uniforms[c + 16]! + outward * uniforms[c + 20]!);
    const bright = uniforms[c + 24]! + outward * (uniforms[c + 28]! + outward * uniforms[c + 32]!);
    const light =
      color[c]! * (own + peak * bright) + luma * grey + (peak - color[c]!) * uniforms[U_WASH + 4 * c]!;
    out[c] = lerp(
      light,
      color[c]! * uniforms[U_SHADOW + SHADOW_OWN]! + luma * uniforms[U_SHADOW + c]!,
      inShadow,
    );
  }
  let ripple = uniforms[U_PULSE]! * (CENTER_PULSE + (1 - CENTER_PULSE) * outward);
  if (pool) {
    const steady = 1 - (MAX_FLICKER * sampleLightMap(lightMap!, x, y, 3)) / (1 + RIPPLE_KNEE * peak);
    for (let c = 0; c < 3; c++) {
      const wash = (peak - color[c]!) * pool[U_POOL_WASH + 4 * c]!;
      const light = color[c]! * (pool[c]! + peak * pool[c + 8]!) + luma * pool[c + 4]! + wash;
      const shadow = color[c]! * pool[U_POOL_SHADOW + SHADOW_OWN]! + luma * pool[U_POOL_SHADOW + c]!;
      lost[c] = lerp(light, shadow, inShadow) - out[c]!;
      given[c] = sampleLightMap(lightMap!, x, y, c) ** 2 * steady;
    }
    const white = lumaAt(given);
    const lostShare = lumaAt(lost) / (luma + 1e-7);
    for (let c = 0; c < 3; c++) out[c]! += white * lost[c]! + (given[c]! - white) * color[c]! * lostShare;
    ripple *= 1 - white;
  }
  const kept = 1 - ripple / (1 + RIPPLE_KNEE * Math.max(out[0]!, out[1]!, out[2]!));
  for (let c = 0; c < 3; c++) out[c] = Math.sqrt(clamp(out[c]! * kept));
}
