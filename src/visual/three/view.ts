import { type Camera, type Object3D, Vector2, Vector3 } from 'three';
import type { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import type { LookView } from '../lights/types.js';

function isShown(object: Object3D): boolean {
  return object.visible && (object.parent ? isShown(object.parent) : 'isScene' in object);
}

/** The places of three.js objects on the screen, through the camera of the composer's first RenderPass. */
export class ThreeView implements LookView {
  readonly picture: EffectComposer;
  readonly #size = new Vector2();
  readonly #place = new Vector3();

  constructor(composer: EffectComposer) {
    this.picture = composer;
  }

  aspect(): number {
    const { width, height } = this.picture.renderer.getSize(this.#size);
    return width / height;
  }

  isObject(target: object): boolean {
    return 'isObject3D' in target;
  }

  /** three.js never destroys an object. One that has left its scene is hidden, and may come back. */
  locate(target: Object3D, out: { x: number; y: number }): 'shown' | 'hidden' {
    const camera = this.#camera();
    if (!camera || !isShown(target)) return 'hidden';
    // The scene has not been drawn yet, so the matrices are a frame old.
    camera.updateWorldMatrix(true, false);
    const place = target.getWorldPosition(this.#place).applyMatrix4(camera.matrixWorldInverse);
    // What is behind a perspective camera would be projected to the front.
    if (place.z >= 0 && 'isPerspectiveCamera' in camera) return 'hidden';
    place.applyMatrix4(camera.projectionMatrix);
    out.x = 0.5 + place.x / 2;
    out.y = 0.5 - place.y / 2;
    return 'shown';
  }

  countFrames(): number {
    return this.picture.renderer.info.render.frame;
  }

  #camera(): Camera | undefined {
    const passes: readonly { enabled: boolean; scene?: object; camera?: Camera }[] = this.picture.passes;
    return passes.find((pass) => pass.scene && pass.camera && pass.enabled)?.camera;
  }
}
