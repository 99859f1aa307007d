import { randomAt } from '../../../src/core/random.js';

export type Rgb = readonly [number, number, number];

/** Opaque RGBA, top row first. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

export const FLAT = {
  white: [255, 255, 255],
  grey: [128, 128, 128],
  black: [0, 0, 0],
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
} as const satisfies Record<string, Rgb>;

export function paint(width: number, height: number, colorAt: (x: number, y: number) => Rgb): Picture {
  const data = new Uint8ClampedArray(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) data.set([...colorAt(x, y), 255], (y * width + x) * 4);
  }
  return { width, height, data };
}

export function flat(width: number, height: number, color: Rgb): Picture {
  return paint(width, height, () => color);
}

/** Every flat colour in one picture, as upright bands. Each reaches from the top edge through the middle. */
export function bands(width: number, height: number): Picture {
  const colors = [FLAT.blue, FLAT.grey, FLAT.red, FLAT.white, FLAT.black, FLAT.green];
  return paint(width, height, (x) => colors[Math.floor((x * colors.length) / width)]!);
}

/** Black and white, upright on the left and lying on the right, as fine as the guarantee goes: 4% of the height. */
export function stripes(width: number, height: number, size = Math.ceil(height * 0.04)): Picture {
  return paint(width, height, (x, y) =>
    Math.floor((x < width / 2 ? x : y) / size) % 2 ? FLAT.white : FLAT.black,
  );
}

/** A rough brick wall with a torch, a red banner and a bright window: fine detail and hard edges. */
export function room(width: number, height: number): Picture {
  return paint(width, height, (px, py) => {
    const [x, y] = [px / width, py / height];
    if (Math.abs(x - 0.75) < 0.08 && Math.abs(y - 0.35) < 0.2) return px % 4 ? [225, 238, 255] : [20, 20, 30];
    if (Math.abs(x - 0.5) < 0.05 && y < 0.55) return [210, 16, 20];
    const torch = Math.max(0, 1 - Math.hypot(x - 0.22, y - 0.4) * 5) ** 2;
    const row = Math.floor(y * 12);
    const mortar = (y * 12) % 1 < 0.2 || (x * 10 + (row % 2) / 2) % 1 < 0.1;
    const stone = mortar
      ? 35
      : 80 + 50 * randomAt(row, Math.floor(x * 10 + (row % 2) / 2)) + 20 * randomAt(px, py);
    return [stone + 255 * torch, stone * 0.95 + 190 * torch, stone * 0.9 + 70 * torch];
  });
}

/** For browser tests: something that every engine takes as a texture. */
export function toCanvas({ width, height, data }: Picture): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')!.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}
