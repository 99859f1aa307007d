import { darker, faded, lighter, mix } from '../art/colour.js';
import { box, oval, type Pen } from '../art/pen.js';
import type { Point } from '../geometry.js';
import type { Dice } from '../random.js';
import { bedrock } from './caves.js';
import type { Layout } from './layout.js';
import { corners, stone } from './stone.js';
import type { Paving } from './themes.js';

type Paver = (pen: Pen, dice: Dice, layout: Layout) => void;

/** Slabs of mixed sizes, packed on a grid. */
function flagstones(pen: Pen, dice: Dice, { floor, theme }: Layout): void {
  const [across, down] = [25, 19];
  const taken = new Set<number>();
  for (let row = 0; floor.top + row * down < floor.bottom; row++) {
    for (let column = 0; floor.left + column * across < floor.right; column++) {
      const cell = row * 1000 + column;
      if (taken.has(cell)) continue;
      const wish = dice.pick([1, 2, 2, 2, 3, 3]);
      let wide = 1;
      while (wide < wish && !taken.has(cell + wide)) wide++;
      const deep = wide === 1 ? dice.whole(1, 2) : dice.pick([1, 2, 2, 2, 3]);
      for (let i = 0; i < wide * deep; i++) taken.add(cell + Math.floor(i / wide) * 1000 + (i % wide));
      const slab = corners(floor.left + column * across, floor.top + row * down, wide * across, deep * down);
      const uneven = slab.map(({ x, y }) => ({ x: x + dice.spread(0.8), y: y + dice.spread(0.8) }));
      stone(pen, dice, uneven, theme.floor);
    }
  }
}

function chequer(pen: Pen, dice: Dice, { floor, theme, centre }: Layout): void {
  const [across, down] = [37, 27];
  const columns = Math.ceil((centre.x - floor.left) / across) + 1;
  for (let row = 0; floor.top + (row - 1) * down < floor.bottom; row++) {
    for (let column = -columns; column <= columns; column++) {
      if ((row + column) % 2) continue;
      const [x, y] = [centre.x + column * across, floor.top + row * down];
      const tile = [
        { x, y: y - down },
        { x: x + across, y },
        { x, y: y + down },
        { x: x - across, y },
      ];
      stone(pen, dice, tile, row % 2 ? darker(theme.floor, 0.17) : lighter(theme.floor, 0.06), 2);
    }
  }
}

function cobbles(pen: Pen, dice: Dice, { floor, theme }: Layout): void {
  for (let y = floor.top - 6; y < floor.bottom; y += 25) {
    for (let x = floor.left - dice.between(0, 30); x < floor.right;) {
      const width = dice.between(26, 46);
      const sag = ({ x: px, y: py }: Point): Point => ({
        x: px + dice.spread(1.8),
        y: py + dice.spread(1.3) + Math.sin(px / 70 + py / 110) * 5,
      });
      stone(pen, dice, corners(x, y, width, 25).map(sag), theme.floor, 5);
      x += width;
    }
  }
}

function planks(pen: Pen, dice: Dice, { floor, theme }: Layout): void {
  for (let y = floor.top; y < floor.bottom; y += 19) {
    for (let x = floor.left - dice.between(0, 120); x < floor.right;) {
      const length = dice.between(110, 210);
      const colour = mix(theme.floor, dice.pick(['#7d5232', '#d2ab78']), dice.between(0, 0.4));
      pen.flat(box(x + 0.6, y + 0.6, length - 1.2, 17.8, 1.5), colour);
      pen.line(`M${x + 2} ${y + 1.4}h${length - 4}`, lighter(colour, 0.25), 1);
      for (let i = 0; i < 5; i++) {
        const from = `M${x + dice.between(4, length - 70)} ${y + dice.between(4, 16)}`;
        pen.line(`${from}q18 ${dice.spread(3)} 33 0t33 0`, faded(darker(colour, 0.5), 0.3), 0.7);
      }
      if (dice.chance(0.3)) pen.line(oval(x + length / 2, y + 9, 5, 2.2), darker(colour, 0.3), 1);
      const nails = [x + 5, x + length - 5].map((at) => oval(at, y + 6, 1) + oval(at, y + 13, 1));
      pen.flat(nails.join(''), darker(colour, 0.6));
      x += length;
    }
  }
}

const PAVERS: Record<Paving, Paver> = { flagstones, chequer, cobbles, planks, bedrock };

export function paintFloor(pen: Pen, dice: Dice, layout: Layout): void {
  const { theme, width, height } = layout;
  pen.flat(box(-2, -2, width + 4, height + 4), darker(mix(theme.floor, '#55703a', theme.moss * 0.5), 0.52));
  PAVERS[theme.paving](pen, dice, layout);
}
