import { clamp, lerp } from '../core/math.js';
import type { LightMap } from './lights/light-map.js';
import { LUMA } from './look/vector.js';
import {
  CENTER_PULSE,
  MAX_FLICKER,
  RIPPLE_KNEE,
  U_FOCUS,
  U_LIFT,
  U_POOL_LIFT,
  U_POOL_WASH,
  U_PULSE,
  U_WASH,
} from './shader/uniforms.js';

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
  const red = rgb[0]! ** 2;
  const green = rgb[1]! ** 2;
  const blue = rgb[2]! ** 2;
  const peak = Math.max(red, green, blue);
  const luma = LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue;
  let mostGiven = 0;
  for (let c = 0; c < 3; c++) {
    const own = uniforms[c]! + outward * (uniforms[c + 4]! + outward * uniforms[c + 8]!);
    const grey = uniforms[c + 12]! + outward * (uniforms[c + 16]! + outward * uniforms[c + 20]!);
    const bright = uniforms[c + 24]! + outward * (uniforms[c + 28]! + outward * uniforms[c + 32]!);
    const color = c === 0 ? red : c === 1 ? green : blue;
    const added = (peak - color) * uniforms[U_WASH + 4 * c]! + uniforms[U_LIFT + c]!;
    out[c] = color * (own + peak * bright) + luma * grey + added;
    if (!pool) continue;
    const poolAdded = (peak - color) * pool[U_POOL_WASH + 4 * c]! + pool[U_POOL_LIFT + c]!;
    const given = sampleLightMap(lightMap!, x, y, c) ** 2;
    out[c] = lerp(out[c]!, color * (pool[c]! + peak * pool[c + 8]!) + luma * pool[c + 4]! + poolAdded, given);
    mostGiven = Math.max(mostGiven, given);
  }
  let ripple = uniforms[U_PULSE]! * (CENTER_PULSE + (1 - CENTER_PULSE) * outward);
  if (pool) ripple = ripple * (1 - mostGiven) + MAX_FLICKER * sampleLightMap(lightMap!, x, y, 3);
  const kept = 1 - ripple / (1 + RIPPLE_KNEE * Math.max(out[0]!, out[1]!, out[2]!));
  for (let c = 0; c < 3; c++) out[c] = Math.sqrt(clamp(out[c]! * kept));
}
