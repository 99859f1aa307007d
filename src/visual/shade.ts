import { clamp } from '../core/math.js';
import { LUMA } from './look/light.js';
import { CENTER_PULSE, RIPPLE_KNEE, U_LIFT, U_PULSE } from './shader/uniforms.js';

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
): void {
  const inward = 1 - 2 * ((x - 0.5) ** 2 + (y - 0.5) ** 2);
  const outward = 1 - inward * inward * inward;
  const red = rgb[0]! ** 2;
  const green = rgb[1]! ** 2;
  const blue = rgb[2]! ** 2;
  const peak = Math.max(red, green, blue);
  const luma = LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue;
  for (let c = 0; c < 3; c++) {
    const own = uniforms[c]! + outward * (uniforms[c + 4]! + outward * uniforms[c + 8]!);
    const grey = uniforms[c + 12]! + outward * (uniforms[c + 16]! + outward * uniforms[c + 20]!);
    const bright = uniforms[c + 24]! + outward * (uniforms[c + 28]! + outward * uniforms[c + 32]!);
    const color = c === 0 ? red : c === 1 ? green : blue;
    out[c] = color * (own + peak * bright) + luma * grey + uniforms[U_LIFT + c]!;
  }
  const ripple = uniforms[U_PULSE]! * (CENTER_PULSE + (1 - CENTER_PULSE) * outward);
  const kept = 1 - ripple / (1 + RIPPLE_KNEE * Math.max(out[0]!, out[1]!, out[2]!));
  for (let c = 0; c < 3; c++) out[c] = Math.sqrt(clamp(out[c]! * kept));
}
