import { describe, expect, it } from 'vitest';
import { FLAT, paint, type Rgb } from '../support/pictures.js';
import { FlashChecker, type FlashReport, luminance } from '../support/wcag.js';

function check(colorAt: (time: number, x: number, y: number) => Rgb, seconds = 2, size = 3): FlashReport {
  const checker = new FlashChecker(size, size);
  for (let frame = 0; frame < seconds * 120; frame++) {
    checker.add(frame / 120, paint(size, size, (x, y) => colorAt(frame / 120, x, y)).data);
  }
  return checker.report;
}

function square(hz: number, a: Rgb, b: Rgb): (time: number) => Rgb {
  return (time) => (Math.floor(time * hz * 2 + 1e-9) % 2 ? a : b);
}

const grey = (code: number): Rgb => [code, code, code];

describe('the flash checker fails', () => {
  it('black and white at 4 Hz', () => {
    expect(check(square(4, FLAT.black, FLAT.white))).toMatchObject({ general: 8, overArea: 8, red: 0 });
  });

  it('a smooth 5 Hz wave, no one frame of which changes by 0.1', () => {
    expect(
      check((time) => grey(Math.round(140 + 25 * Math.sin(time * 10 * Math.PI)))).general,
    ).toBeGreaterThanOrEqual(10);
  });

  it('a flicker just over the threshold, and passes one just under', () => {
    expect(luminance(...grey(90))).toBeGreaterThan(0.1);
    expect(check(square(5, FLAT.black, grey(90))).general).toBe(10);
    expect(check(square(5, FLAT.black, grey(88))).general).toBe(0);
  });

  it('red against a grey of the same luminance, which the general rule misses', () => {
    expect(check(square(5, FLAT.red, grey(127)))).toMatchObject({
      general: 0,
      red: 10,
      oldRed: 10,
      overArea: 10,
    });
  });

  it('red against blue, and a dim red against black', () => {
    expect(check(square(6, FLAT.red, FLAT.blue)).red).toBe(12);
    expect(check(square(5, [90, 0, 0], FLAT.black))).toMatchObject({ general: 0, red: 10 });
  });

  it('two reds of one hue, by the older rule only', () => {
    expect(check(square(5, FLAT.red, [225, 0, 0]))).toMatchObject({ general: 0, red: 0, oldRed: 10 });
  });

  it('stripes that swap places, though the mean never changes', () => {
    const swapping = (time: number, x: number) => square(5, FLAT.black, FLAT.white)(time + (x % 2) / 10);
    expect(check(swapping, 2, 12).overArea).toBe(10);
  });

  it('a full pulse at 160 BPM as prolonged, though it is within three flashes a second', () => {
    const pulse = square(160 / 60, grey(100), FLAT.white);
    expect(check(pulse, 7)).toMatchObject({ overArea: 6, prolonged: true });
    expect(check(pulse, 3).prolonged).toBe(false);
  });
});

describe('the flash checker passes', () => {
  it('exactly three flashes a second', () => {
    expect(check(square(3, FLAT.black, FLAT.white)).anyPixel).toBe(6);
  });

  it('a flicker whose darker side is above 0.8', () => {
    expect(check(square(10, grey(235), FLAT.white)).anyPixel).toBe(0);
  });

  it('a fade in steps, as one transition', () => {
    expect(check((time) => grey(Math.min(255, Math.floor(time * 8) * 40))).general).toBe(1);
  });

  it('a strobe up to a quarter of a third-by-third field, and not beyond', () => {
    const patch = (across: number) => (time: number, x: number, y: number) =>
      x >= 10 && x < 10 + across && y >= 5 && y < 9 ? square(5, FLAT.black, FLAT.white)(time) : FLAT.black;
    expect(check(patch(4), 1.5, 24)).toMatchObject({ anyPixel: 10, overArea: 0 });
    expect(check(patch(5), 1.5, 24).overArea).toBe(10);
  });
});
