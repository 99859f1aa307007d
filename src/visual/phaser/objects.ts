import type Phaser from 'phaser';

export type Camera = Phaser.Cameras.Scene2D.Camera;

/** Any game object. Containers and Layers have a `list`. */
export type GameObject = Phaser.GameObjects.GameObject & {
  blendMode?: number | string;
  visible?: boolean;
  list?: GameObject[];
};

/** Not by class: in Phaser 3 a Layer is no GameObject. */
export function isGameObject(target: object): boolean {
  return 'willRender' in target && 'scene' in target;
}
