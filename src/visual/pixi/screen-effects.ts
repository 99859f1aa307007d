import { GlitchFilter, ShockwaveFilter, ZoomBlurFilter } from 'pixi-filters';
import { Filter, type Rectangle } from 'pixi.js';
import type { AccentLevels } from '../look/screen-effect.js';
import { INHERIT } from './program.js';

/** A pixi-filters effect that moves the picture. */
export interface ScreenEffectFilter {
  readonly filter: Filter;
  update(levels: Readonly<AccentLevels>, screen: Rectangle): void;
  destroy(): void;
}

/** No screen effect moves a pixel by more than this share of the screen's shorter side. The flash guarantee counts on it. */
const MAX_SHIFT = 0.02;
const GLITCH_SLICES = 14;
const GLITCH_CLAMP = 3;

function farthestCorner(x: number, y: number, width: number, height: number): number {
  return Math.hypot(Math.max(x, 1 - x) * width, Math.max(y, 1 - y) * height);
}

function shockwave(): ScreenEffectFilter {
  const filter = new ShockwaveFilter({ center: { x: 0, y: 0 }, brightness: 1, speed: 1 });
  return {
    filter: Object.assign(filter, INHERIT),
    update({ shockwave: strength, progress, x, y }, { width, height }) {
      const side = Math.min(width, height);
      filter.centerX = x * width;
      filter.centerY = y * height;
      filter.amplitude = MAX_SHIFT * side * strength * Math.min(1, progress * 12);
      filter.wavelength = 0.3 * side;
      filter.radius = farthestCorner(x, y, width, height) + 0.15 * side;
      filter.time = progress * filter.radius;
    },
    destroy: () => filter.destroy(),
  };
}

function glitch(): ScreenEffectFilter {
  const filter = new GlitchFilter({ slices: GLITCH_SLICES, fillMode: GLITCH_CLAMP, seed: 0 });
  // Its own slices come from Math.random. These are the same in every run, and hold still while it plays.
  const sizes = Float32Array.from(filter.sizes, (_, i) => 0.15 + ((i * 0.618) % 1) ** 2);
  const total = sizes.reduce((sum, size) => sum + size);
  filter.sizes = sizes.map((size) => size / total);
  filter.offsets = sizes.map((_, i) => (i % 2 ? -1 : 1) * (0.2 + 0.79 * ((i * 0.755) % 1)));
  filter.redraw();
  const red = (filter.red = { x: 0, y: 0 });
  const blue = (filter.blue = { x: 0, y: 0 });
  return {
    filter: Object.assign(filter, INHERIT),
    update({ glitch: strength }, { width, height }) {
      const shift = MAX_SHIFT * Math.min(width, height) * strength;
      filter.offset = 0.8 * shift;
      red.x = 0.2 * shift;
      blue.x = -0.2 * shift;
    },
    destroy() {
      // Its own `destroy` frees its texture while that is still bound, and leaves the rest.
      Filter.prototype.destroy.call(filter);
      filter.destroy();
    },
  };
}

function zoomBlur(): ScreenEffectFilter {
  const filter = new ZoomBlurFilter({ center: { x: 0, y: 0 }, maxKernelSize: 8 });
  return {
    filter: Object.assign(filter, INHERIT),
    update({ zoomBlur: strength, x, y }, { width, height }) {
      filter.centerX = x * width;
      filter.centerY = y * height;
      // A smear reaches one way only, so it may be as long as a shift to either side is wide.
      const farthest = farthestCorner(x, y, width, height);
      filter.strength = (2 * MAX_SHIFT * Math.min(width, height) * strength) / farthest;
    },
    destroy: () => filter.destroy(),
  };
}

export const SCREEN_EFFECT_FILTERS = { shockwave, glitch, zoomBlur };
