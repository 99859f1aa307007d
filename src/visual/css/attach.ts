import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import { expectThat } from '../../core/errors.js';
import { Look } from '../look/look.js';
import type { Lighting, LightOptions } from '../look/settings.js';
import { lightElement } from './element.js';
import { ElementView } from './view.js';

/**
 * Lights any canvas or other element from the bus, with blended layers that lie over it. It needs no renderer,
 * refreshes itself, and leaves the element's own styles alone. It ends with the handle or the bus.
 */
export function attachCss(bus: TensionBus, element: Element, options: LightOptions = {}): Lighting {
  portOf(bus, 'attachCss');
  // Not `instanceof`, which an element of another frame would fail.
  const usable = element?.nodeType === 1 && element !== element.ownerDocument.documentElement;
  expectThat(usable, 'attachCss: element', 'an element inside <html>, such as a canvas', element);

  const look = new Look(bus, options, {
    name: 'attachCss',
    accents: [],
    screen: element,
    view: new ElementView(element),
    onDispose: () => detach(),
  });
  const detach = lightElement(look, element);
  return look.handle;
}
