import type { Look } from '../look/look.js';
import { DIFFERENCE_GLSL } from '../shader/difference.js';
import { lookShader } from '../shader/glsl.js';
import type { LightMapTexture } from './light-map.js';

/** The pass on one camera, in the terms of either version of Phaser. */
export interface CameraEffect {
  /**
   * Called before the camera draws, with whether to draw and with which shader. It also puts the pass back if the
   * game has cleared the camera's effects.
   */
  prepare(active: boolean, lights: boolean): void;
  remove(): void;
}

/** What the pass draws from. Cameras of one game share a program, and each brings its own figures. */
export interface PassInput {
  readonly look: Look;
  /**
   * For `uView`: the camera's left, top, width and height, then half a pixel, as shares of the canvas.
   * Then 1 if the camera is already on the canvas unlit.
   */
  readonly view: Float32Array;
  readonly lightMap: LightMapTexture;
}

export function programName(quality: Look['quality'], lights: boolean): string {
  return `TensionLight_${quality}${lights ? '_lights' : ''}`;
}

/**
 * Both versions hand a pass a texture of the whole canvas, bottom row first, whatever the camera's viewport.
 * The texture may have a margin for another filter, so samples are taken relative to this pixel's own.
 */
export function fragmentShader(quality: Look['quality'], lights: boolean): string {
  return `precision highp float;
${lights ? '#define TENSION_LIGHTS' : ''}
uniform sampler2D uMainSampler;
uniform vec4 uView[2];
varying vec2 outFragCoord;
varying vec2 outTexCoord;
vec2 pixelPlace() {
  return (vec2(outFragCoord.x, 1.0 - outFragCoord.y) - uView[0].xy) / uView[0].zw;
}
vec4 tensionSource(vec2 place) {
  vec2 inset = uView[1].xy / uView[0].zw;
  vec2 offset = (clamp(place, inset, 1.0 - inset) - pixelPlace()) * uView[0].zw;
  return texture2D(uMainSampler, outTexCoord + vec2(offset.x, -offset.y));
}
${lookShader(quality)}
${DIFFERENCE_GLSL}
void main() {
  vec2 place = pixelPlace();
  vec2 inside = step(abs(place - 0.5), vec2(0.5));
  vec4 color = tensionLight(clamp(place, 0.0, 1.0));
  if (uView[1].z > 0.0) color = tensionDifference(tensionSource(place), color.rgb);
  gl_FragColor = color * inside.x * inside.y;
}`;
}

/**
 * The class that an object's class extends. Phaser's base classes are taken from the running game and not
 * imported, so one entry serves both versions and a Phaser that came from a script tag.
 */
export function baseClassOf<Class>(instance: object): Class {
  return Object.getPrototypeOf(Object.getPrototypeOf(instance)).constructor;
}
