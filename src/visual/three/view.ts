import { type ArrayCamera, type Camera, type Object3D, Vector2, Vector3 } from 'three';
import type { LookView } from '../lights/types.js';
import { type Composer, drawsScene, hiddenMasks, isDrawable, isObject3D } from './composer.js';

/** The scene that an object is drawn in, or null while it or a parent is invisible. */
function rootOf(object: Object3D): Object3D | null {
  if (!object.visible) return null;
  return object.parent ? rootOf(object.parent) : object;
}

/** The layers that an object is drawn on. For a group, those of what it holds, and 0 for an empty one. */
function layersOf(object: Object3D): number {
  if (isDrawable(object)) return hiddenMasks.get(object) ?? object.layers.mask;
  return object.children.reduce((mask, child) => mask | layersOf(child), 0);
}

/** The places of three.js objects on the screen, each through the first camera that draws it. */
export class ThreeView implements LookView {
  readonly picture: Composer;
  readonly isObject = isObject3D;
  readonly #size = new Vector2();
  readonly #place = new Vector3();

  constructor(composer: Composer) {
    this.picture = composer;
  }

  aspect(): number {
    const { width, height } = this.picture.renderer.getSize(this.#size);
    return width / height;
  }

  /** three.js never destroys an object. One that has left its scene is hidden, and may come back. */
  locate(target: Object3D, out: { x: number; y: number }): 'shown' | 'hidden' {
    const camera = this.#cameraOf(target);
    if (!camera) return 'hidden';
    if (!('isArrayCamera' in camera)) return this.#project(target, camera, out) ? 'shown' : 'hidden';
    // A split screen. The light goes to the first view that has the object in its frame.
    const { width, height } = this.picture.renderer.getDrawingBufferSize(this.#size);
    for (const part of (camera as ArrayCamera).cameras) {
      const { viewport } = part;
      if (!viewport || !this.#project(target, part, out)) continue;
      if (Math.max(Math.abs(out.x - 0.5), Math.abs(out.y - 0.5)) > 0.5) continue;
      out.x = (viewport.x + out.x * viewport.z) / width;
      out.y = 1 - (viewport.y + (1 - out.y) * viewport.w) / height;
      return 'shown';
    }
    return 'hidden';
  }

  countFrames(): number {
    return this.picture.renderer.info.render.frame;
  }

  #project(target: Object3D, camera: Camera, out: { x: number; y: number }): boolean {
    // The scene may not have been drawn yet, and then the matrices are a frame old.
    camera.updateWorldMatrix(true, false);
    const place = target.getWorldPosition(this.#place).applyMatrix4(camera.matrixWorldInverse);
    // What is behind a perspective camera would be projected to the front.
    if (place.z >= 0 && 'isPerspectiveCamera' in camera) return false;
    place.applyMatrix4(camera.projectionMatrix);
    out.x = 0.5 + place.x / 2;
    out.y = 0.5 - place.y / 2;
    return true;
  }

  #cameraOf(target: Object3D): Camera | undefined {
    const root = rootOf(target);
    // An empty object that only marks a place goes with its parent.
    const parent = target.parent !== root && target.parent;
    const layers = layersOf(target) || (parent && layersOf(parent)) || target.layers.mask;
    for (const pass of this.picture.passes) {
      if (drawsScene(pass) && pass.scene === root && pass.camera.layers.mask & layers) return pass.camera;
    }
    return undefined;
  }
}
