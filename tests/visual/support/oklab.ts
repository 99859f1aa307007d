export type Lab = [lightness: number, a: number, b: number];

/** An sRGB colour, 0 to 255, in Björn Ottosson's Oklab. `a` runs from green to red, and `b` from blue to yellow. */
export function toOklab(color: readonly number[]): Lab {
  const [r, g, b] = color.map((code) => {
    const share = code / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  }) as Lab;
  const l = Math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const m = Math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const s = Math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return [
    0.2104542553 * l + 0.793617785 * m - 0.0040720468 * s,
    1.9779984951 * l - 2.428592205 * m + 0.4505937099 * s,
    0.0259040371 * l + 0.7827717662 * m - 0.808675766 * s,
  ];
}

export function oklabDistance(a: readonly number[], b: readonly number[]): number {
  const other = toOklab(b);
  return Math.hypot(...toOklab(a).map((value, i) => value - other[i]!));
}
