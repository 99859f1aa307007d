// The lighting against the filters that a game would otherwise stack, at 1280x720. Rivals take turns within
// each round, and each figure is the least of its rounds.
import {
  AdjustmentFilter,
  AdvancedBloomFilter,
  ColorOverlayFilter,
  CRTFilter,
  RGBSplitFilter,
} from 'pixi-filters';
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
import { Look } from 'tension-engine/visual';

const WIDTH = 1280;
const HEIGHT = 720;
const ROUNDS = 9;

interface Row {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** Switches a rival on, and returns the way to switch it off. */
type Rival = () => () => void;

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

/** Heap growth over calls of `step`, once the code is hot. The least of several runs leaves out collections' noise. */
function bytesPerCall(step: () => void, calls = 2000): number {
  const heap = (): number =>
    (performance as unknown as { memory: { usedJSHeapSize: number } }).memory.usedJSHeapSize;
  for (let i = 0; i < 50_000; i++) step();
  let least = Infinity;
  for (let run = 0; run < 7; run++) {
    (globalThis as unknown as { gc(): void }).gc();
    const before = heap();
    for (let i = 0; i < calls; i++) step();
    const grown = heap() - before;
    if (grown >= 0) least = Math.min(least, grown / calls);
  }
  return least;
}

function measureScript(app: Application): Row[] {
  const bus = busAt(5);
  const look = new Look(bus);
  const own = bytesPerCall(() => look.refresh());
  const start = performance.now();
  for (let i = 0; i < 100_000; i++) look.refresh();
  const microseconds = (performance.now() - start) / 100;
  const options = { container: app.stage, clear: true, clearColor: [0, 0, 0, 1] };
  const prerender = (): void => void app.renderer.runners.prerender.emit(options);
  const bare = bytesPerCall(prerender);
  attachPixi(bus, app);
  const attached = bytesPerCall(prerender);
  const moving = busAt(4);
  let frame = 0;
  moving.override(null);
  moving.bind('threat', () => 0.7 + 0.2 * Math.sin(frame++ / 50));
  const update = (): void => void moving.update(1 / 60);
  const busAlone = bytesPerCall(update);
  const gliding = new Look(moving);
  const inGlide = bytesPerCall(() => {
    update();
    gliding.refresh();
  });
  bus.dispose();
  return [
    { name: 'refreshing the look at level 5', value: microseconds, unit: 'µs' },
    { name: 'heap growth of the look', value: own, unit: 'bytes a frame' },
    { name: 'the same while the value moves', value: inGlide - busAlone, unit: 'bytes a frame' },
    { name: 'heap growth of the Pixi adapter with its look', value: attached - bare, unit: 'bytes a frame' },
  ];
}

export default async function measure(): Promise<Row[]> {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, preference: 'webgl', autoStart: false });
  app.stage.addChild(createPicture());
  const { gl } = app.renderer as WebGLRenderer;
  const pixel = new Uint8Array(4);
  let draws = 0;
  const drawElements = gl.drawElements.bind(gl);
  gl.drawElements = (...call) => {
    draws++;
    drawElements(...call);
  };

  /** Reading a pixel back waits for the frame to be drawn. */
  function timeFrame(): number {
    draws = 0;
    const start = performance.now();
    app.render();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return performance.now() - start;
  }

  const filtered =
    (filters: Filter[]): Rival =>
    () => {
      app.stage.filters = filters;
      return () => void (app.stage.filters = []);
    };
  const lit =
    (level: number, options?: PixiLightOptions, profile?: ProfileInput): Rival =>
    () => {
      const bus = busAt(level, profile);
      attachPixi(bus, app, options);
      return () => bus.dispose();
    };
  const rivals = {
    bare: filtered([]),
    passThrough: filtered([passThrough()]),
    neutral: lit(2),
    low: lit(5, { quality: 'low' }),
    medium: lit(5),
    high: lit(5, { quality: 'high' }),
    bloom: lit(5, {}, { visual: { accents: { bloom: [[0, 1]] } } }),
    stock: filtered(stockStack()),
    stockBloom: filtered([...stockStack(), new AdvancedBloomFilter()]),
  };
  const names = Object.keys(rivals) as (keyof typeof rivals)[];
  const time = {} as Record<keyof typeof rivals, number>;
  const drawn = { ...time };
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of names) {
      const stop = rivals[name]();
      // The first frame also pays for the switch.
      const frames = Array.from({ length: name.startsWith('stock') ? 2 : 4 }, timeFrame);
      time[name] = Math.min(time[name] ?? Infinity, ...frames);
      drawn[name] = draws;
      stop();
    }
  }

  const info = gl.getExtension('WEBGL_debug_renderer_info');
  const device = /swiftshader|llvmpipe/i.test(info ? gl.getParameter(info.UNMASKED_RENDERER_WEBGL) : '')
    ? 'software WebGL'
    : 'hardware WebGL';
  const times = 'times';
  const rows: Row[] = [
    { name: `a frame with a pass-through filter (${device})`, value: time.passThrough, unit: 'ms' },
    { name: 'extra draws at level 2', value: drawn.neutral - drawn.bare, unit: 'draws', atMost: 0 },
    { name: 'extra draws at level 5', value: drawn.medium - drawn.bare, unit: 'draws', atMost: 1 },
    { name: 'level 5 over the pass-through', value: time.medium / time.passThrough, unit: times, atMost: 2 },
    { name: 'the same at low quality', value: time.low / time.passThrough, unit: times },
    { name: 'the same at high quality', value: time.high / time.passThrough, unit: times },
    { name: 'the same with bloom', value: time.bloom / time.passThrough, unit: times },
    { name: 'the stock stack over level 5', value: time.stock / time.medium, unit: times, atLeast: 3 },
    {
      name: 'the stock stack with AdvancedBloom over level 5 with bloom',
      value: time.stockBloom / time.bloom,
      unit: times,
      atLeast: 4,
    },
    ...measureScript(app),
  ];
  app.destroy();
  return rows;
}
