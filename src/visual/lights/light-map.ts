import { clamp, lerp, type Seconds } from '../../core/math.js';
import type { LookVector } from '../look/vector.js';
import { packPool, POOL_VECTORS, U_FOCUS } from '../shader/uniforms.js';
import type { Lights } from './lights.js';
import { CENTER, isOnScreen, type Pool } from './pools.js';
import type { Extent } from './track.js';

/** Pools are soft, so a small picture of them is stretched over the screen. It costs the same at any resolution. */
const SIZE = 96;
/** The falloff is raised by this and then cut off, so that the middle is level. */
const PLATEAU = 1.05;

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
  /** Grows whenever `pixels` changes. */
  readonly version: number;
}

/** How far a flame has sunk, 0 to 1: three waves that never line up. */
function waver(now: Seconds, seed: number): number {
  const phase = seed * 2.4;
  const sum =
    Math.sin(7.3 * now + phase) + Math.sin(12.1 * now + 2 * phase) + Math.sin(2.9 * now + 3 * phase);
  return 0.5 + sum / 6;
}

/**
 * Paints the pools on the CPU, which gives every adapter the same picture and costs no draw. RGB is the share of
 * each channel that is given back, and alpha is the depth of the flicker.
 */
export class LightMapPainter implements LightMap {
  used = false;
  active = false;
  version = 0;
  readonly size = SIZE;
  readonly uniforms = new Float32Array(POOL_VECTORS * 4);
  readonly pixels = new Uint8Array(SIZE * SIZE * 4);
  readonly #sum = new Float32Array(SIZE * SIZE * 4);
  /** The numbers that `pixels` was last painted from. */
  readonly #painted: unknown[] = [];
  #noted = 0;
  #changed = false;

  /** `fade` is how far the pools' fade has come, and `flicker` scales that of every light. */
  paint({ pools, extent }: Lights, look: LookVector, fade: number, flicker: number, now: Seconds): void {
    const { focusFrom, focusTo } = pools;
    let count = 0;
    this.#noted = 0;
    this.#changed = false;
    this.#note(extent.width / extent.height);
    for (const pool of pools.all) {
      if (!isOnScreen(pool.place, pool.radius, extent)) continue;
      count++;
      this.#note(pool);
      this.#note(pool.place.x);
      this.#note(pool.place.y);
      this.#note(lerp(pool.from, pool.to, fade));
      this.#note(flicker * pool.style.flicker * now);
    }
    this.#note(count);
    this.active = count > 0 || focusFrom !== CENTER || focusTo !== CENTER;
    if (this.#changed) {
      this.#painted.length = this.#noted;
      this.#sum.fill(0);
      for (const pool of pools.all) {
        if (!isOnScreen(pool.place, pool.radius, extent)) continue;
        const sunk = flicker * pool.style.flicker * waver(now, pool.seed);
        this.#addPool(pool, extent, lerp(pool.from, pool.to, fade), sunk);
      }
      this.#encode();
    }
    packPool(look, this.uniforms);
    // A focus that has left the screen would leave all of it dark.
    const fromX = 2 * clamp(focusFrom.x) - 1;
    const fromY = 2 * clamp(focusFrom.y) - 1;
    const toX = 2 * clamp(focusTo.x) - 1;
    const toY = 2 * clamp(focusTo.y) - 1;
    this.uniforms[U_FOCUS] = lerp(fromX, toX, fade);
    this.uniforms[U_FOCUS + 1] = lerp(fromY, toY, fade);
    // With this added, a pixel's squared distance from the focus is linear in the fade. Without it, the bright
    // centre would sweep over the pixels between the two places.
    this.uniforms[U_FOCUS + 2] = fade * (1 - fade) * ((toX - fromX) ** 2 + (toY - fromY) ** 2);
  }

  #note(value: unknown): void {
    this.#changed ||= this.#painted[this.#noted] !== value;
    this.#painted[this.#noted++] = value;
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
        const white = falloff * falloff * falloff;
        const at = (row * SIZE + column) * 4;
        sum[at]! += light * (rim[0] + (core[0] - rim[0]) * white);
        sum[at + 1]! += light * (rim[1] + (core[1] - rim[1]) * white);
        sum[at + 2]! += light * (rim[2] + (core[2] - rim[2]) * white);
        // A flame's rim wavers more than its middle.
        sum[at + 3]! += light * sunk * (2.2 - 2 * white);
      }
    }
  }

  /** RGB is stored as its square root, because eight bits of linear light band at the rim. */
  #encode(): void {
    const { pixels } = this;
    const sum = this.#sum;
    for (let at = 0; at < sum.length; at += 4) {
      const red = Math.min(1, sum[at]!);
      const green = Math.min(1, sum[at + 1]!);
      const blue = Math.min(1, sum[at + 2]!);
      pixels[at] = 255 * Math.sqrt(red) + 0.5;
      pixels[at + 1] = 255 * Math.sqrt(green) + 0.5;
      pixels[at + 2] = 255 * Math.sqrt(blue) + 0.5;
      // The flicker takes the place of the pulse, which a pool keeps out, so the two together stay as small as one.
      pixels[at + 3] = 255 * Math.min(sum[at + 3]!, Math.max(red, green, blue));
    }
    this.version++;
  }
}
