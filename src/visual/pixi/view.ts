import { Container, Point, type Renderer } from 'pixi.js';
import type { LookView } from '../lights/types.js';
import { LightPipe } from './effect.js';

const ORIGIN = { x: 0, y: 0 };

/** Whether `node` is `ancestor` or lies inside it. */
export function isInside(node: Container | null, ancestor: Container): boolean {
  return node !== null && (node === ancestor || isInside(node.parent, ancestor));
}

/** Whether `node` is drawn when `root` is. */
function isShownIn(node: Container | null, root: Container): boolean {
  return node !== null && node.visible && node.renderable && (node === root || isShownIn(node.parent, root));
}

/** The lit container, and the places of Pixi's objects on the screen. */
export class PixiView implements LookView {
  readonly picture: Container;
  /** What was being rendered when the container was last drawn, and the size of what it was rendered to. */
  root: Container;
  size!: { readonly width: number; readonly height: number };
  readonly #pipe: LightPipe;
  readonly #point = new Point();

  constructor(renderer: Renderer, stage: Container, container: Container) {
    this.#pipe = LightPipe.of(renderer);
    this.picture = container;
    this.root = stage;
  }

  aspect(): number {
    return this.size.width / this.size.height;
  }

  isObject(target: object): boolean {
    return target instanceof Container;
  }

  locate(target: Container, out: { x: number; y: number }): 'shown' | 'hidden' | 'destroyed' {
    if (target.destroyed) return 'destroyed';
    if (!isShownIn(target, this.root)) return 'hidden';
    // Not `worldTransform`, which is a frame old until Pixi has begun to draw.
    const { x, y } = target.toGlobal(ORIGIN, this.#point);
    out.x = x / this.size.width;
    out.y = y / this.size.height;
    return 'shown';
  }

  contains(picture: object): boolean {
    return picture instanceof Container && isInside(picture, this.picture);
  }

  isVisible(): boolean {
    return isShownIn(this.picture, this.root);
  }

  countFrames(): number {
    return this.#pipe.frames;
  }
}
