import { LIFT, type LookVector, POOL, POOL_LIFT, POOL_WASH, RING_SIZE, WASH } from '../look/vector.js';

// Adapters may rely on this count, so it must not change.
export const UNIFORM_VECTORS = 10;

// The first nine vectors hold the rings in their RGB: own, grey and bright gains, each as the three coefficients
// of a quadratic in the distance from the centre. The rest fills their fourth numbers, and a tenth vector.
export const U_GRAIN = 3;
export const U_SEED_X = 7;
export const U_SEED_Y = 11;
export const U_SHAKE_X = 15;
export const U_SHAKE_Y = 19;
export const U_ABERRATION = 23;
/** Red. Green and blue are 4 and 8 further on. */
export const U_WASH = 27;
export const U_LIFT = 36;
export const U_PULSE = 39;

// `uPool` holds the own, grey and bright gains of a pool, with its wash in their fourth numbers. Then come its
// lift, and the focus: x and y from -1 to 1, and a squared distance to add.
export const POOL_VECTORS = 5;
export const U_POOL_WASH = 3;
export const U_POOL_LIFT = 12;
export const U_FOCUS = 16;

/** Whether `shadeColor` reads the uniform at an index. */
export function isShaded(index: number): boolean {
  return index % 4 < 3 || index >= U_WASH;
}

// The pulse, the grain and a light's flicker pass the flash limiter by, so their size is bounded instead. Each takes a share of a pixel's
// light, divided by 1 + RIPPLE_KNEE x that light: plain to see in the shadows, and next to nothing on white,
// where the pulse is 0.034 of relative luminance and the grain 0.015 from its lowest to its highest.
export const MAX_PULSE = 0.45;
/** In a pool, the flicker takes the place of the pulse. */
export const MAX_FLICKER = MAX_PULSE;
export const MAX_GRAIN = 0.2;
export const RIPPLE_KNEE = 14;
/** The share of the pulse that reaches the centre. */
export const CENTER_PULSE = 0.25;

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
  for (let c = 0; c < 3; c++) {
    uniforms[U_LIFT + c] = look[LIFT + c]!;
    uniforms[U_WASH + 4 * c] = look[WASH + c]!;
  }
}

export function packPool(look: LookVector, uniforms: Float32Array): void {
  for (let c = 0; c < 3; c++) {
    for (let gain = 0; gain < 3; gain++) uniforms[gain * 4 + c] = look[POOL + gain * 3 + c]!;
    uniforms[U_POOL_LIFT + c] = look[POOL_LIFT + c]!;
    uniforms[U_POOL_WASH + 4 * c] = look[POOL_WASH + c]!;
  }
}
