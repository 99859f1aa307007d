import type { LightQuality } from '../look/settings.js';
import { CENTER_PULSE, RIPPLE_KNEE } from './uniforms.js';

const ABERRATION = `
  let split = offset * (look.uLook[10].w * outward);
  source.r = tensionSource(moved - split).r;
  source.b = tensionSource(moved + split).b;`;

const GLOW = `
  light += tensionGlow(moved) * (1.0 - color.a);`;

const GRAIN = `
  var cell = fract(pixel * vec2f(0.1273, 0.1619) + look.uLook[10].yz);
  cell += dot(cell, cell.yx + 27.31);
  ripple += look.uLook[10].x * (fract(cell.x * cell.y) - 0.5);`;

/** The twin of `lookShader`. It expects a uniform `look` with a member `uLook`. */
export function lookShaderWgsl(quality: LightQuality, glow: boolean): string {
  return `
fn tensionLight(place: vec2f, pixel: vec2f) -> vec4f {
  let offset = place * 2.0 - 1.0;
  let inward = 1.0 - 0.5 * dot(offset, offset);
  let outward = 1.0 - inward * inward * inward;
  let moved = place + look.uLook[11].xy;
  var source = tensionSource(moved);${quality === 'high' ? ABERRATION : ''}

  let peak = max(source.r, max(source.g, source.b));
  let cover = max(max(source.a, peak), 0.0001);
  var color = vec4f(source.rgb, peak) * (1.0 / cover);
  color *= color;

  let own = look.uLook[0].rgb + outward * (look.uLook[1].rgb + outward * look.uLook[2].rgb);
  let grey = look.uLook[3].rgb + outward * (look.uLook[4].rgb + outward * look.uLook[5].rgb);
  let bright = look.uLook[6].rgb + outward * (look.uLook[7].rgb + outward * look.uLook[8].rgb);
  var light = color.rgb * (own + color.a * bright) + dot(color.rgb, vec3f(0.2126, 0.7152, 0.0722)) * grey + look.uLook[9].rgb;${glow ? GLOW : ''}

  var ripple = look.uLook[9].w * (${CENTER_PULSE} + ${1 - CENTER_PULSE} * outward);${quality === 'low' ? '' : GRAIN}
  light *= 1.0 - ripple / (1.0 + ${RIPPLE_KNEE}.0 * max(light.r, max(light.g, light.b)));
  return vec4f(sqrt(saturate(light)) * cover, source.a);
}
`;
}
