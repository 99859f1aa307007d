import { darker, GOLD, INK, IRON, LEAF, lighter, STONE } from './colour.js';
import { box, oval, wave, type Drawing, type Pen } from './pen.js';

/** The opening of a doorway, about its foot. */
export const ARCH = 'M-30 0V-48a30 30 0 0 1 60 0V0Z';

const SEAM = darker(STONE, 0.45);

function plinth(pen: Pen, half: number, height: number): void {
  pen.solid(box(-half, -height, half * 2, height + 10, 2), darker(STONE, 0.22), 2);
  pen.solid(box(-half, -height - 12, half * 2, 20, 2), lighter(STONE, 0.1), 1);
}

function shaft(pen: Pen, outline: string): void {
  pen.solid(outline, STONE, 0, () => {
    const round = pen.gradient([-15, 0, 15, 0], STONE, lighter(STONE, 0.4), STONE, darker(STONE, 0.5));
    pen.flat(outline, round);
    pen.line('M-9-90V0M-3-90V0M4-90V0M10-90V0', 'rgba(36,20,64,0.2)', 1.6);
    pen.line('M-15-28Q0-22 15-28M-15-52Q0-46 15-52M5-49l-3 7 4 5', SEAM, 0.9);
  });
}

function ivy(pen: Pen, height: number): void {
  for (let i = 0; i * 5 < height; i++) {
    const leaf = (): void => pen.solid('M0 3Q-5-1 0-4Q5-1 0 3Z', i % 2 ? LEAF : lighter(LEAF, 0.2), 0.8);
    pen.at(-9 + Math.sin(i * 0.8) * 5 + (i % 2) * 4, -4 - i * 5, leaf, i * 2.1);
  }
}

function pillar(pen: Pen): void {
  plinth(pen, 21, 0);
  pen.solid(oval(0, -5, 18, 8), STONE, 2);
  shaft(pen, 'M-14-74H14L15-8Q0 1-15-8Z');
  pen.solid('M-19-78H19L14-67Q0-62-14-67Z', STONE, 3);
  pen.solid(box(-21, -84, 42, 11, 2), darker(STONE, 0.2), 2);
  pen.solid(box(-21, -98, 42, 19, 2), lighter(STONE, 0.2), 1);
  pen.line(`${box(-15, -94, 30, 11)}M8-98l-3 5 3 3`, darker(STONE, 0.2), 1);
  ivy(pen, 42);
}

function stump(pen: Pen): void {
  plinth(pen, 21, 0);
  pen.solid(oval(0, -5, 18, 8), STONE, 2);
  shaft(pen, 'M-15-42L-4-48 6-40 15-33V-8Q0 1-15-8Z');
  pen.solid('M-15-42L-5-50 5-46 8-40 15-33 4-30-3-37Z', lighter(STONE, 0.3), 1.5);
  pen.solid('M12 10l2-8 9-2 5 7-4 5Z', STONE, 2);
  ivy(pen, 24);
}

function tomb(pen: Pen): void {
  pen.solid(box(-21, -14, 42, 30, 2), darker(STONE, 0.25), 2);
  pen.line(
    'M-15 12V7a4 4 0 0 1 8 0v5M-4 12V7a4 4 0 0 1 8 0v5M7 12V7a4 4 0 0 1 8 0v5',
    darker(STONE, 0.6),
    1.2,
  );
  pen.solid('M-15-54H15L24-40 22 0H-22L-24-40Z', lighter(STONE, 0.12), 3);
  pen.solid('M-11-36H11L8-6H-8Z', lighter(STONE, 0.3), 2);
  pen.solid(oval(0, -42, 7), lighter(STONE, 0.3), 2);
  pen.line('M-4-42h2.5M1.5-42h2.5M-10-31L0-26 10-31M24-22l-8 3-2 5', SEAM, 1);
  pen.rod('M0-31V-9M-5-25H5', '#c9a95c', 1.5);
}

function statue(pen: Pen): void {
  const marble = lighter(STONE, 0.22);
  plinth(pen, 21, 5);
  pen.both(() => {
    pen.solid('M6-58Q16-88 29-84Q35-62 27-30L23-38 19-28 15-40Z', STONE, 3);
    pen.line('M25-76Q28-60 24-42M20-70Q22-56 19-40', SEAM, 0.8);
  });
  pen.solid('M-11-60H11Q13-30 17-9Q0-2-17-9Q-13-30-11-60Z', marble, 4);
  pen.line('M-7-38L-10-10M7-38L10-10', SEAM, 1);
  pen.solid('M-11-60Q-12-76 0-81Q12-76 11-60Q0-52-11-60Z', marble, 3);
  pen.flat('M-6-62Q-6-71 0-73Q6-71 6-62Q0-57-6-62Z', darker(STONE, 0.75));
  pen.solid('M-2.5-40H2.5V-12L0-7-2.5-12Z', lighter(STONE, 0.5), 1);
  pen.rod('M-8-40H8M0-41V-51', '#c9a95c', 2);
  pen.rod('M-12-54L-9-46-2-47M12-54L9-46 2-47', marble, 4);
}

