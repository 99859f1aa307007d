// Plays the heartbeat in real time while Pixi renders on animation frames, and writes down what came out of both.
import { Application, Mesh, MeshGeometry, Texture, type WebGLRenderer } from 'pixi.js';
import { type ProfileInput, TensionBus } from 'tension-engine';
import { TensionAudio } from 'tension-engine/audio';
import { attachPixi } from 'tension-engine/pixi';
import { paint, toCanvas } from '../support/pictures.js';

const RATE = 48000;
const SIZE = 16;
const TAP = `registerProcessor('tap', class extends AudioWorkletProcessor {
  process([[data]]) { if (data) this.port.postMessage([currentFrame, data]); return true; }
});`;

/** The heartbeat and the pulse at every tension, and nothing else that changes the picture. */
const PROFILE: ProfileInput = {
  audio: { layers: { heartbeat: [[0, 1]] } },
  visual: {
    ...Object.fromEntries(['brightness', 'saturation', 'pulse'].map((name) => [name, [[0, 1]]])),
    ...Object.fromEntries(['highlights', 'vignette', 'grain'].map((name) => [name, [[0, 0]]])),
    tint: [[0, '#ffffff']],
    flash: { strength: [[0, 0]] },
  },
};

export interface Shot {
  /** When its rendering began and when its pixels were back, on the clock of the sound leaving the browser. */
  from: number;
  to: number;
  /** That clock less the page's. It holds still unless the sound drops out. */
  skew: number;
  /** The sum of its pixels. */
  brightness: number;
}

export interface Take {
  sampleRate: number;
  samples: Float32Array;
  /** For each latency setting. */
  frames: Shot[][];
}

async function createScreen(bus: TensionBus, latency: number) {
  const app = new Application();
  await app.init({ width: SIZE, height: SIZE, preference: 'webgl', autoStart: false });
  const geometry = new MeshGeometry({ positions: new Float32Array([0, 0, SIZE, 0, SIZE, SIZE, 0, SIZE]) });
  geometry.batchMode = 'no-batch';
  // Many shades, so that their sum follows the pulse more finely than one byte could.
  const shades = paint(SIZE, SIZE, (x, y) => [30 + x * 5, 30 + y * 5, 30 + ((x * y) % 80)]);
  app.stage.addChild(new Mesh({ geometry, texture: Texture.from(toCanvas(shades), true) }));
  attachPixi(bus, app, { latency, quality: 'low', flashes: true, motion: true });
  const { gl } = app.renderer as WebGLRenderer;
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  const render = (): number => {
    app.render();
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.reduce((sum, byte) => sum + byte, 0);
  };
  render();
  return { app, render };
}

/** The tempo never rests: every `swing` seconds it turns between gliding up toward 160 BPM and down toward 60. */
export async function record(
  latencies: number[],
  swing: number,
  enough: (take: Take, seconds: number) => boolean,
): Promise<Take> {
  const context = new AudioContext({ sampleRate: RATE });
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([TAP], { type: 'text/javascript' })));
  const tap = new AudioWorkletNode(context, 'tap', { channelCount: 1, channelCountMode: 'explicit' });
  tap.connect(context.destination);
  const store = new Float32Array(RATE * 120);
  const take: Take = { sampleRate: RATE, samples: store.subarray(0, 0), frames: latencies.map(() => []) };
  let tapped = 0;
  tap.port.onmessage = ({ data: [at, block] }) => store.set(block, (tapped = at));

  const bus = new TensionBus({ profile: { ...PROFILE, glide: { rise: 2, fall: 4 } } });
  bus.override(5);
  bus.update(5);
  const screens = await Promise.all(latencies.map((latency) => createScreen(bus, latency)));
  const audio = new TensionAudio(bus, { context, destination: tap });
  for (const channel of ['music', 'ambient', 'stingers'] as const) audio.setVolume(channel, 0);
  try {
    await audio.start();
    const start = performance.now();
    for (let last = 0, checked = 0; ;) {
      await new Promise(requestAnimationFrame);
      const seconds = (performance.now() - start) / 1000;
      bus.override(Math.floor(seconds / swing) % 3 < 2 ? 1 : 5);
      bus.update(Math.min(1, seconds - last));
      last = seconds;
      screens.forEach(({ render }, i) => {
        const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
        const skew = contextTime - performanceTime / 1000;
        const from = performance.now() / 1000 + skew;
        const brightness = render();
        take.frames[i]!.push({ from, to: performance.now() / 1000 + skew, skew, brightness });
      });
      if (seconds < checked + 1) continue;
      checked = seconds;
      take.samples = store.subarray(0, tapped);
      if (enough(take, seconds)) return take;
    }
  } finally {
    bus.dispose();
    for (const { app } of screens) app.destroy();
    await context.close();
  }
}
