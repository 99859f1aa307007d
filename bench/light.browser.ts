// The lighting against the filters that a game would otherwise stack, at 1280x720. Rivals take turns within
// each round and draw the same number of frames, and each figure is the quickest frame.
import { AdjustmentFilter, ColorOverlayFilter, CRTFilter, RGBSplitFilter } from 'pixi-filters';
import {
  Application,
  ColorMatrixFilter,
  defaultFilterVert,
  Filter,
  Mesh,
  MeshGeometry,
  Texture,
  type WebGLRenderer,
} from 'pixi.js';
import { type ProfileInput, TensionBus } from 'tension-engine';
import { attachPixi, type PixiLightOptions } from 'tension-engine/pixi';
import { type Lighting, Look } from 'tension-engine/visual';
import { bytesPerCall } from './heap.js';

const WIDTH = 1280;
const HEIGHT = 720;
const ROUNDS = 7;
const FRAMES = 3;
const LIGHTS = 32;

interface Row {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** Switches a rival on, and returns what it does before each frame, and the way to switch it off. */
type Rival = () => { step?: () => void; stop: () => void };

/** One unbatched mesh: under software WebGL the sprite batcher would swamp what is being measured. */
function createPicture(): Mesh {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d')!;
  for (let i = 0; i < 32 * 18; i++) {
    context.fillStyle = `hsl(${i * 47} 45% ${10 + ((i * 29) % 80)}%)`;
    context.fillRect((i % 32) * 40, Math.floor(i / 32) * 40, 40, 40);
  }
  const geometry = new MeshGeometry({
    positions: new Float32Array([0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT]),
    uvs: new Float32Array([0, 0, 1, 0, 1, 1, 0, 1]),
  });
  geometry.batchMode = 'no-batch';
  return new Mesh({ geometry, texture: Texture.from(canvas) });
}

function passThrough(): Filter {
  const fragment = `in vec2 vTextureCoord;
out vec4 finalColor;
uniform sampler2D uTexture;
void main() {
  finalColor = texture(uTexture, vTextureCoord);
}`;
  return Filter.from({ gl: { vertex: defaultFilterVert, fragment } });
}

/** The least that a game would write for itself: a colour grade and a vignette. */
function matrixAndVignette(): Filter[] {
  const grade = new ColorMatrixFilter();
  grade.saturate(-0.5);
  const fragment = `in vec2 vTextureCoord;
out vec4 finalColor;
uniform sampler2D uTexture;
uniform highp vec4 uInputClamp;
uniform float uStrength;
void main() {
  vec2 offset = vTextureCoord / uInputClamp.zw - 0.5;
  vec4 color = texture(uTexture, vTextureCoord);
  finalColor = vec4(color.rgb * (1.0 - uStrength * dot(offset, offset)), color.a);
}`;
  const resources = { vignette: { uStrength: { value: 1.8, type: 'f32' } } };
  return [grade, Filter.from({ gl: { vertex: defaultFilterVert, fragment }, resources })];
}

function stockStack(): Filter[] {
  const grade = new ColorMatrixFilter();
  grade.saturate(-0.5);
  return [
    grade,
    new AdjustmentFilter({ brightness: 0.6, contrast: 1.2 }),
    new ColorOverlayFilter({ color: 0x800000, alpha: 0.2 }),
    new RGBSplitFilter(),
    new CRTFilter({ vignetting: 0.4, noise: 0.2 }),
  ];
}

function busAt(level: number, profile?: ProfileInput): TensionBus {
  const bus = new TensionBus({ profile });
  bus.on('error', () => {});
  bus.override(level);
  bus.update(3);
  return bus;
}

/** Coloured, flickering lights all over the screen, and a focus. Returns the function that moves them all. */
function addLights(lighting: Lighting): () => void {
  const places = Array.from({ length: LIGHTS }, (_, i) => ({
    x: ((i % 8) + 0.5) / 8,
    y: ((i >> 3) + 0.5) / 4,
  }));
  for (const place of places) lighting.addLight(place, { radius: 0.2, color: '#ffc890', flicker: 0.5 });
  lighting.focus(places[11]!);
  let frame = 0;
  return () => {
    const step = frame++ % 200 < 100 ? 0.0002 : -0.0002;
    for (let i = 0; i < LIGHTS; i++) places[i]!.x += step;
  };
}

function microsecondsPerCall(step: () => void, calls: number): number {
  const start = performance.now();
  for (let i = 0; i < calls; i++) step();
  return (1000 * (performance.now() - start)) / calls;
}

function measureScript(): Row[] {
  const view = { aspect: () => WIDTH / HEIGHT, isObject: () => false, locate: () => 'hidden' as const };
  const moving = busAt(4);
  let frame = 0;
  moving.override(null);
  moving.bind('threat', () => 0.7 + 0.2 * Math.sin(frame++ / 50));
  const update = (): void => void moving.update(1 / 60);
  const busAlone = bytesPerCall(update);
  const gliding = new Look(moving);
  const inGlide = bytesPerCall(() => (update(), gliding.refresh()));
  const steady = new Look(busAt(5));
  const withLights = new Look(busAt(5), {}, { view });
  const move = addLights(withLights.handle);
  const lit = (): void => (move(), withLights.refresh());
  const litTime = Math.min(...Array.from({ length: 100 }, () => microsecondsPerCall(lit, 20)));
  const bytes = { unit: 'bytes a frame', atMost: 1000 };
  return [
    { name: 'heap growth of the look', value: bytesPerCall(() => steady.refresh()), ...bytes },
    { name: 'the same while the value moves', value: inGlide - busAlone, ...bytes },
    { name: `the same with ${LIGHTS} moving lights`, value: bytesPerCall(lit), unit: bytes.unit },
    { name: 'refreshing the look', value: microsecondsPerCall(() => steady.refresh(), 20_000), unit: 'µs' },
    { name: `the same with ${LIGHTS} moving lights`, value: litTime, unit: 'µs' },
    { name: 'that, of a 60 Hz frame', value: litTime * 0.006, unit: '%', atMost: 1.4 },
  ];
}

let draws = 0;

async function createApp(): Promise<Application> {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, preference: 'webgl', autoStart: false });
  app.stage.addChild(createPicture());
  const { gl } = app.renderer as WebGLRenderer;
  const drawElements = gl.drawElements.bind(gl);
  gl.drawElements = (...call) => {
    draws++;
    drawElements(...call);
  };
  return app;
}

