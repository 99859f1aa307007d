import { SHADOW_KNEE } from '../grade/vector.js';
import type { LightQuality } from './quality.js';
import { CENTER_PULSE, EDGE_SHADOW_FALL, GLOW_ON_BLACK, MAX_FLICKER, RIPPLE_KNEE } from './uniforms.js';

const ABERRATION = `
  let split = (place * 2.0 - 1.0) * (grey2.w * outward);
  source.r = tensionSource(moved - split).r;
  source.b = tensionSource(moved + split).b;`;

const FOCUS = `
  let focus = look.uPool[4];
  let offset = place * 2.0 - 1.0 - focus.xy;
  let inward = max(0.0, 1.0 - 0.5 * (dot(offset, offset) + focus.z));`;

const NO_FOCUS = `
  let offset = place * 2.0 - 1.0;
  let inward = 1.0 - 0.5 * dot(offset, offset);`;

const LIGHTS = `
  let poolOwn = look.uPool[0];
  let poolGrey = look.uPool[1];
  let poolBright = look.uPool[2];
  let poolShadow = look.uPool[3];
  let pool = color.rgb * (poolOwn.rgb + color.a * poolBright.rgb) + luma * poolGrey.rgb + lacking * vec3f(poolOwn.w, poolGrey.w, poolBright.w);
  let lost = mix(pool, color.rgb * poolShadow.a + luma * poolShadow.rgb, inShadow) - light;
  let lit = textureSample(uLightMap, uLightMapSampler, moved);
  let given = lit.rgb * lit.rgb * (1.0 - ${MAX_FLICKER} * lit.a / (1.0 + ${RIPPLE_KNEE}.0 * color.a));
  let white = dot(given, LUMA);
  light += white * lost + (given - white) * color.rgb * (dot(lost, LUMA) / (luma + 1e-7));
  ripple *= 1.0 - white;`;

const GLOW = `
  light += tensionGlow(moved) * ((1.0 - color.a) * min(1.0, ${GLOW_ON_BLACK}.0 * color.a));`;

const GRAIN = `
  var cell = fract(pixel * vec2f(0.1273, 0.1619) + own1.w);
  cell += dot(cell, cell.yx + 27.31);
  ripple += own0.w * (fract(cell.x * cell.y) - 0.5);`;

/** The twin of `lookShader`. It expects a uniform `look` with a member `uLook`, and for lights `uPool` and the map. */
export function lookShaderWgsl(quality: LightQuality, glow: boolean, lights: boolean): string {
  return `
fn tensionLight(place: vec2f, pixel: vec2f) -> vec4f {
  let own0 = look.uLook[0];
  let own1 = look.uLook[1];
  let own2 = look.uLook[2];
  let grey0 = look.uLook[3];
  let grey1 = look.uLook[4];
  let grey2 = look.uLook[5];
  let bright0 = look.uLook[6];
  let bright1 = look.uLook[7];
  let bright2 = look.uLook[8];
  let shadow = look.uLook[9];
${lights ? FOCUS : NO_FOCUS}
  let outward = 1.0 - inward * inward * inward;
  let moved = place + vec2f(grey0.w, grey1.w);
  var source = tensionSource(moved);${quality === 'high' ? ABERRATION : ''}

  let peak = max(source.r, max(source.g, source.b));
  let cover = max(max(source.a, peak), 0.0001);
  var color = vec4f(source.rgb, peak) * (1.0 / cover);
  color *= color;

  let own = own0.rgb + outward * (own1.rgb + outward * own2.rgb);
  let grey = grey0.rgb + outward * (grey1.rgb + outward * grey2.rgb);
  let bright = bright0.rgb + outward * (bright1.rgb + outward * bright2.rgb);
  const LUMA = vec3f(0.2126, 0.7152, 0.0722);
  let luma = dot(color.rgb, LUMA);
  let lacking = color.a - color.rgb;
  let inShadow = inverseSqrt(1.0 + ${Math.round(SHADOW_KNEE ** -2)}.0 * color.a * mix(color.a, ${EDGE_SHADOW_FALL}, outward * outward * outward));
  var light = color.rgb * (own + color.a * bright) + luma * grey + lacking * vec3f(bright0.w, bright1.w, bright2.w);
  light = mix(light, color.rgb * shadow.a + luma * shadow.rgb, inShadow);
  var ripple = own2.w * (${CENTER_PULSE} + ${1 - CENTER_PULSE} * outward);${lights ? LIGHTS : ''}${glow ? GLOW : ''}
${quality === 'low' ? '' : GRAIN}
  light *= 1.0 - ripple / (1.0 + ${RIPPLE_KNEE}.0 * max(light.r, max(light.g, light.b)));
  return vec4f(sqrt(saturate(light)) * cover, source.a);
}
`;
}
