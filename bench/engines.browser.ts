// What each adapter allocates on a frame at level 5, with the look that it refreshes.
// Each engine's own drawing allocates, so only the adapter's per-frame hooks are called.
import Phaser from 'phaser';
import { Application } from 'pixi.js';
import { TensionBus } from 'tension-engine';
import { attachPhaser } from 'tension-engine/phaser';
import { attachPixi } from 'tension-engine/pixi';
import { attachThree } from 'tension-engine/three';
import { attachCss } from 'tension-engine/visual';
import { WebGLRenderer } from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { bytesPerCall } from './heap.js';

const OPTIONS = { flashes: true, motion: true };

async function pixiHooks(bus: TensionBus): Promise<() => void> {
  const app = new Application();
  await app.init({ width: 64, height: 64, autoStart: false });
  attachPixi(bus, app, OPTIONS);
  app.render();
  const options = {
    container: app.stage,
    target: app.renderer.view.renderTarget,
    clear: true,
    clearColor: [0, 0, 0, 1],
  };
  return () => void app.renderer.runners.prerender.emit(options);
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
  const hooks = {
    Pixi: await pixiHooks(bus),
    Phaser: await phaserHooks(bus),
    'three.js': threeHooks(bus),
    CSS: cssHooks(bus),
  };
  const rows = Object.entries(hooks).map(([name, step]) => ({
    name: `heap growth of the ${name} adapter with its look`,
    value: bytesPerCall(step),
    unit: 'bytes a frame',
    atMost: 1000,
  }));
  const start = performance.now();
  for (let i = 0; i < 2000; i++) hooks.CSS();
  return [
    ...rows,
    { name: 'script time of a CSS frame that repaints', value: (performance.now() - start) / 2, unit: 'µs' },
  ];
}
