import {
  type LookVector,
  POOL,
  POOL_SHADOW,
  POOL_WASH,
  RING_SIZE,
  SHADOW,
  SHADOW_SIZE,
  WASH,
} from '../grade/vector.js';

/** The lights and the focus, as `lookShader` takes them. */
export interface LightMap {
  /** True once the game has used a light or the focus: the time to compile the shader that draws them. */
  readonly used: boolean;
  /** Whether this frame needs that shader. */
  readonly active: boolean;
  /** The values of `uPool`. Always the same array. */
  readonly uniforms: Float32Array;
  /** The width and height of `pixels`. */
  readonly size: number;
  /** RGBA, top row first and not premultiplied, to be sampled with linear filtering. Always the same array. */
  readonly pixels: Uint8Array;
  /** Grows whenever `pixels` is painted. */
  readonly version: number;
}

export const UNIFORM_VECTORS = 10;

// The first nine vectors hold the rings in their RGB: own, grey and bright gains, each as the three coefficients
// of a quadratic in the distance from the centre. The tenth holds the shadows, and the rest fills the fourth numbers.
export const U_GRAIN = 3;
export const U_SEED = 7;
export const U_PULSE = 11;
export const U_SHAKE_X = 15;
export const U_SHAKE_Y = 19;
export const U_ABERRATION = 23;
/** Red. Green and blue are 4 and 8 further on. */
export const U_WASH = 27;
export const U_SHADOW = 36;

// `uPool` holds the own, grey and bright gains of a pool, with its wash in their fourth numbers. Then come its
// shadows, and the focus: x and y from -1 to 1, and a squared distance to add.
export const POOL_VECTORS = 5;
export const U_POOL_WASH = 3;
export const U_POOL_SHADOW = 12;
export const U_FOCUS = 16;

/** Whether `shadeColor` reads the uniform at an index. */
export function isShaded(index: number): boolean {
  return index % 4 < 3 || index >= U_WASH || index === U_PULSE;
}

/**
 * Toward the corners a pixel's share of the shadows' gains falls sooner and more gently: as the root of its light times
 * this. With the centre's share, a full vignette would turn all but the darkest shades into one flat grey.
 */
export const EDGE_SHADOW_FALL = 1.5;

// The pulse, the grain and a light's flicker pass the flash limiter by, so their size is bounded instead. Each takes
// a share of a pixel's light, divided by 1 + RIPPLE_KNEE x that light: plain to see in the shadows, and next to nothing on white,
// where the pulse is 0.034 of relative luminance and the grain 0.015 from its lowest to its highest.
export const MAX_PULSE = 0.45;
/** A flicker takes only from what its light gives back, and a pool keeps the pulse out. */
export const MAX_FLICKER = 0.6;
export const MAX_GRAIN = 0.2;
export const RIPPLE_KNEE = 14;
/** The share of the pulse that reaches the centre. */
export const CENTER_PULSE = 0.25;

/** A glow shows in full on a pixel with one over this much light, and fades to nothing on black. */
export const GLOW_ON_BLACK = 200;

/** As shares of the screen: how far a full shake moves it, and how far red and blue part in its corners. */
export const MAX_SHAKE = 0.011;
export const MAX_ABERRATION = 0.003;

export function packLook(look: LookVector, uniforms: Float32Array): void {
  for (let gain = 0; gain < 3; gain++) {
    for (let c = 0; c < 3; c++) {
      const center = look[gain * 3 + c]!;
      const middle = look[gain * 3 + c + RING_SIZE]!;
      const edge = look[gain * 3 + c + 2 * RING_SIZE]!;
      // A Bézier curve through the rings stays between them, so it cannot go negative or clip.
      uniforms[gain * 12 + c] = center;
      uniforms[gain * 12 + 4 + c] = 2 * (middle - center);
      uniforms[gain * 12 + 8 + c] = center - 2 * middle + edge;
    }
  }
  for (let i = 0; i < SHADOW_SIZE; i++) uniforms[U_SHADOW + i] = look[SHADOW + i]!;
  for (let c = 0; c < 3; c++) uniforms[U_WASH + 4 * c] = look[WASH + c]!;
}

export function packPool(look: LookVector, uniforms: Float32Array): void {
  for (let c = 0; c < 3; c++) {
    for (let gain = 0; gain < 3; gain++) uniforms[gain * 4 + c] = look[POOL + gain * 3 + c]!;
    uniforms[U_POOL_WASH + 4 * c] = look[POOL_WASH + c]!;
  }
  for (let i = 0; i < SHADOW_SIZE; i++) uniforms[U_POOL_SHADOW + i] = look[POOL_SHADOW + i]!;
}