/** Reading a pixel back waits for the frame to be drawn. */
function timeFrame(app: Application): number {
  const { gl } = app.renderer as WebGLRenderer;
  draws = 0;
  const start = performance.now();
  app.render();
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return performance.now() - start;
}

export default async function measure(): Promise<Row[]> {
  const app = await createApp();

  const filtered =
    (filters: Filter[]): Rival =>
    () => {
      app.stage.filters = filters;
      return { stop: () => void (app.stage.filters = []) };
    };
  const lit =
    (level: number, options?: PixiLightOptions, profile?: ProfileInput, lights = false): Rival =>
    () => {
      const bus = busAt(level, profile);
      const lighting = attachPixi(bus, app, options);
      return { step: lights ? addLights(lighting) : undefined, stop: () => bus.dispose() };
    };
  const rivals = {
    bare: filtered([]),
    neutral: lit(2),
    passThrough: filtered([passThrough()]),
    simple: filtered(matrixAndVignette()),
    medium: lit(5),
    lights: lit(5, {}, {}, true),
    high: lit(5, { quality: 'high' }),
    bloom: lit(5, {}, { visual: { accents: { bloom: [[0, 1]] } } }),
    stock: filtered(stockStack()),
  };
  // Between rivals the clock skips ahead, so that the flash limiter lets each cut straight to its look.
  const now = performance.now.bind(performance);
  let skipped = 0;
  performance.now = () => now() + skipped;
  const names = Object.keys(rivals) as (keyof typeof rivals)[];
  const time = {} as Record<keyof typeof rivals, number>;
  const drawn = { ...time };
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of names) {
      skipped += 5000;
      const rival = rivals[name]();
      for (let frame = 0; frame < FRAMES; frame++) {
        rival.step?.();
        time[name] = Math.min(time[name] ?? Infinity, timeFrame(app));
      }
      drawn[name] = draws;
      rival.stop();
    }
  }

  const { gl } = app.renderer as WebGLRenderer;
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const device = /swiftshader|llvmpipe/i.test(info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : '')
    ? 'software WebGL'
    : 'hardware WebGL';
  app.destroy();
  const unit = 'times';
  const over = (name: keyof typeof rivals): number => time[name] / time.passThrough;
  return [
    { name: 'ColorMatrix plus a vignette over level 5', value: time.simple / time.medium, unit, atLeast: 1 },
    { name: `a frame with a pass-through filter (${device})`, value: time.passThrough, unit: 'ms' },
    { name: 'level 5 over the pass-through', value: over('medium'), unit, atMost: 2 },
    { name: `the same with ${LIGHTS} moving lights and a focus`, value: over('lights'), unit, atMost: 2.5 },
    { name: 'the same at high quality', value: over('high'), unit },
    { name: 'the same with bloom', value: over('bloom'), unit },
    { name: 'the stock stack over level 5', value: time.stock / time.medium, unit, atLeast: 3 },
    { name: 'extra draws at level 2', value: drawn.neutral - drawn.bare, unit: 'draws', atMost: 0 },
    { name: 'extra draws at level 5', value: drawn.medium - drawn.bare, unit: 'draws', atMost: 1 },
    { name: `the same with ${LIGHTS} lights`, value: drawn.lights - drawn.bare, unit: 'draws', atMost: 1 },
    ...measureScript(),
  ];
}
