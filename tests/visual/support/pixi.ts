import {
  Application,
  type ApplicationOptions,
  Mesh,
  MeshGeometry,
  Texture,
  type WebGLRenderer,
  type WebGPURenderer,
} from 'pixi.js';
import { type ProfileInput, TensionBus } from 'tension-engine';
import { attachPixi } from 'tension-engine/pixi';
import { expect, onTestFinished } from 'vitest';
import type { Rig } from './hostile.js';
import { type Picture, toCanvas } from './pictures.js';

export const BACKENDS = ['webgl', 'webgpu'] as const;
export type Backend = (typeof BACKENDS)[number];

/** No grain and no pulse, and the value follows at once: the same pixels on every frame. */
export const STILL = {
  glide: { rise: 0, fall: 0 },
  visual: { grain: [[0, 0]], pulse: [[0, 0]], flash: { strength: [[0, 0]] } },
} as const satisfies ProfileInput;

/** Spares each attachment the accents' warm-up. */
export const NO_CUES = {
  boss: { shockwave: 0 },
  victory: { godRays: 0 },
  defeat: { zoomBlur: 0 },
  reward: { bloom: 0, godRays: 0 },
};

export function busAt(level: number, visual: ProfileInput['visual'] = {}): TensionBus {
  const bus = new TensionBus({
    profile: { ...STILL, visual: { ...STILL.visual, cues: NO_CUES, ...visual } },
  });
  bus.override(level);
  bus.update(0.01);
  onTestFinished(() => bus.dispose());
  return bus;
}

export async function createApp(
  backend: Backend,
  options: Partial<ApplicationOptions> = {},
): Promise<Application> {
  const app = new Application();
  await app.init({ width: 160, height: 90, preference: backend, autoStart: false, ...options });
  expect(app.renderer.name).toBe(backend);
  return app;
}

/** An app that lasts as long as the test. */
export async function useApp(backend: Backend, options?: Partial<ApplicationOptions>): Promise<Application> {
  const app = await createApp(backend, options);
  onTestFinished(() => {
    if (app.renderer) app.destroy();
  });
  return app;
}

/** Unbatched: Pixi's batcher shares one shader between backends and breaks when a page has both. It is slow, too. */
export function meshOf(picture: Picture): Mesh {
  const { width, height } = picture;
  const geometry = new MeshGeometry({
    positions: new Float32Array([0, 0, width, 0, width, height, 0, height]),
  });
  geometry.uvs = new Float32Array([0, 0, 1, 0, 1, 1, 0, 1]);
  geometry.batchMode = 'no-batch';
  return new Mesh({ geometry, texture: Texture.from(toCanvas(picture), true) });
}

function readGl({ gl, canvas: { width, height } }: WebGLRenderer): Uint8ClampedArray<ArrayBuffer> {
  const upward = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, upward);
  const data = new Uint8ClampedArray(upward.length);
  for (let y = 0; y < height; y++) {
    data.set(upward.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  }
  return data;
}

async function readGpu({ gpu: { device }, canvas }: WebGPURenderer): Promise<Uint8ClampedArray<ArrayBuffer>> {
  const { width, height } = canvas;
  const texture = (canvas.getContext('webgpu') as unknown as GPUCanvasContext).getCurrentTexture();
  const bytesPerRow = Math.ceil(width / 64) * 256;
  const buffer = device.createBuffer({
    size: bytesPerRow * height,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, { width, height });
  device.queue.submit([encoder.finish()]);
  const order = texture.format.startsWith('bgra') ? [2, 1, 0, 3] : [0, 1, 2, 3];
  await buffer.mapAsync(GPUMapMode.READ);
  const rows = new Uint8Array(buffer.getMappedRange());
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let i = 0; i < width * 4; i++)
      data[y * width * 4 + i] = rows[y * bytesPerRow + (i & ~3) + order[i & 3]!]!;
  }
  buffer.destroy();
  return data;
}

/** Renders a frame and reads the canvas itself, premultiplied as it is stored. */
export async function shoot(app: Application): Promise<Picture> {
  app.render();
  const { width, height } = app.canvas;
  const { renderer } = app;
  const data =
    renderer.name === 'webgl' ? readGl(renderer as WebGLRenderer) : await readGpu(renderer as WebGPURenderer);
  return { width, height, data };
}

export function pixelAt({ width, height, data }: Picture, x: number, y: number): number[] {
  const at =
    (Math.min(height - 1, Math.floor(y * height)) * width + Math.min(width - 1, Math.floor(x * width))) * 4;
  return [...data.subarray(at, at + 4)];
}

/** The largest difference in any channel of any pixel. */
export function difference(a: Picture, b: Picture): number {
  expect(a.data.length).toBe(b.data.length);
  return a.data.reduce((most, code, i) => Math.max(most, Math.abs(code - b.data[i]!)), 0);
}

/** Puts a picture on the app's stage, at the picture's size, in place of whatever was there. */
export function show(app: Application, picture: Picture): void {
  app.renderer.resize(picture.width, picture.height);
  for (const child of app.stage.removeChildren()) child.destroy();
  app.stage.addChild(meshOf(picture));
}

export function pixiRig(app: Application, picture: Picture): Rig {
  show(app, picture);
  return {
    width: picture.width,
    height: picture.height,
    attach: (bus, options) => attachPixi(bus, app, options),
    draw: async () => (await shoot(app)).data,
  };
}
