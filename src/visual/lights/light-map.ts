import { clamp, lerp, type Seconds } from '../../core/math.js';
import type { LookVector } from '../grade/vector.js';
import { type LightMap, packPool, POOL_VECTORS, U_FOCUS } from '../shader/uniforms.js';
import { CENTER, isOnScreen, type Pool, type Pools } from './pools.js';
import type { Extent } from './track.js';

/** Pools are soft, so a small picture of them is stretched over the screen. It costs the same at any resolution. */
const SIZE = 96;
/** On a picture this wide, a cell is about half as high as it is wide. So every other row is only filled in. */
const WIDE = 1.7;
/** The falloff is raised by this and then cut off, so that the middle is level. */
export const PLATEAU = 1.05;

/** How far a flame has sunk, 0 to 1: three waves that never line up. */
function waver(now: Seconds, seed: number): number {
  const phase = seed * 2.4;
  const sum =
    Math.sin(7.3 * now + phase) + Math.sin(12.1 * now + 2 * phase) + Math.sin(2.9 * now + 3 * phase);
  return 0.5 + sum / 6;
}

/** Light is stored as its square root, because eight bits of linear light show steps at the rim. */
function toByte(light: number): number {
  return light < 1 ? (255 * Math.sqrt(light) + 0.5) | 0 : 255;
}

function isFilledIn(row: number, { width }: Extent): boolean {
  return width >= WIDE && row % 2 === 1 && row < SIZE - 1;
}

/** The mean of two cells, rounded up, for all four bytes at once. */
function meanOf(a: number, b: number): number {
  return (a | b) - (((a ^ b) >>> 1) & 0x7f7f7f7f);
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
  readonly #cells = new Int32Array(this.pixels.buffer);
  readonly #sum = new Float64Array(SIZE * SIZE * 4);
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
    if (!this.#empty || !wasEmpty) this.#encode(extent);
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
    const gain = strength * style.intensity;
    // Spelled out by channel, because this loop is most of a lit frame's script time.
    const red = gain * style.rim[0]!;
    const green = gain * style.rim[1]!;
    const blue = gain * style.rim[2]!;
    const redToCore = gain * style.core[0]! - red;
    const greenToCore = gain * style.core[1]! - green;
    const blueToCore = gain * style.core[2]! - blue;
    // A flame's rim wavers more than its middle.
    const sinking = 1.5 * gain * sunk;
    const sinkingToCore = -1.3 * gain * sunk;
    // In cells, counted so that the middle of a cell is a whole number.
    const centerX = place.x * SIZE - 0.5;
    const centerY = place.y * SIZE - 0.5;
    const across = (radius / extent.width) * SIZE;
    const down = (radius / extent.height) * SIZE;
    const perColumn = 1 / across;
    const lastRow = Math.min(SIZE - 1, Math.floor(centerY + down)) | 0;
    for (let row = Math.max(0, Math.ceil(centerY - down)) | 0; row <= lastRow; row++) {
      if (isFilledIn(row, extent)) continue;
      const below = (row - centerY) / down;
      const rest = 1 - below * below;
      const reach = across * Math.sqrt(Math.max(0, rest));
      const firstColumn = Math.max(0, Math.ceil(centerX - reach)) | 0;
      const last = (row * SIZE + (Math.min(SIZE - 1, Math.floor(centerX + reach)) | 0)) * 4;
      let offset = (firstColumn - centerX) * perColumn;
      for (let at = (row * SIZE + firstColumn) * 4; at <= last; at += 4, offset += perColumn) {
        const inside = rest - offset * offset;
        const raised = PLATEAU * inside * inside * inside;
        const falloff = raised < 1 ? raised : 1;
        const cubed = falloff * falloff * falloff;
        const core = cubed * cubed;
        sum[at]! += falloff * red + core * redToCore;
        sum[at + 1]! += falloff * green + core * greenToCore;
        sum[at + 2]! += falloff * blue + core * blueToCore;
        sum[at + 3]! += falloff * sinking + core * sinkingToCore;
      }
    }
  }

  #encode(extent: Extent): void {
    const cells = this.#cells;
    for (let row = 0; row < SIZE; row++) if (!isFilledIn(row, extent)) this.#encodeRow(row);
    for (let row = 0; row < SIZE; row++) {
      if (!isFilledIn(row, extent)) continue;
      for (let cell = row * SIZE; cell < (row + 1) * SIZE; cell++)
        cells[cell] = meanOf(cells[cell - SIZE]!, cells[cell + SIZE]!);
    }
    this.version++;
  }

  #encodeRow(row: number): void {
    const cells = this.#cells;
    const sum = this.#sum;
    const end = (row + 1) * SIZE;
    for (let cell = row * SIZE, at = 4 * cell; cell < end; cell++, at += 4) {
      const red = sum[at]!;
      const green = sum[at + 1]!;
      const blue = sum[at + 2]!;
      let most = red > green ? red : green;
      if (blue > most) most = blue;
      if (most <= 0) {
        cells[cell] = 0;
        continue;
      }
      const sunk = sum[at + 3]! / ((most < 1 ? most : 1) + 1e-6);
      const alpha = sunk < 1 ? 255 * sunk : 255;
      cells[cell] = toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16) | (alpha << 24);
    }
    sum.fill(0, 4 * row * SIZE, 4 * end);
  }
}
