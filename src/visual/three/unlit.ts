import type { Object3D, RenderItem, WebGLRenderer, WebGLRenderTarget } from 'three';
import type { UnlitObjects } from '../look/unlit.js';
import { type Composer, drawsScene, hiddenMasks, isDrawable, type ScenePass } from './composer.js';

/** A scene's drawable objects, but for its stencil masks, which both drawings need. */
interface Split extends ScenePass {
  readonly lit: Object3D[];
  readonly unlit: Object3D[];
}

function sortInto(split: Split, object: Object3D, objects: UnlitObjects, inUnlit: boolean): void {
  if (!object.visible) return;
  const unlit = inUnlit || objects.has(object);
  if (isDrawable(object)) {
    const { material } = object;
    const isMask = !Array.isArray(material) && material.stencilWrite && !material.colorWrite;
    if (!isMask) split[unlit ? 'unlit' : 'lit'].push(object);
  }
  for (const child of object.children) sortInto(split, child, objects, unlit);
}

/** By their layers, which unlike `visible` their children do not inherit. */
function drawWithout(objects: readonly Object3D[], draw: () => void): void {
  const shown = [...new Set(objects)].filter((object) => !hiddenMasks.has(object));
  for (const object of shown) {
    hiddenMasks.set(object, object.layers.mask);
    object.layers.mask = 0;
  }
  try {
    draw();
  } finally {
    for (const object of shown) {
      object.layers.mask = hiddenMasks.get(object)!;
      hiddenMasks.delete(object);
    }
  }
}

function backToFront(a: RenderItem, b: RenderItem): number {
  return a.groupOrder - b.groupOrder || a.renderOrder - b.renderOrder || b.z - a.z;
}

function drawAbove(renderer: WebGLRenderer, { scene, camera, lit }: Split): void {
  const { autoClear, shadowMap } = renderer;
  const { autoUpdate } = shadowMap;
  const { background } = scene;
  renderer.autoClear = shadowMap.autoUpdate = false;
  scene.background = null;
  // A pass that was drawn without depth leaves it locked against clearing.
  renderer.state.buffers.depth.setMask(true);
  renderer.clear(false, true, true);
  // `postprocessing` advises a canvas with no depth buffer.
  const hasDepth = renderer.getRenderTarget() !== null || renderer.getContextAttributes()?.depth;
  if (!hasDepth) renderer.setOpaqueSort(backToFront);
  drawWithout(lit, () => renderer.render(scene, camera));
  if (!hasDepth) renderer.setOpaqueSort(null);
  renderer.autoClear = autoClear;
  shadowMap.autoUpdate = autoUpdate;
  scene.background = background;
}

/**
 * Makes a composer leave the unlit objects out of its passes, and draw them over its `output` afterwards. It has no
 * hook before its first pass, so its `render` is wrapped. Returns the function that stops.
 */
export function drawUnlitAfter(
  composer: Composer,
  objects: UnlitObjects,
  output: () => WebGLRenderTarget | null,
): () => void {
  const inner = composer.render;
  let stopped = false;
  const render = (seconds?: number): void => {
    if (stopped || !objects.used) return inner.call(composer, seconds);
    const splits: Split[] = [];
    for (const pass of composer.passes) {
      if (!drawsScene(pass)) continue;
      const { scene, camera } = pass;
      if (splits.some((split) => split.scene === scene && split.camera === camera)) continue;
      const split = { scene, camera, lit: [], unlit: [] };
      sortInto(split, scene, objects, false);
      if (split.unlit.length > 0) splits.push(split);
    }
    drawWithout(
      splits.flatMap(({ unlit }) => unlit),
      () => inner.call(composer, seconds),
    );
    const { renderer } = composer;
    const target = renderer.getRenderTarget();
    renderer.setRenderTarget(output());
    for (const split of splits) drawAbove(renderer, split);
    renderer.setRenderTarget(target);
  };
  composer.render = render;
  return () => {
    stopped = true;
    if (composer.render === render) composer.render = inner;
  };
}
