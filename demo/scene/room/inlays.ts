import { darker, faded, GOLD, INK, IRON, LEAF, lighter, mix } from '../art/colour.js';
import { box, oval, type Pen } from '../art/pen.js';
import { TAU, type Point } from '../geometry.js';
import type { Dice } from '../random.js';
import { pools } from './caves.js';
import type { Layout } from './layout.js';
import { stone } from './stone.js';
import type { Inlay } from './themes.js';

/** Circles on the floor are seen at a slant. */
const SLANT = 0.74;
const BRASS = '#cfa95a';

function reachOf({ floor }: Layout): number {
  return Math.min((floor.right - floor.left) * 0.27, ((floor.bottom - floor.top) * 0.34) / SLANT, 150);
}

function ringOfStones(pen: Pen, dice: Dice, inner: number, outer: number, colours: string[]): void {
  const count = 2 * Math.round((outer * TAU) / 64);
  const at = (turn: number, radius: number): Point => ({
    x: Math.cos((turn / count) * TAU) * radius,
    y: Math.sin((turn / count) * TAU) * radius,
  });
  for (let i = 0; i < count; i++) {
    const block = [at(i, inner), at(i, outer), at(i + 1, outer), at(i + 1, inner)];
    stone(pen, dice, block, colours[i % colours.length] ?? INK, 1.6);
  }
}

function mosaic(pen: Pen, dice: Dice, layout: Layout): void {
  const { theme, centre } = layout;
  const reach = reachOf(layout);
  const glaze = mix(theme.floor, theme.cloth, 0.5);
  const draw = (): void => {
    pen.flat(oval(0, 0, reach + 1), darker(theme.floor, 0.55));
    ringOfStones(pen, dice, reach - 22, reach, [lighter(theme.floor, 0.14)]);
    ringOfStones(pen, dice, reach - 36, reach - 22, [glaze, darker(glaze, 0.15)]);
    const heart = reach - 37;
    pen.flat(oval(0, 0, heart), darker(theme.floor, 0.14));
    pen.line(oval(0, 0, heart - 2) + oval(0, 0, heart * 0.55), faded(BRASS, 0.8), 1.8);
    for (const i of [1, 3, 5, 7, 0, 2, 4, 6]) {
      const [tip, base] = [heart * (i % 2 ? 0.72 : 0.97), heart * 0.17];
      const colour = i % 2 ? glaze : lighter(theme.floor, 0.25);
      const ray = (): void => {
        pen.line(`M${base} ${-base}L${tip} 0 ${base} ${base}`, darker(theme.floor, 0.5), 2);
        pen.flat(`M0 0L${base} ${-base} ${tip} 0Z`, colour);
        pen.flat(`M0 0L${base} ${base} ${tip} 0Z`, darker(colour, 0.22));
      };
      pen.at(0, 0, ray, (i / 8) * TAU);
    }
    pen.solid(oval(0, 0, heart * 0.1), BRASS, 1.5);
  };
  pen.at(centre.x, centre.y, draw, 0, 1, SLANT);
}

function runes(pen: Pen, dice: Dice, layout: Layout): void {
  const { theme, centre } = layout;
  const reach = reachOf(layout) * 1.2;
  const strokes = ['M-4-6V6', 'M4-6L-4 0 4 6', 'M-4-6L4 0', 'M-4 6L0-6 4 6', 'M-4 2H4', 'M4-6V6'];
  const draw = (): void => {
    pen.flat(oval(0, 0, reach + 1), darker(theme.floor, 0.55));
    ringOfStones(pen, dice, reach - 20, reach, [lighter(theme.floor, 0.1)]);
    pen.flat(oval(0, 0, reach - 21), darker(theme.floor, 0.27));
    const inner = reach - 50;
    pen.line(oval(0, 0, reach - 26) + oval(0, 0, inner) + oval(0, 0, inner * 0.3), BRASS, 1.8);
    for (let i = 0; i < 28; i++) {
      const rune = dice.pick(strokes) + dice.pick(strokes) + dice.pick(strokes);
      pen.at(0, 0, () => pen.at(0, 38 - reach, () => pen.line(rune, BRASS, 1.5)), (i / 28) * TAU);
    }
    const star = Array.from({ length: 7 }, (_, i) => (i * 3 * TAU) / 7);
    const path = `M${star.map((angle) => `${Math.sin(angle) * inner} ${-Math.cos(angle) * inner}`).join('L')}Z`;
    pen.flat(path, faded(theme.cloth, 0.3));
    pen.line(path, faded(BRASS, 0.85), 1.6);
  };
  pen.at(centre.x, centre.y, draw, 0, 1, SLANT);
}

