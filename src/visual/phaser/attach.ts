import type Phaser from 'phaser';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectOptions, expectThat } from '../../core/errors.js';
import { Look } from '../look/look.js';
import { LIGHT_OPTIONS, type Lighting, type LightOptions } from '../look/settings.js';
import { lightCamera, lightCanvasCamera } from './camera.js';
import { isGameObject } from './objects.js';
import { connectedGames, expectStarted } from './scenes.js';
import { PhaserView } from './view.js';

/** The options of `attachPhaser`. */
export interface PhaserLightOptions extends LightOptions {
  /** The camera to light. Default: the scene's main camera. Other cameras and scenes stay as they are. */
  camera?: Phaser.Cameras.Scene2D.Camera;
}

/**
 * Lights a camera of a Phaser 3 or 4 scene from the bus. Call it in `create`. It ends with the handle, the bus
 * or the camera, which Phaser destroys when the scene stops or restarts. In a game that `connectPhaser` runs, it has
 * the player's settings, and the bus pauses with the scene.
 */
export function attachPhaser(
  bus: TensionBus,
  scene: Phaser.Scene,
  options: PhaserLightOptions = {},
): Lighting<Phaser.GameObjects.GameObject> {
  portOf(bus, 'attachPhaser');
  expectStarted(scene, 'attachPhaser');
  const { cameras, game } = scene.sys;
  expectOptions(options, 'attachPhaser', ['camera', ...LIGHT_OPTIONS]);
  const { camera = cameras.main, ...lightOptions } = options;
  expectThat(cameras.cameras.includes(camera), 'attachPhaser: camera', 'a camera of this scene', camera);

  const { renderer, canvas } = game;
  let detach: (() => void) | undefined;
  const look = new Look(bus, lightOptions, {
    name: 'attachPhaser',
    screen: canvas,
    view: new PhaserView(camera),
    // The CSS layers that light the Canvas renderer lie over all that it draws.
    canBeUnlit: !renderer || 'gl' in renderer ? isGameObject : undefined,
    onDispose() {
      camera.off('cameradestroy', dispose);
      detach?.();
      release?.();
    },
  });
  const dispose = (): void => look.handle.dispose();
  camera.once('cameradestroy', dispose);
  const scenes = connectedGames.get(game);
  const release = scenes?.bus === bus ? scenes.adopt(scene, look.handle) : undefined;
  // A headless game has no renderer, and nothing to light.
  if (renderer && 'gl' in renderer) detach = lightCamera(look, camera, renderer);
  else if (renderer) detach = lightCanvasCamera(look, camera, canvas);
  return look.handle;
}
