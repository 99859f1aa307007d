import type { Camera, Material, Object3D, Scene, WebGLRenderer } from 'three';

/** What the composers of three.js and of `postprocessing` have in common. */
export interface Composer {
  readonly renderer: WebGLRenderer;
  readonly passes: readonly { readonly enabled: boolean; readonly scene?: Scene; readonly camera?: Camera }[];
  render: (seconds?: number) => void;
}

/** A pass that draws a scene. */
export interface ScenePass {
  readonly scene: Scene;
  readonly camera: Camera;
}

export function drawsScene(pass: Composer['passes'][number]): pass is typeof pass & ScenePass {
  return pass.scene?.isScene === true && pass.camera !== undefined && pass.enabled;
}

/** Meshes, lines, points and sprites. */
export function isDrawable(object: Object3D): object is Object3D & { material: Material | Material[] } {
  return 'material' in object;
}

export function isObject3D(target: object): boolean {
  return 'isObject3D' in target;
}

/** The objects that are on no layer for the length of one drawing, each with the mask that it had. */
export const hiddenMasks: WeakMap<Object3D, number> = /* @__PURE__ */ new WeakMap();
