// Each lighting adapter on a grey picture.
import { TensionBus } from 'tension-engine';
import { attachPhaser } from 'tension-engine/phaser';
import { attachCss } from 'tension-engine/visual';
import { pixelAt, wait } from './page.js';

const [width, height] = [160, 90];
const GREY = 0x808080;
const OPTIONS = { flashes: false, motion: false };

async function phaser({ default: Phaser }, bus) {
  const scene = await new Promise((done) => {
    const config = { type: Phaser.WEBGL, width, height, banner: false, audio: { noAudio: true } };
    new Phaser.Game({
      ...config,
      preserveDrawingBuffer: true,
      scene: {
        create() {
          done(this);
        },
      },
    });
  });
  scene.add.rectangle(0, 0, width, height, GREY).setOrigin(0);
  return [attachPhaser(bus, scene, OPTIONS), scene.game.canvas];
}

/** Each returns the lighting and the canvas, which it goes on drawing. */
const ENGINES = {
  async pixi(bus) {
    const [{ Application, Graphics }, { attachPixi }] = await Promise.all([
      import('pixi.js'),
      import('tension-engine/pixi'),
    ]);
    const app = new Application();
    await app.init({ width, height, preserveDrawingBuffer: true });
    app.stage.addChild(new Graphics().rect(0, 0, width, height).fill(GREY));
    return [attachPixi(bus, app, OPTIONS), document.body.appendChild(app.canvas)];
  },
  phaser3: async (bus) => phaser(await import('phaser3'), bus),
  phaser4: async (bus) => phaser(await import('phaser'), bus),
  async three(bus) {
    const THREE = await import('three');
    const { EffectComposer } = await import('three/addons/postprocessing/EffectComposer.js');
    const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js');
    const { RenderPass } = await import('three/addons/postprocessing/RenderPass.js');
    const { attachThree } = await import('tension-engine/three');
    const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
    renderer.setSize(width, height);
    const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(GREY) });
    const composer = new EffectComposer(renderer);
    composer.addPass(new RenderPass(scene, new THREE.PerspectiveCamera()));
    composer.addPass(new OutputPass());
    renderer.setAnimationLoop(() => composer.render());
    return [attachThree(bus, composer, OPTIONS), document.body.appendChild(renderer.domElement)];
  },
};

function newBus() {
  const bus = new TensionBus({ profile: { visual: { grain: [[0, 0]] } } });
  const errors = [];
  bus.on('error', (error) => errors.push(error.message));
  const goTo = async (level) => {
    bus.setTension(level);
    bus.update(5);
    await wait(1.8);
  };
  return { bus, errors, goTo };
}

/** The middle of the picture at three levels, and a place near its edge at level 5, with and without a light. */
async function light(engine) {
  const { bus, errors, goTo } = newBus();
  const [lighting, canvas] = await ENGINES[engine](bus);
  const seen = { errors };
  for (const level of [2, 3, 5]) {
    await goTo(level);
    seen[level] = pixelAt(canvas);
  }
  seen.dark = pixelAt(canvas, 0.2, 0.3);
  lighting.addLight({ x: 0.2, y: 0.3 }, { radius: 0.4 });
  await wait(1.8);
  seen.lit = pixelAt(canvas, 0.2, 0.3);
  return seen;
}

/** A canvas over the whole window, grey on the left and black on the right, at level 3. Only a screenshot can read it. */
async function lightByCss() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
  canvas.style.cssText = 'position: fixed; inset: 0; width: 100vw; height: 100vh';
  const pen = document.body.appendChild(canvas).getContext('2d');
  pen.fillRect(0, 0, 1280, 720);
  pen.fillStyle = '#808080';
  pen.fillRect(0, 0, 640, 720);
  const { bus, goTo } = newBus();
  attachCss(bus, canvas, OPTIONS);
  await goTo(3);
}

async function readScreenshot(base64) {
  const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
  return { grey: pixelAt(picture, 0.45), black: pixelAt(picture, 0.55) };
}

window.game = { light, lightByCss, readScreenshot };
