import { Dice } from '../random.js';
import { BONE, darker, GOLD, INK, IRON, lighter, STEEL, STONE, WOOD } from './colour.js';
import { box, oval, type Drawing, type Pen } from './pen.js';

const GRAIN = darker(WOOD, 0.45);
const WARES = ['#d9485f', '#4fa3d9', '#7cc45a', '#e8b04a', '#a66fd6'];

function barrel(pen: Pen): void {
  pen.solid('M-13-29Q-19-13-13 2Q0 9 13 2Q19-13 13-29Z', WOOD, 4, () => {
    pen.line('M-7-28Q-10-12-7 6M0-28V7M7-28Q10-12 7 6', GRAIN, 0.8);
    pen.line('M-17-21Q0-13 17-21M-17-6Q0 3 17-6', IRON, 3);
  });
  pen.solid(oval(0, -29, 13, 6), lighter(WOOD, 0.2), 0.5);
  pen.line(`${oval(0, -29, 10, 4)}M-3-33v8M4-33v8`, GRAIN, 0.8);
}

function crates(pen: Pen): void {
  const crate = (): void => {
    pen.solid(box(-17, -20, 34, 27), darker(WOOD, 0.12), 2);
    pen.line('M-7-18V5M1-18V5M9-18V5', GRAIN, 0.8);
    pen.rod('M-14 4L14-17M-15-18V5H15V-18', lighter(WOOD, 0.1), 3);
    pen.solid(box(-17, -34, 34, 15), lighter(WOOD, 0.25), 1);
    pen.line('M-16-29H16M-16-24H16', GRAIN, 0.7);
  };
  crate();
  pen.at(2, -29, crate, 0.06, 0.62);
}

function urn(pen: Pen): void {
  const clay = '#cf7f4f';
  pen.solid('M-5-23Q-5-19-9-17C-15-11-10-1-6 2Q0 4 6 2C10-1 15-11 9-17Q5-19 5-23Z', clay, 3, () => {
    pen.line('M-13-12Q0-7 13-12', '#33606e', 4.5);
    pen.line('M-10-10l3-2 2 4 3-3 2 3 3-3 2 3 3-4 2 2', BONE, 0.8);
  });
  pen.solid(oval(0, -23, 7, 3), lighter(clay, 0.2), 0.5);
  pen.flat(oval(0, -23, 4.5, 1.6), INK);
}

function hoard(pen: Pen): void {
  const dice = new Dice(4);
  pen.at(
    12,
    -14,
    () => {
      pen.solid('M-2 0V-18H2V0Z', STEEL, 1);
      pen.rod('M-6-19H6M0-20V-27', GOLD, 2);
    },
    0.35,
  );
  pen.solid('M-34 3Q-22-4-15-14Q-4-28 8-17Q20-5 34 2Q22 12 0 11Q-22 12-34 3Z', darker(GOLD, 0.1), 4);
  for (let i = 0; i < 70; i++) {
    const y = dice.between(-19, 10);
    const coin = oval(dice.spread(Math.min(31, (y + 23) * 1.15)) - 1, y, 3, 1.7);
    pen.line(coin, darker(GOLD, 0.5), 1);
    pen.flat(coin, lighter(GOLD, dice.between(0, 0.6)));
  }
  pen.solid('M-14-6l3-4h4l3 4-5 6Z', '#e8456a', 1.5);
  pen.solid('M9 1l3-3h3l3 3-4.5 5Z', '#49c6e8', 1.5);
}

function chest(pen: Pen, open: boolean): void {
  const wood = '#a34a36';
  const bands = (): void => pen.line('M-16-50V10M16-50V10', GOLD, 5);
  if (open) {
    pen.solid('M-24-18V-38Q0-48 24-38V-18Z', darker(wood, 0.4), 0, bands);
    pen.glow(0, -22, 28, '#ffe08a', 0.9);
    pen.solid('M-22-14Q-8-30 4-26Q16-24 22-14Z', lighter(GOLD, 0.3), 2);
  }
  pen.solid(box(-24, -16, 48, 24, 2), wood, 3, () => {
    pen.line('M-24-7H24M-24 0H24', darker(wood, 0.4), 0.8);
    bands();
  });
  if (!open) pen.solid('M-25-14V-24Q-24-35-14-35H14Q24-35 25-24V-14Z', lighter(wood, 0.12), 2, bands);
  pen.rod('M-24-14H24', GOLD, 2.2);
  pen.solid('M-5-18H5V-8L0-4-5-8Z', lighter(GOLD, 0.3), 1.2);
  pen.line('M0-13v4', INK, 1.8);
}

