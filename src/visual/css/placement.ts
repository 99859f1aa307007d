import { pictureBox } from './picture-box.js';

/** Left, top, width and height, as shares of an element's picture. */
export type Region = ArrayLike<number>;

/** Changes that leave the layout alone, such as a transform or a z-index, are looked for after this many frames. */
const RECHECK_FRAMES = 10;
/** The ruler lies above and left of the layers' origin, where it adds nothing to scroll to. */
const RULER = 1024;

/**
 * Keeps layers over an element, as its siblings, because a canvas can hold no children. They live in a shadow
 * root, out of reach of the page's styles and selectors, under a host with no box: in a stacking context of
 * their own they would have nothing to blend with.
 */
export class Placement {
  readonly #element: Element & Partial<HTMLElement>;
  readonly #layers: readonly HTMLElement[];
  readonly #host: HTMLElement;
  readonly #ruler: HTMLElement;
  /** The element's and the ruler's offsets, then the region, as they were on the last frame. */
  readonly #seen = new Float64Array(10);
  #placed = '';
  #framesLeft = 0;
  #shown = false;

  constructor(element: Element, layers: readonly HTMLElement[]) {
    const owner = element.ownerDocument;
    this.#element = element;
    this.#layers = layers;
    this.#ruler = owner.createElement('div');
    this.#ruler.style.cssText = `left:-${RULER}px;top:-${RULER}px;width:${RULER}px;height:${RULER}px;visibility:hidden`;
    this.#host = owner.createElement('tension-light');
    this.#host.style.cssText =
      'all:initial!important;pointer-events:none!important;display:contents!important';
    this.#host.ariaHidden = 'true';
    this.#host.attachShadow({ mode: 'open' }).append(this.#ruler, ...layers);
  }

  cover(region: Region): void {
    const element = this.#element;
    if (!element.isConnected) return this.hide();
    if (this.#host.parentNode !== element.parentNode) {
      element.after(this.#host);
      this.#framesLeft = 0;
    }
    if (!this.#shown) this.#display(true);
    // Measuring computes styles and boxes, so it waits for a sign of change, and then goes on while the element moves.
    if (this.#stirred(region) || this.#framesLeft-- <= 0)
      this.#framesLeft = this.#place(region) ? 0 : RECHECK_FRAMES;
  }

  hide(): void {
    if (this.#shown) this.#display(false);
  }

  remove(): void {
    this.#host.remove();
  }

  #display(shown: boolean): void {
    this.#shown = shown;
    this.#framesLeft = 0;
    this.#host.style.setProperty('display', shown ? 'contents' : 'none', 'important');
  }

  #stirred(region: Region): boolean {
    // An SVG element has no offsets.
    const { offsetLeft = 0, offsetTop = 0, clientWidth, clientHeight } = this.#element;
    let changes = this.#note(0, offsetLeft) + this.#note(1, offsetTop);
    changes += this.#note(2, clientWidth) + this.#note(3, clientHeight);
    changes += this.#note(4, this.#ruler.offsetLeft) + this.#note(5, this.#ruler.offsetTop);
    for (let i = 0; i < 4; i++) changes += this.#note(6 + i, region[i]!);
    return changes > 0;
  }

  #note(index: number, value: number): number {
    const changed = this.#seen[index] !== value;
    this.#seen[index] = value;
    return changed ? 1 : 0;
  }

  /** Returns whether anything had to change. */
  #place(region: Region): boolean {
    const computed = getComputedStyle(this.#element);
    const { position, zIndex, borderRadius, visibility } = computed;
    this.#ruler.style.position = position === 'fixed' ? 'fixed' : 'absolute';
    const box = pictureBox(this.#element, computed);
    // The ruler shows where the layers' origin is on the screen, and how much their ancestors scale them.
    const ruler = this.#ruler.getBoundingClientRect();
    const across = RULER / (ruler.width || RULER);
    const down = RULER / (ruler.height || RULER);
    const style = {
      position: this.#ruler.style.position,
      left: pixels((box.left + box.width * region[0]! - ruler.right) * across),
      top: pixels((box.top + box.height * region[1]! - ruler.bottom) * down),
      width: pixels(box.width * region[2]! * across),
      height: pixels(box.height * region[3]! * down),
      zIndex,
      borderRadius,
      visibility,
    };
    const placed = Object.values(style).join();
    if (placed === this.#placed) return false;
    this.#placed = placed;
    for (const layer of this.#layers) Object.assign(layer.style, style);
    return true;
  }
}

/** To the 64th of a pixel that browsers lay out in. */
function pixels(length: number): string {
  return `${Math.round(length * 64) / 64}px`;
}
