import { describe, expect, test } from 'vitest';
import { readRequest } from '../../demo/play/address.js';
import { Controls, STICK_REACH } from '../../demo/play/controls.js';

const HERO = { x: 100, y: 100 };

describe('the controls', () => {
  test('move no faster on a diagonal, and aim apart from the movement', () => {
    const controls = new Controls();
    for (const code of ['KeyW', 'KeyD', 'ArrowLeft']) controls.press(code);
    expect(controls.read(HERO)).toEqual({
      move: { x: expect.closeTo(Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) },
      aim: Math.PI,
      dash: false,
    });
  });

  test('count a tap that came and went between two steps, once', () => {
    const controls = new Controls();
    controls.press('KeyE');
    controls.release('KeyE');
    expect([controls.read(HERO).dash, controls.read(HERO).dash]).toEqual([true, false]);
  });

  test('leave keys that are not theirs to the page', () => {
    expect(new Controls().press('Tab')).toBe(false);
  });

  test('aim from the hero to a held mouse', () => {
    const controls = new Controls();
    controls.point({ x: 100, y: 300 });
    expect(controls.read(HERO).aim).toBeCloseTo(Math.PI / 2);
  });

  test('follow two thumbs at once: a still one casts at the nearest, and a dragged one aims', () => {
    const controls = new Controls();
    controls.touch(1, 'move', { x: 50, y: 50 });
    controls.touch(2, 'aim', { x: 300, y: 50 });
    controls.drag(1, { x: 50 + STICK_REACH / 2, y: 50 });
    expect(controls.read(HERO)).toMatchObject({ move: { x: 0.5, y: 0 }, aim: 'nearest' });
    controls.drag(2, { x: 300, y: 0 });
    controls.lift(1);
    expect(controls.read(HERO)).toMatchObject({ move: { x: 0, y: 0 }, aim: -Math.PI / 2 });
  });

  test('let go of everything when the game loses the focus', () => {
    const controls = new Controls();
    controls.press('KeyA');
    controls.point(HERO);
    controls.touch(1, 'aim', HERO);
    controls.releaseAll();
    expect(controls.read(HERO)).toEqual({ move: { x: 0, y: 0 }, aim: null, dash: false });
  });
});

describe('the address', () => {
  test('can ask for the bot, a seed, a speed, a skill and a loop', () => {
    expect(readRequest('#/play/bot?seed=7&speed=8&skill=0&loop')).toEqual({
      bot: true,
      seed: 7,
      speed: 8,
      skill: 0,
      loop: true,
    });
  });

  test.each(['#/play', '#/play?seed=-1&speed=0', '#/play/?seed=1e99&speed=fast&skill=2', '#/play?%'])(
    '%s leaves the defaults',
    (hash) => expect(readRequest(hash)).toEqual({ bot: false, seed: null, speed: 1, loop: false }),
  );

  test('cannot ask for a speed that would hang the page', () => {
    expect(readRequest('#/play/bot?speed=Infinity').speed).toBe(1000);
  });
});
