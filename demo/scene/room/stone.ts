import { darker, faded, lighter, mix } from '../art/colour.js';
import { createCanvas, type Pen } from '../art/pen.js';
import { distance, lerp, type Point } from '../geometry.js';
import { Dice } from '../random.js';

const STAINS = ['#c9a77c', '#7d8aa6', '#8c9a78', '#a8848a', '#d8d0c0', '#5f5a68'];

export function corners(x: number, y: number, width: number, height: number): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

function towards(from: Point, to: Point, reach: number): Point {
  const share = Math.min(0.4, reach / (distance(from, to) || 1));
  return { x: lerp(from.x, to.x, share), y: lerp(from.y, to.y, share) };
}

/** A hairline crack with a lit lower lip. */
export function crack(pen: Pen, dice: Dice, from: Point, to: Point, colour: string): void {
  let path = `M${from.x} ${from.y}`;
  for (const share of [0.3, 0.55, 0.8, 1]) {
    path += `L${lerp(from.x, to.x, share) + dice.spread(3.5)} ${lerp(from.y, to.y, share) + dice.spread(3.5)}`;
  }
  pen.at(0.5, 0.9, () => pen.line(path, lighter(colour, 0.3), 0.8));
  pen.line(path, darker(colour, 0.55), 0.9);
}

/** One block: chipped corners, a bevel, and a colour of its own. `wear` is how far corners are knocked off. */
export function stone(pen: Pen, dice: Dice, outline: Point[], base: string, wear = 3): void {
  const colour = mix(base, dice.pick(STAINS), dice.between(0.03, 0.26));
  const middle = { x: 0, y: 0 };
  for (const { x, y } of outline)
    [middle.x, middle.y] = [middle.x + x / outline.length, middle.y + y / outline.length];
  const chipped = outline.flatMap((corner, i) => {
    const cut = wear * (dice.chance(0.14) ? 2.6 : dice.between(0.5, 1.2));
    return [outline.at(i - 1), outline[(i + 1) % outline.length]].map((next) =>
      towards(corner, next ?? corner, cut * dice.between(0.7, 1.3)),
    );
  });
  const face = (inset: number, dx: number, dy: number): string =>
    `M${chipped
      .map((corner) => towards(corner, middle, inset))
      .map(({ x, y }) => `${x + dx} ${y + dy}`)
      .join('L')}Z`;
  pen.flat(face(1.1, 0, 0), darker(colour, 0.3));
  pen.flat(face(2.1, -0.5, -0.9), lighter(colour, 0.3));
  const [first = middle, , opposite = middle] = outline;
  const sheen = [lighter(colour, 0.07), darker(colour, dice.between(0.02, 0.13))];
  pen.flat(face(2.9, 0, -0.2), pen.gradient([first.x, first.y, opposite.x, opposite.y], ...sheen));
  if (distance(first, opposite) > 40 && dice.chance(0.22))
    crack(pen, dice, dice.pick(chipped), middle, colour);
}

const GRAIN_SIZE = 256;
let grainTile: HTMLCanvasElement | undefined;

/** Tiling value noise, lit from the upper left so that it reads as pitted rock. */
function bakeGrain(): HTMLCanvasElement {
  const dice = new Dice(7);
  const heights = new Float32Array(GRAIN_SIZE ** 2);
  for (const cell of [64, 32, 16, 8, 4, 2]) {
    const count = GRAIN_SIZE / cell;
    const lattice = Float32Array.from({ length: count * count }, () => dice.spread(cell ** 0.8));
    const at = (x: number, y: number): number => lattice[(y % count) * count + (x % count)] ?? 0;
    for (let i = 0; i < heights.length; i++) {
      const u = (i % GRAIN_SIZE) / cell;
      const v = Math.floor(i / GRAIN_SIZE) / cell;
      const x = Math.floor(u);
      const y = Math.floor(v);
      const upper = lerp(at(x, y), at(x + 1, y), u - x);
      heights[i] = (heights[i] ?? 0) + lerp(upper, lerp(at(x, y + 1), at(x + 1, y + 1), u - x), v - y);
    }
  }
  const context = createCanvas(GRAIN_SIZE, GRAIN_SIZE);
  const image = context.createImageData(GRAIN_SIZE, GRAIN_SIZE);
  // Terracing the heights leaves flat flakes with sharp edges, as weathered stone has.
  const terraced = heights.map((height) => height * 0.3 + Math.round(height / 9) * 3);
  terraced.forEach((height, i) => {
    const slope = height - (terraced[(i + terraced.length - GRAIN_SIZE - 1) % terraced.length] ?? 0);
    const light = slope * 6 + height * 0.9;
    image.data.fill(light > 0 ? 255 : 20, i * 4, i * 4 + 3);
    image.data[i * 4 + 3] = Math.abs(light);
  });
  context.putImageData(image, 0, 0);
  return context.canvas;
}

export function weather(pen: Pen, width: number, height: number): void {
  const pattern = pen.context.createPattern((grainTile ??= bakeGrain()), 'repeat');
  pattern?.setTransform({ a: 0.8, d: 0.8 });
  pen.context.fillStyle = pattern ?? faded('#000000', 0);
  pen.context.fillRect(0, 0, width, height);
}