function weave(pen: Pen, x: number, y: number, width: number, height: number, cloth: string): void {
  const wool = mix(cloth, '#9a8c80', 0.22);
  pen.flat(box(x - 1, y + 1, width + 2, height + 2), faded(INK, 0.4));
  pen.flat(box(x, y, width, height), darker(wool, 0.25));
  pen.flat(box(x + 14, y + 14, width - 28, height - 28), wool);
  pen.line(
    box(x + 3, y + 3, width - 6, height - 6) + box(x + 14, y + 14, width - 28, height - 28),
    BRASS,
    1.4,
  );
  let knots = '';
  const knot = (px: number, py: number): string => `M${px} ${py - 3}l3 3-3 3-3-3Z`;
  for (let i = 18; i < height - 12; i += 12) knots += knot(x + 8.5, y + i) + knot(x + width - 8.5, y + i);
  for (let i = 18; i < width - 12; i += 12) knots += knot(x + i, y + 8.5) + knot(x + i, y + height - 8.5);
  pen.flat(knots, faded(GOLD, 0.6));
}

function carpet(pen: Pen, _dice: Dice, { floor, centre, theme }: Layout): void {
  weave(pen, centre.x - 44, floor.top + 12, 88, floor.bottom - floor.top + 10, theme.cloth);
}

function rug(pen: Pen, _dice: Dice, { floor, centre, theme }: Layout): void {
  const [across, down] = [
    (floor.right - floor.left) * 0.28,
    Math.min(115, (floor.bottom - floor.top) * 0.24),
  ];
  pen.at(centre.x, centre.y + (floor.bottom - floor.top) * 0.1, () => {
    pen.both(() => {
      for (let y = 3 - down; y < down; y += 4) pen.line(`M${across} ${y}l6 ${Math.sin(y)}`, '#e0d2ac', 1.3);
    });
    weave(pen, -across, -down, across * 2, down * 2, theme.cloth);
    for (const [x, size] of [
      [-0.62, 0.3],
      [0.62, 0.3],
      [0, 0.68],
    ] as const) {
      [darker(theme.cloth, 0.3), '#c9b48a', '#3f7078', theme.cloth].forEach((colour, i) => {
        const [wide, deep] = [across * size * (0.62 - i * 0.14), down * size * (1 - i * 0.22)];
        const lozenge = `M${x * across - wide} 0l${wide} ${-deep} ${wide} ${deep} ${-wide} ${deep}Z`;
        pen.flat(lozenge, faded(colour, 0.8));
        pen.line(lozenge, faded(BRASS, 0.6), 1);
      });
    }
  });
}

function drains(pen: Pen, dice: Dice, { floor, centre, theme }: Layout): void {
  for (let i = 0; i < 4; i++) {
    const [x, y] = [
      dice.between(floor.left + 60, floor.right - 60),
      dice.between(floor.top + 50, floor.bottom - 40),
    ];
    const puddle = oval(x, y, 34, 14) + oval(x + 24, y + 9, 25, 11) + oval(x - 20, y + 11, 16, 7);
    pen.flat(puddle, 'rgba(58,110,135,0.42)');
    pen.line(
      `M${x - 18} ${y - 4}h20M${x + 10} ${y + 8}h22M${x - 6} ${y + 1}h9`,
      'rgba(225,245,255,0.45)',
      1.2,
    );
  }
  const grate = (): void => {
    pen.flat(oval(0, 0, 63), darker(theme.floor, 0.55));
    ringOfStones(pen, dice, 42, 62, [lighter(theme.floor, 0.12)]);
    pen.flat(oval(0, 0, 41), '#22303a');
    pen.glow(0, 8, 38, '#4fc9a8', 0.55);
    pen.within(oval(0, 0, 41), () => {
      for (let at = -30; at <= 30; at += 12) pen.rod(`M${at} -42V42`, lighter(IRON, 0.15), 3);
      pen.rod(`M-42-14H42M-42 14H42${oval(0, 0, 39)}`, lighter(IRON, 0.15), 3.5);
    });
  };
  pen.at(centre.x, centre.y, grate, 0, 1, SLANT);
}

function glade(pen: Pen, dice: Dice, layout: Layout): void {
  const { centre } = layout;
  const reach = reachOf(layout) * 1.5;
  const scatter = (radius: number): Point => {
    const [angle, far] = [dice.between(0, TAU), radius * Math.sqrt(dice.next())];
    return { x: centre.x + Math.cos(angle) * far * 1.15, y: centre.y + Math.sin(angle) * far * 0.62 };
  };
  for (let i = 0; i < 110; i++) {
    const { x, y } = scatter(reach);
    pen.glow(x, y, 52, mix(LEAF, i % 2 ? '#a8b45c' : '#4f8048', dice.next()), 1, 0.7);
  }
  for (let i = 0; i < 520; i++) {
    const { x, y } = scatter(reach * 1.14);
    pen.line(`M${x - 3} ${y - 4}l2 4M${x} ${y}v-6M${x + 1} ${y}l3-4`, i % 2 ? '#a9c668' : '#4c7a3e', 1);
    if (i % 12 === 0) pen.flat(oval(x, y - 6, 2), dice.pick(['#fff4dc', '#ffd45e', '#f5a8c8']));
  }
  for (let i = 0; i < 3; i++) pen.glow(centre.x, centre.y, 88, '#a3835a', 1, 0.62);
}

export const INLAYS: Record<Inlay, (pen: Pen, dice: Dice, layout: Layout) => void> = {
  mosaic,
  runes,
  carpet,
  rug,
  drains,
  glade,
  pools,
};
