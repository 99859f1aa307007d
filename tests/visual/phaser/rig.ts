import type Phaser from 'phaser';
import { attachPhaser } from 'tension-engine/phaser';
import { onTestFinished } from 'vitest';
import { CHART, type GlRig, HEIGHT, readGl, toCanvas, WIDTH } from '../engines/rig.js';

export interface PhaserRig extends GlRig {
  game: Phaser.Game;
  scene: Phaser.Scene;
  image: Phaser.GameObjects.Image;
  step: () => void;
}

/** A game of either version whose loop the test steps. */
export async function phaserRig(
  Engine: typeof Phaser,
  config: Phaser.Types.Core.GameConfig = {},
): Promise<PhaserRig> {
  const scene = await new Promise<Phaser.Scene>((done) => {
    const settings = {
      type: Engine.WEBGL,
      width: WIDTH,
      height: HEIGHT,
      banner: false,
      audio: { noAudio: true },
      // These three spare software rendering work that no test looks at.
      maxTextures: 2,
      antialiasGL: false,
      disablePreFX: true,
      scene: {
        create(this: Phaser.Scene) {
          done(this);
        },
      },
      ...config,
    };
    new Engine.Game(settings);
  });
  const { game } = scene;
  game.loop.stop();
  const step = (): void => (game.renderer ? game.step(0, 16) : game.headlessStep(0, 16));
  const gl = (game.renderer as Phaser.Renderer.WebGL.WebGLRenderer | null)?.gl as WebGLRenderingContext;
  onTestFinished(() => {
    if (game.scene.game) {
      game.destroy(true);
      step();
    }
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
  });
  const texture = game.textures.addCanvas('picture', toCanvas(CHART))!;
  return {
    game,
    scene,
    gl,
    step,
    image: scene.add.image(0, 0, 'picture').setOrigin(0),
    attach: (bus, options) => attachPhaser(bus, scene, options),
    show(picture) {
      toCanvas(picture, texture.canvas);
      texture.refresh();
    },
    render() {
      step();
      return readGl(gl);
    },
  };
}
