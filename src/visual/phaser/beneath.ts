import type Phaser from 'phaser';
import type { Camera, GameObject } from './objects.js';

function overlap(a: Camera, b: Camera): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Whether the canvas was cleared, and no earlier camera, of this scene or another, can have drawn where this one does. */
export function isLowest(camera: Camera): boolean {
  const { game } = camera.scene.sys;
  if (!game.config.clearBeforeRender) return false;
  for (const scene of game.scene.scenes) {
    const { settings, cameras, displayList } = scene.sys;
    if (!settings.visible) continue;
    for (const other of cameras.cameras) {
      if (other === camera) return true;
      const draws = displayList.list.length > 0 || other.backgroundColor.alphaGL > 0;
      if (draws && other.visible && overlap(camera, other)) return false;
    }
  }
  return true;
}

/** Whether an object, or one inside it, has a blend mode that needs what lies beneath. */
function blends({ blendMode = 0, visible, list }: GameObject): boolean {
  return visible !== false && (Number(blendMode) > 0 || (list?.some(blends) ?? false));
}

/**
 * An effect draws a camera apart from what is beneath it, where a blend mode has nothing to blend with. So this
 * draws a camera that has any in place first. Returns whether it did.
 */
export function drawInPlace(camera: Camera, renderer: Phaser.Renderer.WebGL.WebGLRenderer): boolean {
  const { scene } = camera;
  const all = scene.sys.displayList.list;
  if (camera.backgroundColor.alphaGL === 1 || !all.some(blends)) return false;
  renderer.render(scene, scene.sys.cameras.getVisibleChildren(all, camera), camera);
  // Input looks through this list, which the second drawing fills again.
  camera.renderList.length = 0;
  return true;
}
