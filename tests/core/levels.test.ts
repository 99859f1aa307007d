import fc from 'fast-check';
import { calculateDynamicTension, LEVEL_NAMES, sampleCurve, toLevel, toValue } from 'tension-engine';
import { describe, expect, it } from 'vitest';

describe('the two scales', () => {
  it('meet at the five rows, by number and by name', () => {
    const values = [0, 0.3, 0.6, 0.8, 1];
    expect([1, 2, 3, 4, 5].map(toValue)).toEqual(values);
    expect(LEVEL_NAMES.map(toValue)).toEqual(values);
    expect(values.map(toLevel)).toEqual([1, 2, 3, 4, 5]);
    expect(toValue(3.5)).toBeCloseTo(0.7, 12);
  });

  it('convert back and forth without loss', () => {
    const value = fc.double({ min: 0, max: 1, noNaN: true });
    fc.assert(
      fc.property(value, (x) => Math.abs(toValue(toLevel(x)) - x) < 1e-12),
      { seed: 1 },
    );
  });

  it('refuse what is on neither', () => {
    expect(() => toValue(0.5)).toThrow(RangeError);
    expect(() => toLevel(NaN)).toThrow(/toLevel: expected a finite number, received NaN/);
  });
});

describe('a curve', () => {
  it('is flat beyond its ends, and may step', () => {
    const curve = [
      [0.2, 1],
      [0.5, 4],
      [0.5, 10],
      [0.9, 2],
    ] as const;
    expect([0, 0.2, 0.5, 0.9, 1].map((x) => sampleCurve(curve, x))).toEqual([1, 1, 10, 2, 2]);
    expect(sampleCurve(curve, 0.3)).toBeCloseTo(2);
    expect(sampleCurve([[0.5, 7]], 0.1)).toBe(7);
  });
});

describe('the player factor', () => {
  it.each([
    [{}, 1],
    [{ health: 29, maxHealth: 100 }, 1.5],
    [{ health: 30, maxHealth: 100 }, 1.2],
    [{ health: 50, maxHealth: 100 }, 1],
    [{ health: 0.1 }, 1.5],
    [{ resources: 0.19 }, 1.3],
    [{ resources: 0.2, killStreak: 5, timeInRoom: 60 }, 1],
    [{ killStreak: 6 }, 0.85],
    [{ timeInRoom: 61 }, 1.1],
    [{ health: 0, resources: 0, killStreak: 9, timeInRoom: 99 }, 1.5 * 1.3 * 0.85 * 1.1],
  ])('of %j is %d', (player, factor) => {
    expect(calculateDynamicTension(0.4, player)).toBeCloseTo(0.4 * factor, 12);
  });

  it('stays within 1, takes other rules, and names a bad field', () => {
    expect(calculateDynamicTension(0.9, { health: 0 })).toBe(1);
    expect(calculateDynamicTension(0.2, { killStreak: 3 }, { killStreak: { above: 2, factor: 2 } })).toBe(
      0.4,
    );
    expect(() => calculateDynamicTension(0.2, { maxHealth: 0 })).toThrow(
      /player.maxHealth: expected a number above 0/,
    );
  });
});
