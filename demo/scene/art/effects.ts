import { darker, GOLD, INK, lighter, STEEL } from './colour.js';
import { skull } from './monsters.js';
import { box, oval, wave, type Drawing, type Pen } from './pen.js';

const WHITE = '#ffffff';
const HEART = 'M0 9C-15-1-9-13 0-6C9-13 15-1 0 9Z';

function flame(pen: Pen, turn: number): void {
  for (const [size, colour] of [
    [1, '#f2571d'],
    [0.76, '#ffa530'],
    [0.48, '#fff3b8'],
  ] as const) {
    const [lean, lick] = [wave(turn, size) * 3.5, wave(turn * 2, size * 0.7) * 2.5];
    const left = `C-11 1-10-9 ${-7 + lean / 2} ${-17 - lick}Q-5-13-3-14Q${-4 - lean} -21 ${lean} ${-30 + lick}`;
    const right = `Q${5 - lean} -20 5-14Q7-15 ${8 + lean / 2} ${-19 + lick}C10-8 11 1 0 2Z`;
    pen.at(0, 0, () => pen.flat(`M0 2${left}${right}`, colour), 0, size);
  }
}

function coin(pen: Pen, turn: number): void {
  const width = 1.2 + Math.abs(Math.cos(turn * Math.PI)) * 4.8;
  pen.solid(oval(0, 0, width, 6), GOLD, 1.4);
  pen.line(oval(0, 0, width * 0.5, 3.2), lighter(GOLD, 0.6), 0.9);
}

function heart(pen: Pen, colour: string): void {
  pen.solid(HEART, colour, 2.2);
  pen.flat(oval(-4.5, -4, 1.8, 1.3), WHITE);
}

function flask(pen: Pen): void {
  pen.solid('M-2.5-10h5v5a7.5 7.5 0 1 1-5 0Z', '#d3eef7', 1.5, () =>
    pen.flat(box(-9, -1, 18, 12), '#3f8cff'),
  );
  pen.solid(box(-3, -13, 6, 4), '#b98a55', 1);
  pen.flat(oval(-3, 1, 1.2, 2), WHITE);
}

function orb(pen: Pen): void {
  pen.glow(0, 0, 14, '#ff4fb8', 0.65);
  pen.flat(oval(0, 0, 7.6), '#4a0f3c');
  pen.flat(oval(0, 0, 6.3), '#ff7ad0');
  pen.flat(oval(0, 0, 4.2), WHITE);
}

function bolt(pen: Pen): void {
  pen.glow(0, 0, 17, '#39d5ff', 0.7, 0.6);
  pen.flat('M4-4.5a4.5 4.5 0 0 1 0 9L-24 0Z', pen.gradient([-24, 0, 6, 0], 'rgba(40,170,255,0)', '#4fdcff'));
  pen.flat('M4-2.6a2.6 2.6 0 0 1 0 5.2L-10 0Z', WHITE);
}

function sigil(pen: Pen): void {
  pen.line(oval(0, 0, 29), WHITE, 2.2);
  pen.line(`${oval(0, 0, 22)}M-16 0Q0-16 16 0Q0 16-16 0Z`, WHITE, 1.4);
  pen.flat(oval(0, 0, 3, 6.5), WHITE);
  for (let i = 0; i < 12; i++) pen.at(0, 0, () => pen.line('M0-22V-28', WHITE, 1.2), (i * Math.PI) / 6);
}

function feather(pen: Pen): void {
  pen.solid('M-8 8Q-9-8 11-12Q9-5 5-3L7-2Q3 6-8 8Z', '#bff0e0', 2);
  pen.line('M-11 12Q-3-1 7-8', darker('#bff0e0', 0.6), 1.2);
}

function prism(pen: Pen): void {
  pen.solid('M0-12L11 9H-11Z', '#d5c2ff', 0, () => pen.flat('M0-12L11 9H2Z', '#8d68e0'));
}

function blade(pen: Pen): void {
  pen.solid('M-5 2L7-11 12-12 11-7-2 5Z', STEEL, 1.5);
  pen.rod('M-8-1L1 8M-4 4L-10 10', GOLD, 2.2);
}

/** Drawn large, since a boss's summoning fills much of the floor with it. */
function circle(pen: Pen): void {
  pen.at(0, 0, () => sigil(pen), 0, 3);
}

function drawing(radius: number, draw: Drawing['draw'], frames = 1): Drawing {
  return { reach: [radius, radius, radius], frames, draw };
}

/** Pickups, shots, and the white shapes that particles tint. */
export const EFFECTS = {
  flame: { reach: [13, 34, 4], frames: 10, draw: flame },
  coin: drawing(8, coin, 6),
  heart: drawing(13, (pen) => heart(pen, '#f2455f')),
  flask: drawing(15, flask),
  vigour: drawing(13, (pen) => heart(pen, GOLD)),
  haste: drawing(15, feather),
  split: drawing(15, prism),
  might: drawing(15, blade),
  orb: drawing(14, orb),
  bolt: { reach: [25, 11, 11], draw: bolt },
  circle: drawing(96, circle),
  skull: drawing(14, (pen) => skull(pen, '#ff7a45')),
  sigil: drawing(32, sigil),
  glow: drawing(24, (pen) => pen.glow(0, 0, 24, WHITE, 1)),
  shadow: { reach: [20, 10, 10], draw: (pen) => pen.glow(0, 0, 20, INK, 0.62, 0.5) },
  dot: drawing(5, (pen) => pen.flat(oval(0, 0, 4), WHITE)),
  spark: drawing(8, (pen) => pen.flat('M0-7Q1-1 7 0Q1 1 0 7Q-1 1-7 0Q-1-1 0-7Z', WHITE)),
  shard: drawing(6, (pen) => pen.solid('M-4-2L1-4 4 1-1 4Z', WHITE, 1.5)),
  puff: drawing(13, (pen) => pen.flat(oval(-4, 2, 7) + oval(5, 2, 6.5) + oval(0, -4, 7.5), WHITE)),
  ring: drawing(50, (pen) => pen.line(oval(0, 0, 47), WHITE, 2.6)),
  splat: drawing(22, (pen) => {
    const drops = oval(-17, 3, 3, 2) + oval(17, -4, 2.5, 1.6) + oval(9, 9, 3, 1.8);
    pen.flat(oval(0, 0, 12, 7) + oval(-7, -4, 6, 4) + oval(8, 2, 7, 4) + drops, WHITE);
  }),
  chevron: drawing(15, (pen) => pen.solid('M0-10L12 3 7 8 0 1-7 8-12 3Z', '#ffe9a8', 2)),
} satisfies Record<string, Drawing>;
