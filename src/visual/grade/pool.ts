import { clamp, lerp } from '../../core/math.js';
import {
  BRIGHT,
  GREY,
  inPool,
  keptAt,
  type LookVector,
  LUMA,
  lumaAt,
  neutralAt,
  OWN,
  POOL,
  POOL_SHADOW,
  RING_SIZE,
  SHADOW,
  SHADOW_OWN,
  WASH,
} from './vector.js';

/** A look that takes this share of a mid grey's light, or more, is dark: a light gives all of it back. */
export const DARK = 0.15;

/** The share of its luminance that pure red, green or blue keeps in the centre, before the wash. */
function primaryKept(look: LookVector, c: number, shade: number): number {
  return look[OWN + c]! + shade * look[BRIGHT + c]! + lumaAt(look, GREY);
}

/**
 * Fills in the pool, which is never darker than the look, for any colour. In a dark look it shows the picture as it
 * is. So there the wash is cut back until it brightens nothing. In a bright look, the pool is the look's centre.
 */
export function readPool(look: LookVector): void {
  for (let i = POOL; i <= inPool(POOL - 1); i++) look[i] = neutralAt(i);
  const shadowKept = lumaAt(look, SHADOW) + look[SHADOW + SHADOW_OWN]!;
  look[POOL_SHADOW + SHADOW_OWN] = Math.max(1, shadowKept);
  // The primaries gain most from a wash, so they set its limit.
  let washLimit = 1;
  for (let c = 0; c < 3; c++) {
    const low = primaryKept(look, c, 0);
    const high = primaryKept(look, c, 1);
    look[POOL + OWN + c] = Math.max(1, low);
    look[POOL + BRIGHT + c] = Math.max(1, high) - Math.max(1, low);
    const room = LUMA[c]! * Math.max(0, 1 - Math.max(low, high));
    const added = lumaAt(look, WASH) - LUMA[c]! * look[WASH + c]!;
    if (added > room + 1e-9) washLimit = Math.min(washLimit, room / added);
  }
  const gained = (keptAt(look, 0, 0.25) - 1) / DARK;
  for (let c = 0; c < 3; c++) look[WASH + c]! *= lerp(washLimit, 1, clamp(gained));
  for (let i = 0; i < POOL; i++) {
    if (i < RING_SIZE || i >= SHADOW) look[inPool(i)] = lerp(look[inPool(i)]!, look[i]!, clamp(1 + gained));
  }
}
