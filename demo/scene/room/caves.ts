import { CAVE_GLOW } from '../art/cave-props.js';
import { darker, faded, INK, lighter, mix } from '../art/colour.js';
import { box, oval, type Pen } from '../art/pen.js';
import { TAU, type Point } from '../geometry.js';
import type { Dice } from '../random.js';
import type { Layout } from './layout.js';
import { stone } from './stone.js';

/** Uneven six-sided plates that share their corners, half buried in silt. */
export function bedrock(pen: Pen, dice: Dice, { floor, theme }: Layout): void {
  const [across, down] = [33, 40];
  const columns = Math.ceil((floor.right - floor.left) / across) + 4;
  const rows = Math.ceil((floor.bottom - floor.top) / down) + 2;
  const lattice = Array.from({ length: (rows + 1) * columns }, (_, i): Point => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    return {
      x: floor.left + (column - 2) * across + dice.spread(12),
      y: floor.top + (row - 0.6) * down + ((row + column) % 2 ? -6 : 6) + dice.spread(8),
    };
  });
  for (let row = 0; row < rows; row++) {
    for (let column = row % 2; column < columns - 2; column += 2) {
      const first = row * columns + column;
      const plate = [0, 1, 2, columns + 2, columns + 1, columns].map((step) => lattice[first + step]!);
      stone(pen, dice, plate, theme.floor, 6);
    }
  }
  for (let i = 0; i < 26; i++) {
    const [x, y] = [dice.between(floor.left, floor.right), dice.between(floor.top, floor.bottom)];
    pen.glow(x, y, dice.between(50, 95), mix(theme.floor, i % 3 ? '#5c7f8c' : '#4f9a86', 0.55), 0.9, 0.6);
  }
}

function pool(pen: Pen, dice: Dice, reach: number, shore: string): void {
  const [twist, turn] = [dice.between(0, TAU), dice.between(0, TAU)];
  const edge = Array.from({ length: 48 }, (_, i) => {
    const angle = (i / 48) * TAU;
    const far = reach * (1 + 0.13 * Math.sin(angle * 3 + twist) + 0.07 * Math.sin(angle * 5 + turn));
    return `${Math.cos(angle) * far} ${Math.sin(angle) * far * 0.56}`;
  });
  const outline = `M${edge.join('L')}Z`;
  pen.line(outline, faded(lighter(shore, 0.3), 0.7), 9);
  pen.line(outline, darker(shore, 0.5), 3);
  pen.flat(outline, pen.gradient([0, -reach * 0.6, 0, reach * 0.6], '#1c5f7ad9', '#2f9db0cc', '#52c8c4b8'));
  pen.within(outline, () => {
    pen.glow(0, reach * 0.1, reach * 0.8, CAVE_GLOW, 0.5, 0.55);
    for (let i = 0; i < reach / 7; i++) {
      const [x, y] = [dice.spread(reach * 0.8), dice.spread(reach * 0.45)];
      pen.line(`M${x} ${y}q5 2.5 ${dice.between(10, 24)} 0`, 'rgba(230,255,252,0.5)', 1.1);
    }
  });
}

/** Shallow, glowing water: one pool in the middle, and puddles about it. */
export function pools(pen: Pen, dice: Dice, { floor, centre, theme }: Layout): void {
  const reach = Math.min((floor.right - floor.left) * 0.3, 135);
  pen.at(centre.x, centre.y, () => pool(pen, dice, reach, theme.floor));
  for (const [across, down] of [
    [-0.32, 0.33],
    [0.3, -0.3],
  ] as const) {
    const [x, y] = [across * (floor.right - floor.left), down * (floor.bottom - floor.top)];
    pen.at(centre.x + x, centre.y + y, () => pool(pen, dice, dice.between(32, 48), theme.floor));
  }
}

/** A lump of rock about a point. */
function rock(pen: Pen, dice: Dice, { x, y }: Point, wide: number, tall: number, colour: string): void {
  const outline = Array.from({ length: 7 }, (_, i) => {
    const angle = ((i + dice.spread(0.3)) / 7) * TAU - 2.4;
    return { x: x + Math.cos(angle) * wide, y: y + Math.sin(angle) * tall };
  });
  pen.line(`M${outline.map((corner) => `${corner.x} ${corner.y}`).join('L')}Z`, faded(INK, 0.7), 3);
  stone(pen, dice, outline, colour, 5);
}

/** Rough rock where the keep has courses of bricks. */
export function paintCaveWalls(pen: Pen, dice: Dice, { width, height, floor, theme, door }: Layout): void {
  const deep = darker(theme.wall, 0.6);
  pen.flat(box(-2, -2, width + 4, floor.top - 4), deep);
  for (const x of [-2, floor.right + 10]) pen.flat(box(x, 0, floor.left - 8, height), deep);
  for (const [y, tall, shade] of [
    [22, 44, 0.34],
    [62, 46, 0.14],
    [floor.top - 18, 24, 0],
  ] as const) {
    for (let x = dice.spread(10); x < width + 20; x += dice.between(26, 44))
      rock(pen, dice, { x, y: y + dice.spread(6) }, dice.between(22, 32), tall, darker(theme.wall, shade));
  }
  for (let y = floor.top - 50; y < height + 20; y += dice.between(24, 36)) {
    for (const x of [floor.left - 22, floor.right + 22])
      rock(pen, dice, { x: x + dice.spread(6), y }, dice.between(24, 31), 28, darker(theme.wall, 0.1));
  }
  for (let x = 0; x < width + 20; x += dice.between(28, 44)) {
    if (Math.abs(x - door.x) > 56)
      rock(pen, dice, { x, y: height + 2 }, 30, dice.between(20, 28), theme.wall);
  }
  for (let x = 0; x < width; x += dice.between(14, 34)) {
    const [half, length] = [dice.between(7, 14), dice.between(18, 52)];
    pen.solid(
      `M${x - half} -4Q${x - 3} ${length / 2} ${x} ${length}Q${x + 4} ${length / 2} ${x + half} -4Z`,
      darker(theme.wall, 0.25),
      3,
    );
  }
}

/** Threads of light that hang from the roof, drawn about the foot of the far wall. */
export function glowworms(pen: Pen, dice: Dice): void {
  for (let x = -32; x <= 32; x += 8) {
    const end = dice.between(-60, -22) - Math.abs(x) * 0.6;
    pen.line(`M${x} -104V${end}`, faded(CAVE_GLOW, 0.3), 0.7);
    for (let y = end; y > -100; y -= dice.between(9, 18)) {
      pen.glow(x, y, 6, CAVE_GLOW, 0.45);
      pen.flat(oval(x, y, 1.2, 1.6), '#eafffb');
    }
  }
}
