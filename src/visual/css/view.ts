import type { LookView } from '../lights/types.js';
import { type Box, pictureBox } from './picture-box.js';

/** The places of other elements over the lit one. */
export class ElementView implements LookView {
  readonly #element: Element;
  /** Measured once a frame, in `aspect`. */
  #lit: Box = { left: 0, top: 0, width: 0, height: 0 };

  constructor(element: Element) {
    this.#element = element;
  }

  aspect(): number {
    this.#lit = pictureBox(this.#element);
    return this.#lit.width / this.#lit.height;
  }

  isObject(target: object): boolean {
    return 'getClientRects' in target;
  }

  /** An element is never destroyed. One that is not displayed, or has left the document, may come back. */
  locate(target: Element, out: { x: number; y: number }): 'shown' | 'hidden' {
    if (target.getClientRects().length === 0) return 'hidden';
    const lit = this.#lit;
    const { x, y, width, height } = target.getBoundingClientRect();
    out.x = (x + width / 2 - lit.left) / lit.width;
    out.y = (y + height / 2 - lit.top) / lit.height;
    return 'shown';
  }
}
