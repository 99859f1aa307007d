import { BONE, darker, GOLD, INK, WOOD } from './colour.js';
import { box, oval, wave, type Drawing, type Pen } from './pen.js';

const CLOAK = '#35b5b8';
const SCARF = '#f0623f';

function lantern(pen: Pen): void {
  pen.glow(0, 9, 11, '#ffe9a8', 0.7);
  pen.rod('M-2.5 4Q0-2 2.5 4', GOLD, 1);
  pen.solid(box(-3.6, 4, 7.2, 9.5, 2), '#fff3b8', 0, () => pen.flat(oval(0, 9, 1.8, 2.8), '#ffffff'));
  pen.rod('M-3 4H3M-3 13.5H3', GOLD, 1.5);
  pen.solid(oval(0, 0, 2.6), '#ffd9b3', 1);
}

function hero(pen: Pen, turn: number, stride: number, blink: boolean): void {
  const step = wave(turn) * stride;
  const flutter = wave(turn, 0.3) * (1 + stride * 1.5);
  const bob = stride ? -Math.abs(step) * 2.4 : wave(turn) * 0.7;
  for (const side of [-1, 1]) {
    const lift = Math.max(0, wave(turn, 0.25) * side) * stride * 3.5;
    pen.solid(box(side * (4.5 - stride * 2 + step * 5) - 4, -7 - lift, 9, 7, 3), '#6b4630', 1.5);
  }
  pen.at(
    0,
    bob,
    () => {
      const tail = -19 - stride * 5;
      const droop = -14 - stride * 9 + flutter;
      pen.solid(
        `M-5-27Q-14 ${-28 - flutter} ${tail} ${droop - 4}l3 3-1 4Q-12 ${-20 - flutter}-4-21Z`,
        SCARF,
        1.5,
      );
      const hem = `${-14 - stride * 2 + flutter * 0.5} -7`;
      pen.solid(`M-8-26Q-13-18 ${hem}Q-8-3 0-5Q7-3 12-7Q12-18 8-26Z`, CLOAK, 3, () => {
        pen.line(`M${hem}Q-8-3 0-5Q7-3 12-7`, GOLD, 3);
        pen.flat('M3-25L-1-3H9L6-25Z', '#efe0bd');
        pen.line('M0-12H8', '#6b4630', 3);
        pen.flat(box(2.5, -13.6, 3.4, 3.2), GOLD);
        pen.line('M-6-20Q-8-14-8-9', darker(CLOAK, 0.3), 1.2);
      });
      const tip = `-21 ${-47 + flutter}`;
      pen.solid(`M-13-33Q-14-40-13-44Q-17-44 ${tip}C-12-57 14-57 15-36Q15-24 1-24Q-12-24-13-33Z`, CLOAK, 3);
      const face = 'M-6-34Q-6-45 5-45Q14-44 14-34Q13-26 4-26Q-5-26-6-34Z';
      pen.line(face, GOLD, 2.6);
      pen.flat(face, '#ffd9b3');
      pen.within(face, () => {
        pen.flat('M-8-47H16V-37L11-40 8-37 5-41 0-37-2-39-7-32Z', '#b9502b');
        pen.flat(oval(-1.5, -30.5, 2.4, 1.4) + oval(12.5, -30.5, 2, 1.4), '#f7a08b');
      });
      for (const x of [2, 9.5]) {
        pen.flat(oval(x, -34, 1.8, blink ? 0.5 : 2.7), INK);
        if (!blink) pen.flat(oval(x + 0.5, -35.2, 0.7), '#ffffff');
      }
      pen.solid('M-9-27Q1-23 12-27Q13-22 9-21Q0-18-9-22Z', SCARF, 1.4);
      pen.at(-11, -17, () => lantern(pen), flutter * 0.1);
    },
    stride * 0.07,
  );
}

function crown(pen: Pen): void {
  pen.solid('M-10 5L-13-8-6-2 0-11 6-2 13-8 10 5Q0 8-10 5Z', GOLD, 2);
  pen.solid('M0-2l2.5 3L0 4l-2.5-3Z', '#63e8ff', 0.8);
}

function crowned(pen: Pen, turn: number): void {
  hero(pen, turn, 0, turn > 0.9);
  pen.at(3, -54 + wave(turn) * 0.7, () => crown(pen), 0.15);
}

