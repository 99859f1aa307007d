/**
 * The lighting as one list of numbers, laid out so that every pixel's light is linear in it. That is what the
 * flash limiter rests on: while the list moves along a straight line, no pixel can turn back.
 *
 * It holds three rings (centre, middle, edge) that the shader blends by distance from the centre. Each ring has
 * three RGB gains: on a pixel's own light, on its grey, and on its light times its brightest channel.
 */
export type Light = Float64Array;

export const OWN = 0;
export const GREY = 3;
export const BRIGHT = 6;
export const RING_SIZE = 9;
export const RINGS = 3;
/** RGB added to every pixel: the haze of a flash. */
export const LIFT = 27;
export const BLOOM = 30;
export const GOD_RAYS = 31;
export const ABERRATION = 32;
export const LIGHT_SIZE = 33;

export const LUMA = [0.2126, 0.7152, 0.0722] as const;

/** What the light that leaves the picture alone has at an index. */
export function neutralAt(index: number): number {
  return index < LIFT && index % RING_SIZE < GREY ? 1 : 0;
}

export function createLight(): Light {
  return Float64Array.from({ length: LIGHT_SIZE }, (_, index) => neutralAt(index));
}

export function isNeutral(light: Light): boolean {
  for (let i = 0; i < LIGHT_SIZE; i++) if (Math.abs(light[i]! - neutralAt(i)) > 1e-5) return false;
  return true;
}

/** Whether any one number differs by more than `tolerance`. */
export function differs(a: Light, b: Light, tolerance: number): boolean {
  for (let i = 0; i < LIGHT_SIZE; i++) if (Math.abs(a[i]! - b[i]!) > tolerance) return true;
  return false;
}
