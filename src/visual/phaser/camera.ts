import type Phaser from 'phaser';
import { lightElement } from '../css/element.js';
import type { Look } from '../look/look.js';
import { Backdrop } from './backdrop.js';
import { drawInPlace, isLowest } from './beneath.js';
import { addFilter } from './filter.js';
import { LightMapTexture } from './light-map.js';
import type { Camera } from './objects.js';
import { addPipeline, type Camera3, type Renderer3 } from './pipeline.js';
import { UnlitDrawing } from './unlit.js';

/** Fills in the `view` of a `PassInput`. */
function readView(camera: Camera, canvas: { width: number; height: number }, view: Float32Array): void {
  view[0] = camera.x / canvas.width;
  view[1] = camera.y / canvas.height;
  view[2] = camera.width / canvas.width;
  view[3] = camera.height / canvas.height;
  view[4] = 0.5 / canvas.width;
  view[5] = 0.5 / canvas.height;
}

/** Phaser falls back to its Canvas renderer on some players' machines. That has no shaders, so CSS takes over. */
export function lightCanvasCamera(look: Look, camera: Camera, canvas: HTMLCanvasElement): () => void {
  const view = new Float32Array(8);
  return lightElement(look, canvas, () => {
    readView(camera, canvas, view);
    return camera.visible && camera.scene.sys.settings.visible ? view : null;
  });
}

/** Draws a look on one camera of a WebGL game. Returns the function that takes it off again. */
export function lightCamera(
  look: Look,
  camera: Camera,
  renderer: Phaser.Renderer.WebGL.WebGLRenderer,
): () => void {
  const view = new Float32Array(8);
  const input = { look, view, lightMap: new LightMapTexture(renderer, look.lightMap) };
  const effect = renderer.renderNodes
    ? addFilter(renderer, camera, input)
    : addPipeline(renderer as unknown as Renderer3, camera as unknown as Camera3, input);
  const backdrop = new Backdrop(camera, renderer.game);
  const unlit = new UnlitDrawing(camera, look.unlit);
  const { events } = camera.scene.sys;
  // Drivers finish compiling at a program's first draw, so each is drawn once even if the look is neutral.
  const warm = { plain: false, lights: false };
  let removed = false;
  /** True in our own further drawings of the camera, which fire its events again. */
  let drawingAgain = false;

  const beforeCamera = (_scene: Phaser.Scene, drawing: Camera): void => {
    if (drawing !== camera || drawingAgain) return;
    look.refresh();
    // An `error` listener may have disposed the lighting meanwhile.
    if (removed) return;
    unlit.hide();
    const lights = look.lightMap.active || (look.lightMap.used && !warm.lights);
    const active = !look.neutral || !warm[lights ? 'lights' : 'plain'];
    warm[lights ? 'lights' : 'plain'] = true;
    effect.prepare(false, lights);
    if (!active) return;
    readView(camera, renderer, view);
    const lowest = isLowest(camera);
    drawingAgain = true;
    view[6] = Number(!lowest && drawInPlace(camera, renderer));
    drawingAgain = false;
    if (lowest) backdrop.lend();
    effect.prepare(true, lights);
  };
  const afterCamera = (): void => {
    if (drawingAgain) return;
    backdrop.takeBack();
    drawingAgain = true;
    unlit.draw(renderer);
    drawingAgain = false;
  };
  const beforeScene = (): void => unlit.claim();
  const cool = (): void => void (warm.plain = warm.lights = false);

  // The camera's own `prerender` comes too late in Phaser 3, which has read the background colour by then.
  renderer.on('render', beforeCamera).on('restorewebgl', cool);
  camera.on('postrender', afterCamera);
  events.on('prerender', beforeScene);
  return () => {
    removed = true;
    renderer.off('render', beforeCamera).off('restorewebgl', cool);
    camera.off('postrender', afterCamera);
    events.off('prerender', beforeScene);
    unlit.release();
    backdrop.takeBack();
    effect.remove();
    input.lightMap.destroy();
  };
}
