import type Phaser from 'phaser';
import type { LookView } from '../lights/types.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type Matrix = Phaser.GameObjects.Components.TransformMatrix;
type GameObject = Phaser.GameObjects.GameObject &
  Phaser.GameObjects.Components.Transform &
  Partial<Pick<Phaser.GameObjects.Sprite, 'visible' | 'scrollFactorX' | 'scrollFactorY'>>;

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
    return 'getWorldTransformMatrix' in target;
  }

  locate(target: GameObject, out: { x: number; y: number }): 'shown' | 'hidden' | 'destroyed' {
    if (!target.scene) return 'destroyed';
    const camera = this.picture;
    let scrollsX = 1;
    let scrollsY = 1;
    for (let node: GameObject | null = target; node; node = node.parentContainer) {
      if (node.visible === false || node.cameraFilter & camera.id) return 'hidden';
      scrollsX *= node.scrollFactorX ?? 1;
      scrollsY *= node.scrollFactorY ?? 1;
    }
    // From the camera's own numbers: its matrix means another thing in each version of Phaser.
    const { tx, ty } = target.getWorldTransformMatrix(...this.#matrices);
    const { width, height, originX, originY, rotation } = camera as Camera & { rotation: number };
    const x = (tx - camera.scrollX * scrollsX - width * originX) * camera.zoomX;
    const y = (ty - camera.scrollY * scrollsY - height * originY) * camera.zoomY;
    out.x = originX + (x * Math.cos(rotation) - y * Math.sin(rotation)) / width;
    out.y = originY + (x * Math.sin(rotation) + y * Math.cos(rotation)) / height;
    return 'shown';
  }

  isVisible(): boolean {
    return this.picture.visible && this.picture.scene.sys.settings.visible;
  }

  countFrames(): number {
    return this.#count.frames;
  }
}
