import { NoBlending, RawShaderMaterial, type Texture } from 'three';
import type { Look } from '../look/look.js';
import { lookShader } from '../shader/glsl.js';

export type LightMaterial = RawShaderMaterial & {
  uniforms: { uPicture: { value: Texture | null }; uLinear: { value: boolean } };
};

const VERTEX_SHADER = `attribute vec3 position;
varying vec2 vPlace;
void main() {
  vPlace = position.xy * vec2(0.5, -0.5) + 0.5;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

/**
 * The look is defined on display colours. Linear light is encoded on the way in and decoded on the way out, and
 * what lies above white is divided out and multiplied back, so that a later bloom or tone mapping still sees it.
 */
export const LINEAR_LIGHT = `
float tensionHeadroom(vec4 color) {
  return max(1.0, max(color.r, max(color.g, color.b)));
}
vec4 tensionEncode(vec4 color, float headroom) {
  return min(sRGBTransferOETF(max(vec4(color.rgb / headroom, color.a), 0.0)), 1.0);
}
vec4 tensionDecode(vec4 color, float headroom) {
  return sRGBTransferEOTF(clamp(color, 0.0, 1.0)) * vec4(vec3(headroom), 1.0);
}`;

function fragmentShader(quality: Look['quality'], lights: boolean): string {
  return `precision highp float;
${lights ? '#define TENSION_LIGHTS' : ''}
uniform sampler2D uPicture;
uniform bool uLinear;
varying vec2 vPlace;
#include <colorspace_pars_fragment>
${LINEAR_LIGHT}
float sourceHeadroom = 1.0;
vec4 tensionSource(vec2 place) {
  vec4 color = texture2D(uPicture, vec2(place.x, 1.0 - place.y));
  if (!uLinear) return clamp(color, 0.0, 1.0);
  sourceHeadroom = tensionHeadroom(color);
  return tensionEncode(color, sourceHeadroom);
}
${lookShader(quality)}
void main() {
  vec4 color = tensionLight(vPlace);
  gl_FragColor = uLinear ? tensionDecode(color, sourceHeadroom) : color;
}`;
}

/** Raw, and switched by a uniform, so that one program serves every place in the chain and every target. */
export function lightMaterial(look: Look, lightMap?: Texture): LightMaterial {
  return new RawShaderMaterial({
    name: 'TensionLight',
    uniforms: {
      uPicture: { value: null },
      uLinear: { value: false },
      uLook: { value: look.uniforms },
      uPool: { value: look.lightMap.uniforms },
      uLightMap: { value: lightMap },
    },
    vertexShader: VERTEX_SHADER,
    fragmentShader: fragmentShader(look.quality, lightMap !== undefined),
    blending: NoBlending,
    depthTest: false,
    depthWrite: false,
  }) as LightMaterial;
}
