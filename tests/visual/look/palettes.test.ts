import { TensionBus } from 'tension-engine';
import { Look } from 'tension-engine/visual';
import { describe, expect, it } from 'vitest';
import { shadeColor } from '../../../src/visual/shader/shade.js';
import { oklabDistance, toOklab } from '../support/oklab.js';
import { luminance } from '../support/wcag.js';

// oxfmt-ignore
const PALETTES = {
  blue: [[40, 80, 200], [0, 0, 255], [30, 60, 140], [70, 130, 220], [135, 206, 235]],
  green: [[40, 160, 60], [0, 255, 0], [30, 90, 40], [110, 180, 70]],
  red: [[200, 40, 40], [255, 0, 0], [160, 30, 30], [110, 20, 25], [220, 80, 60]],
  pastel: [[245, 200, 215], [200, 230, 245], [205, 240, 210], [250, 240, 200], [220, 205, 240]],
};

const LOOKS = [1, 2, 3, 4, 5].map((level) => {
  const bus = new TensionBus();
  bus.setTension(level);
  bus.update(5);
  const look = new Look(bus, { flashes: false });
  look.refresh();
  return look.uniforms;
});

/** A flat patch at each level: in the centre, or as the mean over the screen. */
function fiveLooks(color: number[], places = [0.5]): number[][] {
  return LOOKS.map((uniforms) => {
    const sum = [0, 0, 0];
    const out = [0, 0, 0];
    for (const x of places) {
      for (const y of places) {
        shadeColor(
          uniforms,
          color.map((code) => code / 255),
          x,
          y,
          out,
        );
        out.forEach((share, c) => (sum[c] += (255 * share) / places.length ** 2));
      }
    }
    return sum.map(Math.round);
  });
}

describe.each(Object.entries(PALETTES))('on %s art', (name, colors) => {
  it('any two levels are far apart in Oklab, in the centre and over the screen', () => {
    for (const color of colors) {
      for (const places of [[0.5], [0.06, 0.19, 0.31, 0.44]]) {
        const looks = fiveLooks(color, places);
        const distances = looks.flatMap((look, i) =>
          looks.slice(0, i).map((other) => oklabDistance(look, other)),
        );
        expect(Math.min(...distances), color.join()).toBeGreaterThanOrEqual(0.05);
      }
    }
  });

  it('level 1 moves toward amber, level 2 is untouched, level 3 leans blue and level 4 leans red', () => {
    for (const color of colors) {
      const [warm, plain, cold, red] = fiveLooks(color);
      const hue = (look: number[]) => toOklab(look).map((value, _, [lightness]) => value / lightness!);
      expect(plain).toEqual(color);
      const warmth = (look: number[]) => toOklab(look)[1] + 3 * toOklab(look)[2];
      if (name !== 'red') expect(warmth(warm!), color.join()).toBeGreaterThan(warmth(color) + 0.04);
      else expect(toOklab(warm!)[2], color.join()).toBeGreaterThan(toOklab(color)[2]);
      expect(warm![0], color.join()).toBeGreaterThanOrEqual(Math.min(255, color[0]! + 10));
      expect(cold![2], color.join()).toBeGreaterThan(0.6 * Math.max(...cold!));
      expect(hue(cold!)[2]!, color.join()).toBeLessThan(hue(warm!)[2]! - 0.05);
      expect(red![0], color.join()).toBeGreaterThan(0.7 * Math.max(...red!));
    }
  });

  it('level 5 keeps a fifth of the luminance in the centre', () => {
    for (const color of colors) {
      const kept = luminance(...(fiveLooks(color)[4] as [number, number, number]));
      expect(kept / luminance(...(color as [number, number, number])), color.join()).toBeGreaterThan(0.2);
    }
  });
});

it('level 1 gives blue art as much red as blue, and does not leave it grey-green', () => {
  for (const color of PALETTES.blue) {
    const [red, green, blue] = fiveLooks(color)[0]!;
    expect(red, color.join()).toBeGreaterThan(green!);
    expect(red, color.join()).toBeGreaterThan(0.95 * blue!);
  }
});