function brazier(pen: Pen): void {
  pen.rod('M0-16V4M-5-17Q-7-5-13 0h-2M5-17Q7-5 13 0h2', IRON, 2.8);
  pen.solid('M-17-28Q-15-13 0-13Q15-13 17-28Z', IRON, 3, () => pen.line('M-16-23Q0-15 16-23', GOLD, 1.4));
  pen.solid(oval(0, -28, 17, 6), lighter(IRON, 0.2), 1);
  pen.flat(oval(0, -28, 14, 4.2), '#e8591f');
  pen.flat(oval(-8, -28, 3, 2) + oval(8, -27.5, 3, 2) + oval(0, -26, 3.5, 1.8), '#59221c');
}

function fountain(pen: Pen, turn: number): void {
  const water = '#55c4d4';
  pen.solid('M-50-12V2A50 25 0 0 0 50 2V-12Z', darker(STONE, 0.15), 4);
  pen.line('M-40 3v13M-22 10v14M0 13v14M22 10v14M40 3v13', SEAM, 1);
  pen.solid(oval(0, -12, 51, 26), lighter(STONE, 0.25), 1.5);
  pen.solid(oval(0, -12, 42, 20), water, 0, () => {
    pen.flat(oval(0, -12, 42, 20), pen.gradient([0, -32, 0, 8], darker(water, 0.5), water, water));
    for (const ring of [turn / 2, turn / 2 + 0.5]) {
      pen.line(oval(0, -11, 14 + ring * 30, 6 + ring * 14), `rgba(240,255,255,${0.8 - ring * 0.8})`, 1.2);
    }
    pen.flat(oval(-26, -6, 6, 3) + oval(28, -15, 5, 2.5), LEAF);
    pen.flat(oval(-26, -8, 2.4, 2), '#ffc4de');
  });
  pen.solid('M-5-40H5Q4-20 10-12Q0-6-10-12Q-4-20-5-40Z', STONE, 3);
  pen.solid('M-21-44Q-16-31 0-31Q16-31 21-44Z', STONE, 3);
  pen.solid(oval(0, -44, 21, 7), lighter(STONE, 0.3), 1);
  pen.flat(oval(0, -44, 17, 4.8), water);
  pen.both(() => {
    pen.line('M18-42Q26-40 27-12', 'rgba(160,235,250,0.7)', 2.4);
    for (const drop of [turn / 2, turn / 2 + 0.5]) {
      pen.flat(oval(23 + drop * 4.5, -38 + drop * 26, 1, 2.4), '#ffffff');
    }
  });
  pen.at(0, -66 + wave(turn) * 2, () => {
    pen.glow(0, 0, 24, '#9ff4ff', 0.55);
    pen.solid('M0-16L8-3 0 14-8-3Z', '#aef3ff', 0, () => pen.flat('M0-16L8-3 0 14 2-3Z', '#4fb6dc'));
  });
}

function crystals(pen: Pen): void {
  for (const [x, angle, size] of [
    [-8, -0.5, 0.7],
    [9, 0.55, 0.8],
    [0, 0.05, 1.1],
  ] as const) {
    const shard = (): void =>
      pen.solid('M-5 0L-6-22 0-31 6-22 5 0Z', '#b99cf5', 0, () => {
        pen.flat('M0-31L6-22 5 0H1V-21Z', '#7b5bd0');
        pen.line('M-3-20V-8', '#f6eeff', 1.2);
      });
    pen.at(x, 0, shard, angle, size);
  }
  pen.solid('M-15 3l3-7 8 1 5-2 10 2 4 6Q0 8-15 3Z', darker(STONE, 0.2), 2);
}

function pedestal(pen: Pen): void {
  pen.solid(box(-14, -5, 28, 11, 3), darker(STONE, 0.15), 2);
  pen.solid(box(-10, -17, 20, 16, 2), STONE, 3);
  pen.solid(oval(0, -18, 16, 7.5), lighter(STONE, 0.2), 1.5);
  pen.solid(oval(0, -20, 12, 5.5), '#b8384f', 1.5);
}

function bars(pen: Pen): void {
  for (let x = -24; x <= 24; x += 12) pen.rod(`M${x} -80V-5`, lighter(IRON, 0.15), 3);
  for (const y of [-58, -38, -18]) {
    pen.rod(`M-31 ${y}H31`, IRON, 3);
    for (let x = -24; x <= 24; x += 12) pen.flat(oval(x, y, 1.2), lighter(IRON, 0.6));
  }
  for (let x = -24; x <= 24; x += 12) pen.flat(`M${x - 3} -6h6l-3 7Z`, INK);
}

export const MASONRY_PROPS = {
  pillar: { reach: [24, 101, 13], draw: pillar },
  stump: { reach: [30, 53, 15], draw: stump },
  tomb: { reach: [27, 57, 19], draw: tomb },
  statue: { reach: [35, 88, 13], draw: statue },
  brazier: { reach: [20, 37, 8], draw: brazier },
  fountain: { reach: [54, 93, 30], frames: 10, draw: fountain },
  crystals: { reach: [27, 38, 9], draw: crystals },
  pedestal: { reach: [19, 29, 9], draw: pedestal },
  gate: { reach: [32, 79, 2], draw: (pen) => pen.within(ARCH, () => bars(pen)) },
} satisfies Record<string, Drawing>;
