import type { Look } from '../look/look.js';
import { Layers } from './layers.js';
import { Placement, type Region } from './placement.js';

const WHOLE: Region = [0, 0, 1, 1];

/**
 * Draws a look over an element on every animation frame. Returns the function that takes it off again.
 * `readRegion` gives the part to light, or null for none.
 */
export function lightElement(
  look: Look,
  element: Element,
  readRegion = (): Region | null => WHOLE,
): () => void {
  const layers = new Layers(element.ownerDocument, look);
  const placement = new Placement(element, layers.elements);
  let request = 0;

  const draw = (): void => {
    request = requestAnimationFrame(draw);
    look.refresh();
    // An `error` listener may have disposed the lighting meanwhile.
    if (request === 0) return;
    const region = look.neutral ? null : readRegion();
    if (region) {
      layers.paint();
      placement.cover(region);
    } else {
      placement.hide();
    }
  };
  request = requestAnimationFrame(draw);

  return () => {
    cancelAnimationFrame(request);
    request = 0;
    placement.remove();
  };
}
