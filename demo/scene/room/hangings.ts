import { BONE, darker, faded, GOLD, INK, IRON, LEAF, lighter, WOOD } from '../art/colour.js';
import { skull } from '../art/monsters.js';
import { box, oval, type Pen } from '../art/pen.js';
import type { Dice } from '../random.js';
import { glowworms } from './caves.js';
import type { Hanging, Theme } from './themes.js';

// Each is drawn about the foot of the far wall, which is 100 units high.

function banner(pen: Pen, _dice: Dice, { cloth }: Theme): void {
  const outline = 'M-19-88H19V-16L11-24 8-20 0-32-9-21-12-24-19-14Z';
  pen.at(3, 5, () => pen.flat(outline, faded(INK, 0.35)));
  pen.solid(outline, cloth, 2, () => {
    const fold = darker(cloth, 0.25);
    pen.flat(
      outline,
      pen.gradient([-19, 0, 19, 0], cloth, lighter(cloth, 0.14), fold, cloth, lighter(cloth, 0.1), fold),
    );
    pen.line('M-15-88V-14M15-88V-14M-19-80H19', GOLD, 1.3);
    pen.line('M-10-57Q0-69 10-57Q0-45-10-57ZM0-67v-5M-7-65l-2-4M7-65l2-4M0-47v7', GOLD, 1.7);
    pen.flat(oval(0, -57, 3.2), GOLD);
  });
  pen.rod('M-24-88H24', WOOD, 3);
  pen.both(() => pen.solid(oval(25, -88, 2.6), GOLD, 1));
}

function recess(pen: Pen, wall: string, outline: string, inside: () => void): void {
  pen.line(outline, darker(wall, 0.6), 11);
  pen.line(outline, lighter(wall, 0.18), 8);
  pen.flat(outline, darker(wall, 0.72));
  pen.within(outline, inside);
  pen.solid(box(-25, -33, 50, 7), lighter(wall, 0.2), 2);
}

function niche(pen: Pen, dice: Dice, { wall }: Theme): void {
  recess(pen, wall, 'M-18-32V-62a18 18 0 0 1 36 0V-32Z', () => {
    pen.glow(9, -48, 32, '#ffa648', 0.65);
    for (const [x, y] of [
      [-10, -39],
      [1, -39],
      [-5, -50],
    ] as const) {
      pen.at(x, y, () => skull(pen), dice.spread(0.3), 0.56);
    }
    pen.solid(box(10, -45, 4.5, 13), BONE, 1);
    pen.flat('M12-46q-4-2 0-8q4 6 0 8Z', '#fff1b8');
  });
}

function window(pen: Pen, _dice: Dice, { wall, cloth }: Theme): void {
  recess(pen, wall, 'M-16-32V-64Q-15-80 0-88Q15-80 16-64V-32Z', () => {
    pen.flat(box(-16, -90, 32, 60), pen.gradient([0, -88, 0, -32], '#e4f4ff', '#7fb6e6'));
    pen.flat('M0-78l8 10-8 10-8-10Z', lighter(cloth, 0.25));
    pen.flat('M-8-48l8-10 8 10-8 10Z', '#ffd978');
    for (let y = -118; y < -10; y += 20) pen.line(`M-16 ${y}l32 40M16 ${y}l-32 40`, '#39405a', 1.1);
  });
  pen.glow(0, -58, 46, '#cfe8ff', 0.25);
}

function chains(pen: Pen, dice: Dice): void {
  for (const x of [-13, 13]) {
    const end = dice.between(-48, -30);
    pen.solid(box(x - 4, -88, 8, 8, 2), IRON, 1);
    for (let y = -80; y < end; y += 9)
      pen.rod(`${oval(x, y, 2.4, 3.4)}M${x} ${y + 3}v3`, lighter(IRON, 0.3), 1);
    pen.rod(oval(x, end + 7, 5.5), lighter(IRON, 0.2), 2);
  }
}

function vines(pen: Pen, dice: Dice): void {
  for (let x = -30; x <= 30; x += 10) {
    const end = dice.between(-50, 0) - Math.abs(x);
    pen.line(`M${x} -102Q${x + 5} -70 ${x} ${end}`, darker(LEAF, 0.55), 1.5);
    for (let y = -102; y < end; y += 7) {
      const colour = dice.pick([LEAF, darker(LEAF, 0.2), lighter(LEAF, 0.2)]);
      const leaf = (): void => {
        pen.flat('M1 7Q-7 0 0-4Q8 0 1 7Z', darker(LEAF, 0.7));
        pen.flat('M0 5Q-6-1 0-4Q6-1 0 5Z', colour);
      };
      pen.at(x + dice.spread(4), y, leaf, dice.spread(1.1));
    }
  }
}

export function sconce(pen: Pen): void {
  pen.glow(0, -92, 24, INK, 0.4, 1.3);
  pen.solid('M-5-50H5V-35L0-30-5-35Z', IRON, 1.5);
  pen.rod('M0-38V-56', WOOD, 4);
  pen.solid('M-8-63L-4-52H4L8-63 3-60 0-64-3-60Z', darker(IRON, 0.15), 1.5);
}

export const HANGINGS: Record<Hanging, (pen: Pen, dice: Dice, theme: Theme) => void> = {
  banner,
  niche,
  window,
  chains,
  vines,
  glowworms,
};
