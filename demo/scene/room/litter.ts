import { BONE, darker, faded, LEAF, lighter, mix } from '../art/colour.js';
import { skull } from '../art/monsters.js';
import { oval, type Pen } from '../art/pen.js';
import { lerp, type Point } from '../geometry.js';
import type { Dice } from '../random.js';
import type { Floor, Layout } from './layout.js';

/** Things gather along the walls, where nobody walks. */
function byTheWall(dice: Dice, floor: Floor): Point {
  const inset = 0.02 + dice.next() ** 2.2 * 0.3;
  const [near, along] = [dice.chance(0.5) ? inset : 1 - inset, dice.between(0.03, 0.97)];
  const [across, down] = dice.chance(0.45) ? [near, along] : [along, near];
  return { x: lerp(floor.left, floor.right, across), y: lerp(floor.top, floor.bottom, down) };
}

function moss(pen: Pen, dice: Dice): void {
  pen.glow(0, 0, 42, darker(LEAF, 0.15), 0.45, 0.6);
  for (const colour of [darker(LEAF, 0.25), LEAF, mix(LEAF, '#d2dc7a', 0.5)]) {
    let clumps = '';
    for (let i = 0; i < 16; i++) {
      clumps += oval(
        dice.spread(15) + dice.spread(15),
        dice.spread(7) + dice.spread(7),
        dice.between(1, 3.4),
        1.5,
      );
    }
    pen.flat(clumps, faded(colour, 0.75));
  }
  if (dice.chance(0.5)) pen.rod('M0 0Q-1-6-6-9M1 0Q1-8 2-13M2 0Q4-5 8-7', lighter(LEAF, 0.15), 1.3);
}

function rubble(pen: Pen, dice: Dice, colour: string): void {
  for (let i = dice.whole(1, 4); i > 0; i--) {
    const pebble = (): void => {
      pen.glow(1, 2, 9, '#1b1428', 0.4, 0.6);
      pen.solid('M-5 1l2-5 5-1 4 4-2 4H-2Z', colour, 1.8);
    };
    pen.at(dice.spread(13), dice.spread(7), pebble, dice.spread(0.6), dice.between(0.35, 0.85));
  }
}

function remains(pen: Pen, dice: Dice): void {
  const bone = (): void => pen.rod('M-7 0H7M-8-1.2v2.4M8-1.2v2.4', darker(BONE, 0.08), 2);
  for (let i = dice.whole(1, 2); i > 0; i--)
    pen.at(dice.spread(13), dice.spread(7), bone, dice.spread(1.2), 0.85);
  if (dice.chance(0.45)) pen.at(0, -3, () => skull(pen), dice.spread(0.7), 0.55);
}

export function paintLitter(pen: Pen, dice: Dice, { floor, theme }: Layout): void {
  const strew = (count: number, draw: () => void): void => {
    for (let i = 0; i < count; i++) {
      const { x, y } = byTheWall(dice, floor);
      pen.at(x, y, draw);
    }
  };
  strew(theme.moss * 26, () => moss(pen, dice));
  strew(theme.paving === 'planks' ? 0 : 12, () => rubble(pen, dice, theme.wall));
  strew(theme.bones * 9, () => remains(pen, dice));
}
