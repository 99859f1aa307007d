/**
 * The look as one list of numbers, laid out so that every pixel's light is linear in it. That is what the flash
 * limiter rests on: while the list moves along a straight line, no pixel can turn back.
 *
 * It holds three rings (centre, middle, edge) that the shader blends by distance from the focus. Each ring has
 * three RGB gains: on a pixel's own light, on its grey, and on its light times its brightest channel.
 */
export type LookVector = Float64Array;

export const OWN = 0;
export const GREY = 3;
export const BRIGHT = 6;
export const RING_SIZE = 9;
export const RINGS = 3;
/** RGB added to every pixel: the colour of the shadows, and the haze of a flash. */
export const LIFT = 27;
/** RGB gains on what each channel lacks of the brightest one. This is how blue art takes a warm tint. */
export const WASH = 30;
/** The look in the middle of a light's pool: one more ring, with a lift and a wash of its own. */
export const POOL = 33;
export const POOL_LIFT = 42;
export const POOL_WASH = 45;
export const BLOOM = 48;
export const GOD_RAYS = 49;
export const ABERRATION = 50;
export const VECTOR_SIZE = 51;

export const LUMA = [0.2126, 0.7152, 0.0722] as const;

/** A lift shows on black, where the eye and the red flash rule notice far less light than they do elsewhere. */
const LIFT_WEIGHT = 20;

/** What the look that leaves the picture alone has at an index. */
export function neutralAt(index: number): number {
  return (index < LIFT && index % RING_SIZE < GREY) || (index >= POOL && index < POOL + GREY) ? 1 : 0;
}

/** Where a pool keeps its own version of a ring's gain, the lift or the wash. */
export function inPool(index: number): number {
  return POOL + (index < LIFT ? index % RING_SIZE : index - LIFT + RING_SIZE);
}

export function createVector(): LookVector {
  return Float64Array.from({ length: VECTOR_SIZE }, (_, index) => neutralAt(index));
}

export function isNeutral(look: LookVector): boolean {
  for (let i = 0; i < VECTOR_SIZE; i++) if (Math.abs(look[i]! - neutralAt(i)) > 1e-5) return false;
  return true;
}

/** Whether any one number differs by more than `tolerance`. */
export function differs(a: LookVector, b: LookVector, tolerance: number): boolean {
  for (let i = 0; i < VECTOR_SIZE; i++) if (Math.abs(a[i]! - b[i]!) > tolerance) return true;
  return false;
}

/** How much a light could give back anywhere on the screen. At 0, neither lights nor the focus change a pixel. */
export function darkness(look: LookVector): number {
  let most = 0;
  for (let i = 0; i < POOL; i++) {
    const weight = i >= LIFT && i < WASH ? LIFT_WEIGHT : 1;
    most = Math.max(most, weight * Math.abs(look[i]! - look[inPool(i)]!));
  }
  return most;
}
