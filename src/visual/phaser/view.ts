import type Phaser from 'phaser';
import type { LookView } from '../lights/types.js';
import type { Camera } from './objects.js';

type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type Light = Phaser.GameObjects.Light;
type Positioned = Phaser.GameObjects.GameObject & Phaser.GameObjects.Components.Transform;

/** A game object, a light, or a Container, Layer or display list that holds them. */
interface Node {
  readonly visible?: boolean;
  readonly cameraFilter?: number;
  readonly scrollFactorX?: number;
  readonly scrollFactorY?: number;
  readonly parentContainer?: Node | null;
  readonly displayList?: object | null;
}

/** One of Phaser's own 2D lights, which is no game object. */
function isLight(target: object): target is Light {
  return 'willRender' in target && !('scene' in target);
}

const frameCounts = /* @__PURE__ */ new WeakMap<Phaser.Game, { frames: number }>();

/** One count for each game, for as long as it lives. */
function frameCountOf(game: Phaser.Game): { frames: number } {
  const known = frameCounts.get(game);
  if (known) return known;
  const count = { frames: 0 };
  game.events.on('postrender', () => count.frames++);
  frameCounts.set(game, count);
  return count;
}

/** The lit camera, and the places of game objects in it. */
export class PhaserView implements LookView {
  readonly picture: Camera;
  readonly #count: { frames: number };
  /** For `getWorldTransformMatrix` to work in. Phaser's class is at hand only through its instances. */
  readonly #matrices: [Matrix, Matrix];

  constructor(camera: Camera) {
    this.picture = camera;
    this.#count = frameCountOf(camera.scene.sys.game);
    const { constructor } = (camera as unknown as { matrix: { constructor: new () => Matrix } }).matrix;
    this.#matrices = [new constructor(), new constructor()];
  }

  aspect(): number {
    return this.picture.width / this.picture.height;
  }

  isObject(target: object): boolean {
    return 'getWorldTransformMatrix' in target || isLight(target);
  }

  locate(target: Positioned | Light, out: { x: number; y: number }): 'shown' | 'hidden' | 'destroyed' {
    const { picture } = this;
    const scene = isLight(target) ? picture.scene : target.scene;
    if (!scene) return 'destroyed';
    // An object of another scene, such as a HUD, is where that scene's camera draws it.
    const camera = scene === picture.scene ? picture : scene.sys.cameras.main;
    let scrollsX = 1;
    let scrollsY = 1;
    let outermost: Node = target;
    for (let node: Node | null | undefined = target; node; node = node.parentContainer ?? node.displayList) {
      if (node.visible === false || (node.cameraFilter ?? 0) & camera.id) return 'hidden';
      scrollsX *= node.scrollFactorX ?? 1;
      scrollsY *= node.scrollFactorY ?? 1;
      outermost = node;
    }
    const isListed = isLight(target)
      ? scene.lights.lights.includes(target)
      : outermost === scene.sys.displayList;
    if (!isListed || !scene.sys.settings.visible) return 'hidden';

    const world = isLight(target)
      ? this.#matrices[0].setTransform(1, 0, 0, 1, target.x, target.y)
      : target.getWorldTransformMatrix(...this.#matrices);
    // From the camera's own numbers: its matrix means another thing in each version of Phaser.
    const { width, height, originX, originY, rotation } = camera as Camera & { rotation: number };
    const x = (world.tx - camera.scrollX * scrollsX - width * originX) * camera.zoomX;
    const y = (world.ty - camera.scrollY * scrollsY - height * originY) * camera.zoomY;
    const left = camera.x - picture.x + width * originX;
    const top = camera.y - picture.y + height * originY;
    out.x = (left + x * Math.cos(rotation) - y * Math.sin(rotation)) / picture.width;
    out.y = (top + x * Math.sin(rotation) + y * Math.cos(rotation)) / picture.height;
    return 'shown';
  }

  isVisible(): boolean {
    return this.picture.visible && this.picture.scene.sys.settings.visible;
  }

  countFrames(): number {
    return this.#count.frames;
  }
}
