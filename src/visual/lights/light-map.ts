import { clamp, lerp, type Seconds } from '../../core/math.js';
import type { LookVector } from '../grade/vector.js';
import { type LightMap, packPool, POOL_VECTORS, U_FOCUS } from '../shader/uniforms.js';
import { CENTER, isOnScreen, type Pool, type Pools } from './pools.js';
import type { Extent } from './track.js';

/** Pools are soft, so a small picture of them is stretched over the screen. It costs the same at any resolution. */
const SIZE = 96;
/** The falloff is raised by this and then cut off, so that the middle is level. */
export const PLATEAU = 1.05;

/** How far a flame has sunk, 0 to 1: three waves that never line up. */
function waver(now: Seconds, seed: number): number {
  const phase = seed * 2.4;
  const sum =
    Math.sin(7.3 * now + phase) + Math.sin(12.1 * now + 2 * phase) + Math.sin(2.9 * now + 3 * phase);
  return 0.5 + sum / 6;
}

/**
 * Paints the pools on the CPU, which gives every adapter the same picture and costs no draw. RGB is the share of
 * each channel that is given back, and alpha is how far the flicker has let that sink.
 */
export class LightMapPainter implements LightMap {
  used = false;
  active = false;
  version = 0;
  readonly size = SIZE;
  readonly uniforms = new Float32Array(POOL_VECTORS * 4);
  readonly pixels = new Uint8Array(SIZE * SIZE * 4);
  readonly #sum = new Float32Array(SIZE * SIZE * 4);
  #empty = true;

  /** For a look that leaves lights nothing to give back. The shader for lights then draws what the plain one does. */
  clear(look: LookVector): void {
    this.active = false;
    packPool(look, this.uniforms);
  }

  /** `fade` is how far the pools' fade has come, and `flicker` scales that of every light. */
  paint(pools: Pools, look: LookVector, fade: number, flicker: number, now: Seconds): void {
    const { extent, focusFrom, focusTo } = pools;
    const wasEmpty = this.#empty;
    this.#empty = true;
    for (const pool of pools.all) {
      if (!isOnScreen(pool.place, pool.radius, extent)) continue;
      this.#empty = false;
      const sunk = flicker * pool.style.flicker * waver(now, pool.seed);
      this.#addPool(pool, extent, lerp(pool.from, pool.to, fade), sunk);
    }
    if (!this.#empty || !wasEmpty) this.#encode();
    this.active = !this.#empty || focusFrom !== CENTER || focusTo !== CENTER;
    packPool(look, this.uniforms);
    // A focus that has left the screen would leave all of it dark.
    const across = 2 * (clamp(focusTo.x) - clamp(focusFrom.x));
    const down = 2 * (clamp(focusTo.y) - clamp(focusFrom.y));
    this.uniforms[U_FOCUS] = 2 * clamp(focusFrom.x) - 1 + fade * across;
    this.uniforms[U_FOCUS + 1] = 2 * clamp(focusFrom.y) - 1 + fade * down;
    // With this added, a pixel's squared distance from the focus is linear in the fade. Without it, the bright
    // centre would sweep over the pixels between the two places.
    this.uniforms[U_FOCUS + 2] = fade * (1 - fade) * (across ** 2 + down ** 2);
  }

  #addPool({ place, radius, style }: Pool, extent: Extent, strength: number, sunk: number): void {
    const sum = this.#sum;
    const { rim, core } = style;
    const gain = strength * style.intensity;
    // In cells, counted so that the middle of a cell is a whole number.
    const centerX = place.x * SIZE - 0.5;
    const centerY = place.y * SIZE - 0.5;
    const across = (radius / extent.width) * SIZE;
    const down = (radius / extent.height) * SIZE;
    const lastRow = Math.min(SIZE - 1, centerY + down);
    for (let row = Math.max(0, Math.ceil(centerY - down)); row <= lastRow; row++) {
      const rest = 1 - ((row - centerY) / down) ** 2;
      const reach = across * Math.sqrt(Math.max(0, rest));
      const lastColumn = Math.min(SIZE - 1, centerX + reach);
      for (let column = Math.max(0, Math.ceil(centerX - reach)); column <= lastColumn; column++) {
        const offset = (column - centerX) / across;
        const inside = Math.max(0, rest - offset * offset);
        const falloff = Math.min(1, PLATEAU * inside * inside * inside);
        const light = gain * falloff;
        const squared = falloff * falloff;
        const white = squared * squared * falloff;
        const at = (row * SIZE + column) * 4;
        for (let c = 0; c < 3; c++) sum[at + c]! += light * lerp(rim[c]!, core[c]!, white);
        // A flame's rim wavers more than its middle.
        sum[at + 3]! += light * sunk * (1.5 - 1.3 * white);
      }
    }
  }

  /** RGB is stored as its square root, because eight bits of linear light show steps at the rim. */
  #encode(): void {
    const { pixels } = this;
    const sum = this.#sum;
    for (let at = 0; at < sum.length; at += 4) {
      let most = 0;
      for (let c = at; c < at + 3; c++) {
        const light = Math.min(1, sum[c]!);
        pixels[c] = 255 * Math.sqrt(light) + 0.5;
        most = Math.max(most, light);
      }
      pixels[at + 3] = 255 * Math.min(1, sum[at + 3]! / (most + 1e-6));
    }
    sum.fill(0);
    this.version++;
  }
}
