/** A place on the screen, from 0 to 1 across and down. */
export interface ScreenPoint {
  /** 0 at the left edge and 1 at the right. */
  readonly x: number;
  /** 0 at the top edge and 1 at the bottom. */
  readonly y: number;
}

/** A Pixi container, a Phaser game object or light, a three.js object, an element (for `attachCss`) or a plain point. */
type Place = ScreenPoint | { readonly isObject3D: boolean } | { readonly nodeType: number };

/**
 * What a light or the focus follows: an object of the engine, a point on the screen, or a function that returns
 * either, and null for off. It is read on each frame.
 */
export type LightTarget = Place | (() => Place | null | undefined);

/** The options of `addLight`. */
export interface PointLightOptions {
  /** How far it reaches, as a share of the screen's shorter side: 0 to 4. */
  radius: number;
  /** `#rrggbb` or `0xrrggbb`. Default white. The colour is strongest at the rim, and the middle is near white. */
  color?: string | number;
  /** How much of what the darkness took it gives back, from 0 to 1 (the default). */
  intensity?: number;
  /** How much it wavers like a flame, from 0 (the default) to 1. */
  flicker?: number;
}

/** What `addLight` returns. */
export interface PointLight {
  /** Changes some options and keeps the rest. A bad one throws and changes nothing. */
  set(options: Partial<PointLightOptions>): void;
  /** Fades the light out. Destroying its target does so too. */
  dispose(): void;
}

/** What an adapter knows about its engine's objects and the picture that it lights. */
export interface LookView {
  /** The width of the picture over its height. It is read on each frame, before any `locate`. */
  aspect(): number;
  /** Whether a target is an object of the engine, and not a plain point. */
  isObject(target: object): boolean;
  /** Finds such an object. If it is `shown`, its place on the screen is written to `out`. */
  locate(target: object, out: { x: number; y: number }): 'shown' | 'hidden' | 'destroyed';
  /** What is lit, if it is only a part of the screen: a container or a camera. */
  picture?: object;
  /** Whether the `picture` of another adapter lies inside this one. */
  contains?(picture: object): boolean;
  /** False while the picture is not drawn, as in a sleeping scene. */
  isVisible?(): boolean;
  /** How many frames the screen has drawn. It tells whether any went unlit between two attachments. */
  countFrames?(): number;
}
