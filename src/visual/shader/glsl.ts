import { SHADOW_KNEE } from '../grade/vector.js';
import { expectQuality, type LightQuality } from './quality.js';
import {
  CENTER_PULSE,
  EDGE_SHADOW_FALL,
  GLOW_ON_BLACK,
  MAX_FLICKER,
  POOL_VECTORS,
  RIPPLE_KNEE,
  UNIFORM_VECTORS,
} from './uniforms.js';

// wgsl.ts and shade.ts do the same sums, and pixel tests hold the three together.

const ABERRATION = `
  vec2 split = (place * 2.0 - 1.0) * (grey2.w * outward);
  source.r = tensionSource(moved - split).r;
  source.b = tensionSource(moved + split).b;`;

const GRAIN = `
  vec2 cell = fract(gl_FragCoord.xy * vec2(0.1273, 0.1619) + own1.w);
  cell += dot(cell, cell.yx + 27.31);
  ripple += own0.w * (fract(cell.x * cell.y) - 0.5);`;

/**
 * The shader that draws a look, in GLSL ES 1.00 that is also valid 3.00. It declares the `vec4` array `uLook`,
 * and defines `vec4 tensionLight(vec2 place)`, where `place` runs from 0 to 1 over the screen. Before it, set
 * `highp` precision and define `vec4 tensionSource(vec2 place)`. Both colours are premultiplied sRGB.
 *
 * After `#define TENSION_LIGHTS` it also draws a look's `lightMap`. It then declares the `vec4` array `uPool` and
 * `uniform sampler2D uLightMap`, and `place` must start at the top left. In 3.00, `#define texture2D texture`.
 */
export function lookShader(quality: LightQuality = 'medium'): string {
  expectQuality(quality, 'lookShader: quality');
  return `
uniform vec4 uLook[${UNIFORM_VECTORS}];
#ifndef TENSION_GAIN
#define TENSION_GAIN(i) uLook[i]
#endif
#ifndef TENSION_MORE
#define TENSION_MORE(i, vector) vector
#endif
#ifdef TENSION_LIGHTS
uniform vec4 uPool[${POOL_VECTORS}];
uniform sampler2D uLightMap;
#endif

vec4 tensionLight(vec2 place) {
  vec4 own0 = uLook[0];
  vec4 own1 = uLook[1];
  vec4 own2 = TENSION_MORE(0, uLook[2]);
  vec4 grey0 = TENSION_GAIN(3);
  vec4 grey1 = TENSION_GAIN(4);
  vec4 grey2 = TENSION_GAIN(5);
  vec4 bright0 = TENSION_GAIN(6);
  vec4 bright1 = TENSION_GAIN(7);
  vec4 bright2 = TENSION_GAIN(8);
  vec4 shadow = TENSION_MORE(1, uLook[9]);

  vec2 offset = place * 2.0 - 1.0;
#ifdef TENSION_LIGHTS
  vec4 focus = TENSION_MORE(6, uPool[4]);
  offset -= focus.xy;
  float inward = max(0.0, 1.0 - 0.5 * (dot(offset, offset) + focus.z));
#else
  float inward = 1.0 - 0.5 * dot(offset, offset);
#endif
  float outward = 1.0 - inward * inward * inward;
  vec2 moved = place + vec2(grey0.w, grey1.w);
  vec4 source = tensionSource(moved);${quality === 'high' ? ABERRATION : ''}

  // Additive light on a transparent canvas can be brighter than its own alpha.
  float peak = max(source.r, max(source.g, source.b));
  float cover = max(max(source.a, peak), 0.0001);
  vec4 color = vec4(source.rgb, peak) * (1.0 / cover);
  color *= color;

  vec3 own = own0.rgb + outward * (own1.rgb + outward * own2.rgb);
  vec3 grey = grey0.rgb + outward * (grey1.rgb + outward * grey2.rgb);
  vec3 bright = bright0.rgb + outward * (bright1.rgb + outward * bright2.rgb);
  const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
  float luma = dot(color.rgb, LUMA);
  vec3 lacking = color.a - color.rgb;
  float inShadow = inversesqrt(1.0 + ${Math.round(SHADOW_KNEE ** -2)}.0 * color.a * mix(color.a, ${EDGE_SHADOW_FALL}, outward * outward * outward));
  vec3 light = color.rgb * (own + color.a * bright) + luma * grey + lacking * vec3(bright0.w, bright1.w, bright2.w);
  light = mix(light, color.rgb * shadow.a + luma * shadow.rgb, inShadow);
  float ripple = own2.w * (${CENTER_PULSE} + ${1 - CENTER_PULSE} * outward);
#ifdef TENSION_LIGHTS
  vec4 poolOwn = TENSION_MORE(2, uPool[0]);
  vec4 poolGrey = TENSION_MORE(3, uPool[1]);
  vec4 poolBright = TENSION_MORE(4, uPool[2]);
  vec4 poolShadow = TENSION_MORE(5, uPool[3]);
  vec3 pool = color.rgb * (poolOwn.rgb + color.a * poolBright.rgb) + luma * poolGrey.rgb + lacking * vec3(poolOwn.w, poolGrey.w, poolBright.w);
  vec3 lost = mix(pool, color.rgb * poolShadow.a + luma * poolShadow.rgb, inShadow) - light;
  vec4 lit = texture2D(uLightMap, moved);
  vec3 given = lit.rgb * lit.rgb * (1.0 - ${MAX_FLICKER} * lit.a / (1.0 + ${RIPPLE_KNEE}.0 * color.a));
  float white = dot(given, LUMA);
  // The light's colour only shares out the luminance that was lost, so no colour of light darkens any surface.
  light += white * lost + (given - white) * color.rgb * (dot(lost, LUMA) / (luma + 1e-7));
  ripple *= 1.0 - white;
#endif
#ifdef TENSION_GLOW
  light += tensionGlow(moved) * ((1.0 - color.a) * min(1.0, ${GLOW_ON_BLACK}.0 * color.a));
#endif
${quality === 'low' ? '' : GRAIN}
  light *= 1.0 - ripple / (1.0 + ${RIPPLE_KNEE}.0 * max(light.r, max(light.g, light.b)));
  return vec4(sqrt(clamp(light, 0.0, 1.0)) * cover, source.a);
}
`;
}