function campfire(pen: Pen): void {
  pen.flat(oval(0, 0, 22, 11), '#3a2622');
  pen.glow(0, -1, 19, '#ff7a24', 1, 0.55);
  pen.rod('M-14 3L8-8M14 3L-8-8M0 6V-8', '#6b4630', 4.5);
  for (const i of [7, 8, 6, 9, 5, 0, 4, 1, 3, 2]) {
    const angle = (i / 10) * Math.PI * 2 + 0.3;
    pen.solid(oval(Math.cos(angle) * 24, Math.sin(angle) * 12, 6 + (i % 3) * 0.6, 4.6), STONE, 2);
  }
}

function tent(pen: Pen): void {
  const cloth = '#d9b978';
  pen.line('M-16-58L-62 10M22-66L62-8', darker(cloth, 0.4), 1);
  pen.solid('M-16-58L24-68Q36-32 56-8L24 12Z', darker(cloth, 0.15), 3, () => {
    pen.line('M-3-62Q12-20 35 6M11-66Q24-28 46-1', '#b5523f', 5);
  });
  pen.solid('M-16-58Q-2-16 24 12H-54Q-28-16-16-58Z', cloth, 1);
  pen.flat('M-16-42Q-11-8 4 12H-35Q-20-8-16-42Z', '#3b2830');
  pen.solid('M-29 12Q-28 1-16 1T-2 12Z', '#4f86b5', 2);
  pen.solid('M-16-42Q-22-8-35 12L-39-2Q-24-16-16-42Z', lighter(cloth, 0.3), 1);
  pen.rod('M-16-56V-66M24-66V-74M-62 12v-6M62-6v-6', WOOD, 2.2);
}

function log(pen: Pen): void {
  pen.solid(box(-28, -14, 54, 18, 7), '#7d5636', 3, () => {
    pen.line('M-22-8h16M0-10h14M-14-2H12', darker(WOOD, 0.6), 0.9);
    pen.flat(oval(-12, -14, 13, 4), '#7ba64c');
  });
  pen.solid(oval(23, -5, 6, 9), '#dcb67c', 1);
  pen.line(oval(23, -5, 3, 5), GRAIN, 0.7);
}

function mushrooms(pen: Pen): void {
  for (const [x, y, size] of [
    [-2, -2, 1.15],
    [13, 3, 0.7],
    [-13, 4, 0.55],
  ] as const) {
    const mushroom = (): void => {
      pen.solid('M-3-15H3L4.5 0Q0 2-4.5 0Z', BONE, 2);
      pen.solid('M-13-14Q-11-27 0-27Q11-27 13-14Q0-9-13-14Z', '#4fc9c0', 2.5);
      pen.flat(oval(-6, -18, 2.2, 1.7) + oval(2, -22, 2.4, 1.7) + oval(6, -16, 1.6, 1.2), '#e6fff4');
    };
    pen.at(x, y, mushroom, x * 0.015, size);
  }
}

function bottle(pen: Pen, x: number, y: number, colour: string): void {
  pen.solid(`M${x - 1.5} ${y - 13}h3v4a5 5 0 1 1-3 0Z`, colour, 1.5);
  pen.flat(oval(x - 1.8, y - 5.5, 1, 1.5), '#ffffff');
}

