import type Phaser from 'phaser';
import type { UnlitObjects } from '../look/unlit.js';
import type { Camera, GameObject } from './objects.js';

/** The bit of `renderFlags` that stands for `visible`. */
const VISIBLE = 1;
/** Stands in for a camera's fade and flash. */
const NO_EFFECT = { isRunning: false, isComplete: false, postRenderWebGL: () => false };

const drawings = /* @__PURE__ */ new WeakMap<Camera, UnlitDrawing>();
const hookedManagers = /* @__PURE__ */ new WeakSet<object>();

/** Phaser asks this for each camera's list just before it draws, and has no event at that point. */
function hook(manager: Phaser.Cameras.Scene2D.CameraManager): void {
  if (hookedManagers.has(manager)) return;
  hookedManagers.add(manager);
  const getVisibleChildren = manager.getVisibleChildren.bind(manager);
  manager.getVisibleChildren = (children, camera) => {
    const visible = getVisibleChildren(children, camera);
    return drawings.get(camera)?.takeLit(visible) ?? visible;
  };
}

function setDrawn(objects: readonly GameObject[], drawn: boolean): void {
  for (const object of objects)
    object.renderFlags = drawn ? object.renderFlags | VISIBLE : object.renderFlags & ~VISIBLE;
}

/**
 * Draws a camera twice: without the unlit objects, and then only those. They stay in their containers and on their
 * camera, so their transforms, masks and input are Phaser's own work.
 */
export class UnlitDrawing {
  readonly #camera: Camera;
  readonly #unlit: UnlitObjects;
  readonly #clear: Phaser.Display.Color;
  /** The outermost unlit objects, and the lit ones that share a container with any. */
  readonly #picked: GameObject[] = [];
  readonly #beside: GameObject[] = [];
  /** What the second drawing takes from the display list. */
  readonly #above: GameObject[] = [];
  #effects: Pick<Camera, 'fadeEffect' | 'flashEffect'> | undefined;

  constructor(camera: Camera, unlit: UnlitObjects) {
    this.#camera = camera;
    this.#unlit = unlit;
    this.#clear = camera.backgroundColor.clone().setTo(0, 0, 0, 0);
  }

  /** Makes this the drawing that the camera's list is split for. Call it before each frame. */
  claim(): void {
    if (!this.#unlit.used) return;
    hook(this.#camera.scene.sys.cameras);
    drawings.set(this.#camera, this);
  }

  takeLit(visible: GameObject[]): GameObject[] {
    if (this.#effects) return visible;
    this.#picked.length = this.#beside.length = this.#above.length = 0;
    return visible.filter((object) => {
      if (this.#search(object)) this.#above.push(object);
      return this.#picked.at(-1) !== object;
    });
  }

  /** Keeps the unlit objects out of the first drawing. The camera's fade and flash wait, to lie over both. */
  hide(): void {
    if (this.#above.length === 0) return;
    const { fadeEffect, flashEffect } = this.#camera;
    this.#effects = { fadeEffect, flashEffect };
    Object.assign(this.#camera, { fadeEffect: NO_EFFECT, flashEffect: NO_EFFECT });
    setDrawn(this.#picked, false);
  }

  /** The second drawing, with no background, and of the camera's filters only its masks. */
  draw(renderer: Phaser.Renderer.WebGL.WebGLRenderer): void {
    if (this.#above.length === 0) return;
    const camera = this.#camera as Camera & { hasPostPipeline?: boolean };
    const { backgroundColor, hasPostPipeline, filters } = camera;
    this.#unhide();
    Object.assign(camera, { backgroundColor: this.#clear, hasPostPipeline: false });
    const active = filters ? [...filters.internal.getActive(), ...filters.external.getActive()] : [];
    for (const filter of active) filter.active = filter.renderNode === 'FilterMask';
    setDrawn(this.#beside, false);
    renderer.render(camera.scene, this.#above.splice(0), camera);
    setDrawn(this.#beside.splice(0), true);
    for (const filter of active) filter.active = true;
    Object.assign(camera, { backgroundColor, hasPostPipeline });
  }

  release(): void {
    this.#unhide();
    if (drawings.get(this.#camera) === this) drawings.delete(this.#camera);
  }

  #unhide(): void {
    if (!this.#effects) return;
    Object.assign(this.#camera, this.#effects);
    this.#effects = undefined;
    setDrawn(this.#picked.splice(0), true);
  }

  /** Whether an object is unlit, or holds one that is. */
  #search(object: GameObject): boolean {
    if (this.#unlit.has(object)) return this.#picked.push(object) > 0;
    if (!object.list) return false;
    const drawn = object.list.filter((child) => child.willRender(this.#camera));
    const lit = drawn.filter((child) => !this.#search(child));
    if (lit.length === drawn.length) return false;
    for (const child of lit) this.#beside.push(child);
    return true;
  }
}
