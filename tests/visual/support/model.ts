import { Look, type LookView } from 'tension-engine/visual';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { U_GRAIN, RIPPLE_KNEE } from '../../../src/visual/shader/uniforms.js';
import type { Rig } from './hostile.js';
import { FLAT, type Rgb } from './pictures.js';

const COLORS: Rgb[] = [
  ...Object.values(FLAT),
  [225, 225, 225],
  [190, 190, 190],
  [0, 255, 255],
  [255, 0, 255],
  [255, 255, 0],
  [255, 90, 70],
  [120, 0, 0],
  [60, 50, 45],
];
/** From the centre to a corner. */
const PLACES = [0.5, 0.36, 0.26, 0.15, 0];

/** An adapter that has no objects of its own, so lights follow plain points. */
export function flatView(aspect = 16 / 9): LookView {
  return { aspect: () => aspect, isObject: () => false, locate: () => 'hidden' };
}

/**
 * The shader on the CPU, over a spread of colours and places, for sweeps too long for software WebGL. A pixel
 * test ties `shadeColor` to the real shader. Grain is played at its worst: its two extremes, frame about.
 */
export function modelRig(): Rig {
  const pixels = new Uint8ClampedArray(COLORS.length * PLACES.length * 4);
  const inputs = COLORS.map((color) => Float64Array.from(color, (code) => code / 255));
  const out = new Float64Array(3);
  let look: Look;
  const screen = {};
  let noise = 0.5;
  return {
    width: COLORS.length,
    height: PLACES.length,
    attach(bus, options) {
      look = new Look(bus, options, { accents: ['shake', 'shockwave', 'bloom'], screen, view: flatView() });
      return look.handle;
    },
    draw() {
      look.refresh();
      noise = -noise;
      let at = 0;
      for (const place of PLACES) {
        for (const input of inputs) {
          shadeColor(look.uniforms, input, place, place, out, look.lightMap);
          const peak = Math.max(out[0]!, out[1]!, out[2]!) ** 2;
          const grain = Math.sqrt(1 - (look.uniforms[U_GRAIN]! * noise) / (1 + RIPPLE_KNEE * peak));
          for (let c = 0; c < 3; c++) pixels[at + c] = 255 * (look.neutral ? input[c]! : out[c]! * grain);
          at += 4;
        }
      }
      return pixels;
    },
  };
}
