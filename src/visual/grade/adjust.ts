import { lerp } from '../../core/math.js';
import type { Rgb } from './color.js';
import {
  ALL_RINGS,
  BRIGHT,
  GREY,
  keptAt,
  type LookVector,
  lumaAt,
  neutralAt,
  OWN,
  POOL,
  POOL_SHADOW,
  POOL_WASH,
  RING_SIZE,
  SHADOW,
  SHADOW_KNEE,
  SHADOW_OWN,
  SHADOW_SIZE,
  WASH,
} from './vector.js';

/** By ring, from the centre out. */
export const DIM_DEPTH = [0.3, 0.9, 0.97] as const;
export const SHADOW_DIM_DEPTH = 0.5;
/** A full flash multiplies the light in the shadows by this, and doubles that of the lower mid-tones. */
export const FLASH_GAIN = 5.5;
/** What is left for white, so that a flash clips nothing. */
export const FLASH_WHITE = (1 - FLASH_GAIN * SHADOW_KNEE) / (1 - SHADOW_KNEE);

/** Darkens from the edges in. */
export function dim(look: LookVector, amount: number): void {
  for (let i = 0; i < SHADOW; i++) look[i]! *= 1 - amount * DIM_DEPTH[Math.floor(i / RING_SIZE)]!;
  for (let i = SHADOW; i < WASH; i++) look[i]! *= 1 - amount * SHADOW_DIM_DEPTH;
  for (let i = WASH; i < POOL; i++) look[i]! *= 1 - amount * DIM_DEPTH[1];
}

/** Lightning shows the room rather than hiding it: the vignette lifts, the shadows open and black stays black. */
export function addFlash(look: LookVector, color: Rgb, amount: number): void {
  const weakest = lerp(Math.min(...color) ** 2, 1, 0.3);
  for (let c = 0; c < 3; c++) {
    const light = lerp(color[c]! ** 2, 1, 0.3);
    for (const ring of ALL_RINGS) {
      look[ring + OWN + c] = lerp(look[ring + OWN + c]!, 2 * FLASH_WHITE * light, amount);
      look[ring + GREY + c]! *= 1 - amount;
      look[ring + BRIGHT + c] = lerp(look[ring + BRIGHT + c]!, -FLASH_WHITE * light, amount);
    }
    for (const shadow of [SHADOW, POOL_SHADOW])
      look[shadow + c] = lerp(look[shadow + c]!, FLASH_GAIN * (light - weakest), amount);
    for (const wash of [WASH, POOL_WASH]) look[wash + c]! *= 1 - amount;
  }
  for (const shadow of [SHADOW, POOL_SHADOW])
    look[shadow + SHADOW_OWN] = lerp(look[shadow + SHADOW_OWN]!, FLASH_GAIN * weakest, amount);
}

/** Keeps `share` of the numbers from `start` up to `end`, and takes the rest from the neutral look. */
export function soften(look: LookVector, share: number, start = 0, end = look.length): void {
  for (let i = start; i < end; i++) look[i] = lerp(neutralAt(i), look[i]!, share);
}

export function softenWash(look: LookVector, share: number): void {
  soften(look, share, WASH, WASH + 3);
  soften(look, share, POOL_WASH, POOL_WASH + 3);
}

/** Softens each ring, and the shadows, until a grey of any shade keeps `floor` of its light there. */
export function keepAbove(look: LookVector, floor: number): void {
  const shareFor = (kept: number): number => (kept < floor ? (1 - floor) / (1 - kept) : 1);
  let least = 1;
  for (const ring of ALL_RINGS) {
    const share = shareFor(Math.min(keptAt(look, ring, 0), keptAt(look, ring, 1)));
    soften(look, share, ring, ring + RING_SIZE);
    least = Math.min(least, share);
  }
  // With the light back and the wash left as it was, a colour could come out brighter than in a pool.
  softenWash(look, least);
  for (const shadow of [SHADOW, POOL_SHADOW])
    soften(look, shareFor(lumaAt(look, shadow) + look[shadow + SHADOW_OWN]!), shadow, shadow + SHADOW_SIZE);
}
