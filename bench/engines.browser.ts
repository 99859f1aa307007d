// What the Phaser, three.js and CSS adapters allocate on a frame at level 5, beyond the look that they refresh.
// Each engine's own drawing allocates, so only the adapter's per-frame hooks are called.
import Phaser from 'phaser';
import { TensionBus } from 'tension-engine';
import { attachPhaser } from 'tension-engine/phaser';
import { attachThree } from 'tension-engine/three';
import { attachCss, Look } from 'tension-engine/visual';
import { WebGLRenderer } from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';

const OPTIONS = { flashes: true, motion: true };
const host = globalThis as unknown as { gc(): void; performance: { memory: { usedJSHeapSize: number } } };

/** The least of several runs, once the code is hot. */
function bytesPerCall(step: () => void, calls = 1000): number {
  for (let i = 0; i < 20 * calls; i++) step();
  let least = Infinity;
  for (let run = 0; run < 7; run++) {
    host.gc();
    const before = host.performance.memory.usedJSHeapSize;
    for (let i = 0; i < calls; i++) step();
    const grown = host.performance.memory.usedJSHeapSize - before;
    if (grown >= 0) least = Math.min(least, grown / calls);
  }
  return least;
}

async function phaserHooks(bus: TensionBus): Promise<() => void> {
  const scene = await new Promise<Phaser.Scene>((done) => {
    const create = function (this: Phaser.Scene): void {
      done(this);
    };
    new Phaser.Game({
      width: 64,
      height: 64,
      banner: false,
      audio: { noAudio: true },
      scene: { create },
    });
  });
  scene.game.loop.stop();
  attachPhaser(bus, scene, OPTIONS);
  const camera = scene.cameras.main;
  const before = scene.renderer.listeners('render').at(-1)!;
  const after = camera.listeners('postrender').at(-1)!;
  return () => (before(scene, camera), after());
}

function threeHooks(bus: TensionBus): () => void {
  const composer = new EffectComposer(new WebGLRenderer());
  composer.addPass(new OutputPass());
  attachThree(bus, composer, OPTIONS);
  let frame = 0;
  composer.timer.getElapsed = () => frame++;
  return () => composer.passes[1]!.enabled;
}

function cssHooks(bus: TensionBus): () => void {
  let draw: FrameRequestCallback;
  window.requestAnimationFrame = (callback) => ((draw = callback), 1);
  attachCss(bus, document.body.appendChild(document.createElement('canvas')), OPTIONS);
  return () => draw(0);
}

export default async function measure(): Promise<object[]> {
  const bus = new TensionBus();
  bus.on('error', () => {});
  bus.setTension(5);
  bus.update(5);
  // The beat moves on, so that the pulse changes on every frame and the CSS layers are repainted.
  let quarter = 0;
  const beats = [0.1, 0.3, 0.5, 0.7, null];
  bus.beat = () => beats[quarter++ % 4]!;
  const look = new Look(bus, OPTIONS);
  const own = bytesPerCall(() => look.refresh());
  const hooks = { Phaser: await phaserHooks(bus), 'three.js': threeHooks(bus), CSS: cssHooks(bus) };
  const rows = Object.entries(hooks).map(([name, step]) => ({
    name: `heap growth of the ${name} adapter with its look`,
    value: bytesPerCall(step),
    unit: 'bytes a frame',
  }));
  const start = performance.now();
  for (let i = 0; i < 2000; i++) hooks.CSS();
  return [
    { name: 'heap growth of the look alone', value: own, unit: 'bytes a frame' },
    ...rows,
    { name: 'script time of a CSS frame that repaints', value: (performance.now() - start) / 2, unit: 'µs' },
  ];
}
