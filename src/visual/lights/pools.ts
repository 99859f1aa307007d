import type { LightStyle } from './style.js';
import type { Extent } from './track.js';
import type { ScreenPoint } from './types.js';

export const CENTER: ScreenPoint = { x: 0.5, y: 0.5 };

/** What one light draws. A light that changes or jumps gets a new pool, which fades in as the old one fades out. */
export interface Pool {
  readonly place: ScreenPoint;
  readonly style: LightStyle;
  /** The style's radius, scaled by the profile. */
  readonly radius: number;
  /** Sets its flicker apart from that of the others. */
  readonly seed: number;
  /** Its strength before and after the present fade. */
  from: 0 | 1;
  to: 0 | 1;
}

export function isOnScreen({ x, y }: ScreenPoint, radius: number, { width, height }: Extent): boolean {
  const across = Math.max(0, -x, x - 1) * width;
  const down = Math.max(0, -y, y - 1) * height;
  return across * across + down * down < radius * radius;
}

/** The pools and the focus as they are on the screen. One fade moves them all, so each pixel changes one way. */
export class Pools {
  all = new Set<Pool>();
  /** The screen's size, as shares of its shorter side. */
  readonly extent = { width: 1, height: 1 };
  focusFrom = CENTER;
  focusTo = CENTER;

  /** Ends the fade. */
  settle(): void {
    for (const pool of this.all) {
      if (pool.to === 0) this.all.delete(pool);
      pool.from = pool.to;
    }
    this.focusFrom = this.focusTo;
  }

  /** Shows what another attachment was showing, standing still. */
  copy(other: Pools): void {
    const copies = [...other.all].map((pool) => ({ ...pool, place: standing(pool.place) }));
    this.all = new Set(copies);
    Object.assign(this.extent, other.extent);
    this.focusFrom = standing(other.focusFrom);
    this.focusTo = other.focusTo === other.focusFrom ? this.focusFrom : standing(other.focusTo);
  }
}

function standing(place: ScreenPoint): ScreenPoint {
  return place === CENTER ? place : { x: place.x, y: place.y };
}
