import type { Object3D } from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectThat } from '../../core/errors.js';
import { Look } from '../look/look.js';
import type { Lighting, LightOptions } from '../look/settings.js';
import { isObject3D } from './composer.js';
import { LightPass } from './pass.js';
import { drawUnlitAfter } from './unlit.js';
import { ThreeView } from './view.js';

/**
 * Adds a pass to the end of a three.js EffectComposer that lights its picture from the bus. Call it after adding
 * the OutputPass. It ends with the handle or the bus.
 */
export function attachThree(
  bus: TensionBus,
  composer: EffectComposer,
  options: LightOptions = {},
): Lighting<Object3D> {
  portOf(bus, 'attachThree');
  const usable = typeof composer?.isLastEnabledPass === 'function' && composer.timer;
  const accepted = "an EffectComposer from 'three/addons' (for 'postprocessing', use TensionEffect)";
  expectThat(usable, 'attachThree: composer', accepted, composer);

  const look = new Look(bus, options, {
    name: 'attachThree',
    screen: composer.renderer.domElement,
    view: new ThreeView(composer),
    canBeUnlit: isObject3D,
    onDispose() {
      pass.detach();
      stopUnlit();
    },
  });
  const stopUnlit = drawUnlitAfter(composer, look.unlit, () =>
    composer.renderToScreen ? null : composer.readBuffer,
  );
  const pass = new LightPass(look, composer);
  composer.addPass(pass);
  return look.handle;
}
