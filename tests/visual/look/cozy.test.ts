import { LOOKS } from 'tension-engine/visual';
import { expect, it } from 'vitest';
import { Stage } from '../support/stage.js';

const LEVELS = [1, 2, 3, 3.5, 4, 4.5, 5];

it.each(LEVELS)('the cozy look is neither dark nor red at level %d, even in a corner', (level) => {
  const stage = new Stage(level, LOOKS.cozy);
  stage.play(5, () => {
    expect(stage.kept(0.5)).toBeGreaterThan(0.75);
    expect(stage.kept(0)).toBeGreaterThan(0.45);
    for (const [red, green, blue] of [stage.color(0.5), stage.color(0)])
      expect(red).toBeLessThan(1.2 * Math.max(green, blue));
  });
});

it.each(['BOSS', 'DEFEAT'])('the cozy look stays light while a %s room is announced and entered', (room) => {
  const stage = new Stage(5, LOOKS.cozy);
  stage.bus.anticipate(5, room, { bars: 2 });
  expect(Math.min(...stage.play(8, () => stage.kept()))).toBeGreaterThan(0.6);
  expect(stage.bus.frame.room.type).toBe(room);
});

it("leaves each of a puzzle's colours the colour that it was", () => {
  const order = (color: number[]) => [0, 1, 2].sort((a, b) => color[a]! - color[b]!);
  // oxfmt-ignore
  const pieces = [[230, 60, 110], [250, 160, 60], [60, 200, 120], [90, 150, 230], [140, 70, 220]];
  for (const level of LEVELS) {
    const stage = new Stage(level, LOOKS.cozy, { flashes: false });
    for (const piece of pieces) expect(order(stage.shade(piece, 0.25, 0.25))).toEqual(order(piece));
  }
});
