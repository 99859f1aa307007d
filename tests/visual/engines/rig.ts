import { type Level, TensionBus } from 'tension-engine';
import { type Lighting, type LightOptions, Look } from 'tension-engine/visual';
import { onTestFinished } from 'vitest';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { flatView } from '../support/model.js';

export const WIDTH = 64;
export const HEIGHT = 36;

/** RGBA bytes, top row first. */
export type Pixels = Uint8ClampedArray<ArrayBuffer>;

/** One engine that shows one picture over its whole canvas. It is taken down when the test ends. */
export interface Rig {
  attach: (bus: TensionBus, options?: LightOptions) => Lighting;
  show: (picture: Pixels) => void;
  render: () => Pixels;
}

export interface GlRig extends Rig {
  gl: WebGLRenderingContext | WebGL2RenderingContext;
}

export function paint(color: (x: number, y: number) => number[], width = WIDTH, height = HEIGHT): Pixels {
  const pixels = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let i = 0; i < width * height; i++) pixels.set(color(i % width, Math.floor(i / width)), i * 4);
  return pixels;
}

/** Many hues and shades, and no symmetry, so a flipped or shifted picture cannot pass. */
export const CHART = paint((x, y) => [(x * 255) / WIDTH, (y * 255) / HEIGHT, (Math.floor(x / 8) * 83) % 256]);
export const GREYS = paint((x, y) => Array(3).fill(((x * 7 + y * 29) % 52) * 5));

export function toCanvas(pixels: Pixels, canvas = document.createElement('canvas'), width = WIDTH) {
  canvas.width = width;
  canvas.height = pixels.length / 4 / width;
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(new ImageData(pixels, width), 0, 0);
  return canvas;
}

export function readGl(gl: GlRig['gl']): Pixels {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const upsideDown = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upsideDown);
  const pixels = new Uint8ClampedArray(upsideDown.length);
  for (let y = 0; y < height; y++)
    pixels.set(upsideDown.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  return pixels;
}

export function crop(pixels: Pixels, [left, top, width, height]: number[], stride = WIDTH): Pixels {
  const at = (x: number, y: number) => ((top! + y) * stride + left! + x) * 4;
  return paint((x, y) => [...pixels.subarray(at(x, y), at(x, y) + 4)], width, height);
}

/** The largest difference in any channel, in 255ths. */
export function distance(a: Pixels, b: Pixels): number {
  if (a.length !== b.length) return Infinity;
  return a.reduce((most, byte, i) => Math.max(most, Math.abs(byte - b[i]!)), 0);
}

/** A bus that has arrived at a level. It has no grain, which the CPU model leaves out. */
export function busAt(level: Level, visual: object = {}): TensionBus {
  const bus = new TensionBus({ profile: { visual: { grain: [[0, 0]], ...visual } } });
  onTestFinished(() => bus.dispose());
  bus.setTension(level);
  bus.update(5);
  return bus;
}

/** What the shader's CPU model makes of an opaque picture, on a bus's present look. */
export function model(
  bus: TensionBus,
  picture: Pixels,
  options: LightOptions = {},
  width = WIDTH,
  addLights?: (lighting: Lighting) => void,
): Pixels {
  const height = picture.length / 4 / width;
  const look = new Look(bus, options, { screen: {}, view: flatView(width / height) });
  addLights?.(look.handle);
  look.refresh();
  look.handle.dispose();
  const out = [0, 0, 0];
  const shade = (x: number, y: number) => {
    const rgb = [0, 1, 2].map((c) => picture[(y * width + x) * 4 + c]! / 255);
    shadeColor(look.uniforms, rgb, (x + 0.5) / width, (y + 0.5) / height, out, look.lightMap);
    return out.map((share) => share * 255);
  };
  return paint(shade, width, height);
}
