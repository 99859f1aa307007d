import { getBaseTension, getRelaxationModifier, RUN_CURVES, RunPacer } from 'tension-engine';
import { describe, expect, test } from 'vitest';

describe('getBaseTension', () => {
  test.each([
    [0, 0.004685],
    [10, 0.35],
    [16, 0.816802],
    [17, 0.979481],
    [19, 0.692309],
  ])('room %i of 20 is %f', (room, value) => expect(getBaseTension(room, 20)).toBeCloseTo(value, 5));

  test('bosses move the bump to the nearest of them', () => {
    expect(getBaseTension(10, 20, [10, 19])).toBeCloseTo(0.65, 9);
    expect(getBaseTension(17, 20, [10])).toBeCloseTo(0.679481, 5);
    expect(getBaseTension(18, 20, [19, 10])).toBeCloseTo(0.83741, 5);
  });

  test('options change its figures, and it never passes 1', () => {
    expect(getBaseTension(5, 10, [], { climb: 0.4, bumpAt: 0.5, bump: 0.1 })).toBeCloseTo(0.3, 9);
    expect(getBaseTension(17, 20, [], { climb: 1, bump: 1 })).toBe(1);
  });

  test('bad input is named', () => {
    expect(() => getBaseTension(1, 0)).toThrow(/totalRooms.*received 0/);
    expect(() => getBaseTension(NaN, 10)).toThrow(/room.*received NaN/);
    expect(() => getBaseTension(1, 10, [3, 10])).toThrow(/bossRooms\[1\].*0 to 9, received 10/);
  });
});

test('the two rooms after a boss are relaxed, unless one is itself a boss', () => {
  const rooms = [4, 5, 6, 7, 8, 9];
  expect(rooms.map((room) => getRelaxationModifier(room, [5]))).toEqual([1, 1, 0.3, 0.3, 1, 1]);
  expect(rooms.map((room) => getRelaxationModifier(room, [5, 6]))).toEqual([1, 1, 1, 0.3, 0.3, 1]);
  expect(getRelaxationModifier(8, [5], { rooms: 3, modifier: 0.5 })).toBe(0.5);
});

describe('RunPacer', () => {
  test.each([
    ['linear', [0, 0.25, 0.5, 1]],
    ['ascending', [0, 0.125, 0.353553, 1]],
    ['mountain', [0, Math.SQRT1_2, 1, 0]],
    ['step', [0, 0.25, 0.5, 1]],
    ['wave', [0, 0.478553, 0, 0.5]],
    ['spike', [0, 0.015625, 0.125, 1]],
  ])('follows the %s curve', (curve, values) => {
    const found = [0, 0.25, 0.5, 1].map((t) => new RunPacer(curve).getTargetTension(t));
    expect(found).toEqual(values.map((value) => expect.closeTo(value, 5)));
  });

  test('clamps progress and result, and never gives NaN', () => {
    for (const pacer of RUN_CURVES.map((curve) => new RunPacer(curve))) {
      expect([-3, NaN, 7].map((t) => pacer.getTargetTension(t))).toEqual([0, 0, pacer.getTargetTension(1)]);
    }
    expect(new RunPacer('step').getTargetTension(0.49)).toBe(0.25);
    expect([0, 0.5, 1].map((t) => new RunPacer((x) => 4 * x - 1.5).getTargetTension(t))).toEqual([0, 0.5, 1]);
    expect(new RunPacer(() => NaN).getTargetTension(0.5)).toBe(0);
  });

  test('advises pressing above 0.2 and throttling below -0.3', () => {
    const pacer = new RunPacer('linear');
    expect(pacer.getPacingAdjustment(0.25, 0.75)).toBe(0.5);
    expect([0.39, 0.4, 0.9, 0.91].map((now) => pacer.getAdvice(now, 0.6))).toEqual([
      'press',
      'hold',
      'hold',
      'throttle',
    ]);
    expect(new RunPacer('linear', { pressAbove: 0.05 }).getAdvice(0.5, 0.6)).toBe('press');
  });

  test.each(['sawtooth', 'constructor', null])('refuses the curve %s, and lists the known ones', (curve) => {
    expect(() => new RunPacer(curve)).toThrow(/linear, ascending, mountain, step, wave, spike, received/);
  });
});
