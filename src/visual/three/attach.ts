import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectThat } from '../../core/errors.js';
import { Look } from '../look/look.js';
import type { Lighting, LightOptions } from '../look/settings.js';
import { LightPass } from './pass.js';
import { ThreeView } from './view.js';

/**
 * Adds a pass to the end of a three.js EffectComposer that lights its picture from the bus. Call it after adding
 * the OutputPass. It ends with the handle or the bus.
 */
export function attachThree(bus: TensionBus, composer: EffectComposer, options: LightOptions = {}): Lighting {
  portOf(bus, 'attachThree');
  const usable = typeof composer?.isLastEnabledPass === 'function' && composer.timer;
  expectThat(usable, 'attachThree: composer', "an EffectComposer from 'three/addons'", composer);

  const look = new Look(bus, options, {
    name: 'attachThree',
    screen: composer.renderer.domElement,
    view: new ThreeView(composer),
    onDispose: () => pass.detach(),
  });
  const pass = new LightPass(look, composer);
  composer.addPass(pass);
  return look.handle;
}
