import type { LookView } from '../lights/types.js';

/** The places of other elements over the lit one. */
export class ElementView implements LookView {
  readonly #element: Element;

  constructor(element: Element) {
    this.#element = element;
  }

  aspect(): number {
    return this.#element.clientWidth / this.#element.clientHeight;
  }

  isObject(target: object): boolean {
    return 'getClientRects' in target;
  }

  /** An element is never destroyed. One that is not displayed, or has left the document, may come back. */
  locate(target: Element, out: { x: number; y: number }): 'shown' | 'hidden' {
    if (target.getClientRects().length === 0) return 'hidden';
    const lit = this.#element.getBoundingClientRect();
    const { x, y, width, height } = target.getBoundingClientRect();
    out.x = (x + width / 2 - lit.x) / lit.width;
    out.y = (y + height / 2 - lit.y) / lit.height;
    return 'shown';
  }
}