function shelf(pen: Pen, bottles: boolean): void {
  const dice = new Dice(9);
  pen.solid(box(-32, -72, 64, 76, 2), WOOD, 2);
  for (const y of [-46, -24, -2]) {
    pen.flat(box(-28, y - 19, 56, 19), darker(WOOD, 0.72));
    for (let x = -26; x < 22; x += bottles ? 13 : 6.5) {
      const colour = dice.pick(WARES);
      const tall = dice.between(11, 17);
      if (bottles) bottle(pen, x + 6, y - 1, colour);
      else if (dice.chance(0.88)) {
        pen.solid(box(x, y - tall, 5, tall), darker(colour, 0.25), 1);
        pen.line(`M${x + 1} ${y - tall + 3}h3`, GOLD, 0.9);
      }
    }
  }
  pen.solid(box(-35, -77, 70, 8, 2), lighter(WOOD, 0.15), 2);
}

function counter(pen: Pen): void {
  pen.solid(box(-62, -14, 124, 24, 2), darker(WOOD, 0.15), 3);
  pen.line('M-46-12V9M-30-12V9M30-12V9M46-12V9', GRAIN, 0.9);
  pen.solid(box(-66, -28, 132, 17, 3), lighter(WOOD, 0.22), 2);
  pen.solid('M-22-28H22V0L0 8-22 0Z', '#2f8a86', 1.5, () => pen.line('M-18-30V-3L0 4 18-3V-30', GOLD, 1.3));
  pen.solid(oval(0, -8, 4.5), GOLD, 1);
  bottle(pen, -54, -20, '#d9485f');
  bottle(pen, -41, -17, '#4fa3d9');
  pen.rod('M48-21V-44M37-41L59-44', GOLD, 1.6);
  pen.line('M37-41l-4 11h8ZM59-44l-4 11h8Z', darker(GOLD, 0.4), 0.7);
  pen.solid('M32-30q5 6 10 0ZM54-33q5 6 10 0Z', GOLD, 1);
}

function rack(pen: Pen): void {
  pen.rod('M-27 3V-40M27 3V-40M-29-33H29M-27-7H27', WOOD, 3.5);
  for (const x of [-17, 17]) {
    pen.rod(`M${x} 2V-48`, lighter(WOOD, 0.2), 2);
    pen.solid(`M${x} -66l4.5 13-4.5 6-4.5-6Z`, STEEL, 2);
  }
  pen.solid('M-11-38H11V-22Q9-11 0-7Q-9-11-11-22Z', '#6a3196', 2, () =>
    pen.line('M-12-18L0-28 12-18', GOLD, 4),
  );
}

function candles(pen: Pen): void {
  pen.flat(oval(0, 1, 14, 5), darker(BONE, 0.15));
  for (const [x, y, tall] of [
    [0, -1, 18],
    [-8, 2, 10],
    [7, 3, 7],
  ] as const) {
    pen.solid(box(x - 2.6, y - tall, 5.2, tall, 1.5), BONE, 1.5);
    pen.glow(x, y - tall - 4, 9, '#ffb347', 0.6);
    pen.flat(`M${x} ${y - tall - 1}q-4-2 0-8q4 6 0 8Z`, '#fff1b8');
  }
}

export const TIMBER_PROPS = {
  barrel: { reach: [19, 38, 9], draw: barrel },
  crates: { reach: [20, 54, 10], draw: crates },
  urn: { reach: [15, 29, 6], draw: urn },
  hoard: { reach: [37, 44, 14], draw: hoard },
  chest: { reach: [28, 38, 11], draw: (pen) => chest(pen, false) },
  chestOpen: { reach: [30, 52, 11], draw: (pen) => chest(pen, true) },
  campfire: { reach: [33, 20, 20], draw: campfire },
  tent: { reach: [66, 78, 16], draw: tent },
  log: { reach: [32, 18, 7], draw: log },
  mushrooms: { reach: [26, 37, 8], draw: mushrooms },
  books: { reach: [38, 80, 7], draw: (pen) => shelf(pen, false) },
  potions: { reach: [38, 80, 7], draw: (pen) => shelf(pen, true) },
  counter: { reach: [69, 48, 13], draw: counter },
  rack: { reach: [33, 69, 7], draw: rack },
  candles: { reach: [18, 33, 8], draw: candles },
} satisfies Record<string, Drawing>;