function staff(pen: Pen): void {
  pen.rod('M-11 0H15', WOOD, 3);
  pen.glow(22, 0, 12, '#9ff4ff', 0.6);
  pen.solid('M16 0L21-4.5 29 0 21 4.5Z', '#b6f7ff', 1.5);
  pen.rod('M20-6Q13-5 14 0Q13 5 20 6', GOLD, 1.6);
  pen.solid(oval(1, 0, 3.2), '#ffd9b3', 1);
}

function merchant(pen: Pen, turn: number): void {
  const breath = wave(turn);
  const skin = '#86b357';
  pen.solid('M-24 0Q-29-30-14-38H14Q29-30 24 0Z', '#7c4a9e', 4, () => {
    pen.flat('M-8-38L-11 0H11L8-38Z', '#ecdcae');
    pen.line('M-8-38L-11 0M8-38L11 0', GOLD, 2);
  });
  pen.at(0, breath * 0.8, () => {
    pen.solid(oval(0, -33, 14 + breath, 8 + breath * 1.5), '#e3e2a2', 2);
    pen.solid('M-22-40Q-22-54 0-54Q22-54 22-40Q18-33 0-34Q-18-33-22-40Z', skin, 3);
    pen.line('M-17-42Q0-34 17-42', darker(skin, 0.7), 1.4);
    pen.solid('M-7-54L-5-69H6L8-54Z', '#cf4040', 2);
    pen.rod(`M1-69Q9-70 ${10 + breath} -63`, GOLD, 1.2);
    pen.both(() => {
      pen.solid(oval(12, -53, 7), skin, 1.5);
      pen.flat(oval(12, -52.5, 4.8), '#ffe9a0');
      pen.flat(box(9, -53, 6, 2.6), INK);
      pen.flat(`M6.5-54a5.5 5.5 0 0 1 11 0v${turn > 0.85 ? 5 : 0}H6.5Z`, darker(skin, 0.2));
      pen.flat(oval(2.5, -45, 0.8), INK);
    });
    pen.line(`${oval(12, -52.5, 6)}M18-51Q24-42 19-33`, GOLD, 1.2);
  });
  pen.solid(oval(-19, -19, 5, 4), skin, 1);
  pen.solid(oval(21, -24, 5, 4), skin, 1);
  pen.solid(oval(27, -33 - Math.abs(wave(turn / 2)) * 16, 3.4, 1 + Math.abs(breath) * 2.4), GOLD, 1);
}

function cat(pen: Pen, turn: number): void {
  const fur = '#e89a4c';
  const breath = wave(turn) * 0.7;
  pen.solid(oval(2, -8, 15, 8.5 + breath), fur, 2.5, () => {
    pen.line('M2-18q2 4 0 7M8-17q2 4 0 7M13-14q1 3 0 5', darker(fur, 0.3), 2);
  });
  pen.solid('M-19-8L-20-19-13-15H-9L-3-19-3-8Q-4-1-11-1Q-18-1-19-8Z', fur, 1.6);
  pen.flat(oval(-11, -4.5, 4, 2.6), BONE);
  pen.line('M-17-9q2 2 4 0M-9-9q2 2 4 0M-11-6v.5', INK, 1);
  pen.rod(`M16-5Q16 3 6 2T-2 ${1 + wave(turn, 0.2) * 2}`, fur, 3.6);
}

export const FRIENDS = {
  hero: { reach: [28, 60, 4], frames: 12, draw: (pen, turn) => hero(pen, turn, 0, turn > 0.9) },
  heroRun: { reach: [31, 62, 4], frames: 8, draw: (pen, turn) => hero(pen, turn, 1, false) },
  heroCrowned: { reach: [28, 69, 4], frames: 12, draw: crowned },
  crown: { reach: [16, 14, 9], draw: crown },
  heroFallen: {
    reach: [40, 34, 20],
    draw: (pen) => pen.at(24, -6, () => hero(pen, 0, 0, true), -1.5),
  },
  staff: { reach: [35, 13, 13], draw: staff },
  // He stands on a stool behind the counter, and so shares its place on the floor.
  merchant: {
    reach: [34, 96, 0],
    frames: 12,
    draw: (pen, turn) => pen.at(0, -20, () => merchant(pen, turn)),
  },
  cat: { reach: [23, 23, 8], frames: 8, draw: cat },
} satisfies Record<string, Drawing>;
