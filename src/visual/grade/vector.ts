/**
 * The look as one list of numbers, laid out so that every pixel's light is linear in it. That is what the flash
 * limiter rests on: while the list moves along a straight line, no pixel can turn back.
 *
 * Every number that grades the picture is a gain on the pixel's own light, so black stays black whatever they are.
 * Three rings (centre, middle, edge) are blended by distance from the focus. Each has three RGB gains: on a pixel's
 * own light, on its grey, and on its light times its brightest channel. The darkest pixels take the shadows' gains instead.
 */
export type LookVector = Float64Array;

export const OWN = 0;
export const GREY = 3;
export const BRIGHT = 6;
export const RING_SIZE = 9;
export const RINGS = 3;
/** For the shadows: RGB gains on their grey, and then one gain on their own light. */
export const SHADOW = 27;
export const SHADOW_OWN = 3;
export const SHADOW_SIZE = 4;
/** RGB gains on what each channel lacks of the brightest one. This is how blue art takes a warm tint. */
export const WASH = 31;
/** The look in the middle of a light's pool: one more ring, with shadows and a wash of its own. */
export const POOL = 34;
export const POOL_SHADOW = 43;
export const POOL_WASH = 47;
export const BLOOM = 50;
export const GOD_RAYS = 51;
export const ABERRATION = 52;
export const VECTOR_SIZE = 53;

/** Where each ring starts, that of a pool included. */
export const ALL_RINGS = [0, RING_SIZE, 2 * RING_SIZE, POOL] as const;

export const LUMA = [0.2126, 0.7152, 0.0722] as const;

/**
 * A pixel whose brightest channel has this much light, or less, is mostly shadow. In the centre its share of the
 * shadows' gains is `1 / hypot(1, light / SHADOW_KNEE)`: the quickest fall that keeps greys in order.
 */
export const SHADOW_KNEE = 1 / 32;

/** What the look that leaves the picture alone has at an index. */
export function neutralAt(index: number): number {
  const ownGain = (index < SHADOW && index % RING_SIZE < GREY) || (index >= POOL && index < POOL + GREY);
  return ownGain || index === SHADOW + SHADOW_OWN || index === POOL_SHADOW + SHADOW_OWN ? 1 : 0;
}

/** Where a pool keeps its own version of a ring's gain, the shadows or the wash. */
export function inPool(index: number): number {
  return POOL + (index < SHADOW ? index % RING_SIZE : index - SHADOW + RING_SIZE);
}

/** The luminance of the three numbers from `start`. */
export function lumaAt(numbers: ArrayLike<number>, start = 0): number {
  return LUMA[0] * numbers[start]! + LUMA[1] * numbers[start + 1]! + LUMA[2] * numbers[start + 2]!;
}

/** The share of its light that a grey keeps in a ring. `shade` is that light, 0 to 1. */
export function keptAt(look: LookVector, ring: number, shade: number): number {
  return lumaAt(look, ring + OWN) + lumaAt(look, ring + GREY) + shade * lumaAt(look, ring + BRIGHT);
}

export function createVector(): LookVector {
  return Float64Array.from({ length: VECTOR_SIZE }, (_, index) => neutralAt(index));
}

export function isNeutral(look: LookVector): boolean {
  for (let i = 0; i < VECTOR_SIZE; i++) if (Math.abs(look[i]! - neutralAt(i)) > 1e-5) return false;
  return true;
}

/** How much a change to the number at an index shows. The shadows' gains are large, and act on little light. */
export function weightAt(index: number): number {
  return (index >= SHADOW && index < WASH) || (index >= POOL_SHADOW && index < POOL_WASH) ? 0.25 : 1;
}

/** Whether any one number, by its weight, differs by more than `tolerance`. */
export function differs(a: LookVector, b: LookVector, tolerance: number): boolean {
  for (let i = 0; i < VECTOR_SIZE; i++) if (weightAt(i) * Math.abs(a[i]! - b[i]!) > tolerance) return true;
  return false;
}

/** How much a light could give back anywhere on the screen. At 0, neither lights nor the focus change a pixel. */
export function darkness(look: LookVector): number {
  let most = 0;
  for (let i = 0; i < POOL; i++) most = Math.max(most, Math.abs(look[i]! - look[inPool(i)]!));
  return most;
}
