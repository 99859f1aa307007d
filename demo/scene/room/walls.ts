import { shards } from '../art/cave-props.js';
import { darker, faded, INK, lighter } from '../art/colour.js';
import { ARCH } from '../art/masonry-props.js';
import { skull } from '../art/monsters.js';
import { box, type Pen } from '../art/pen.js';
import { lerp, type Point } from '../geometry.js';
import type { Dice } from '../random.js';
import { HANGINGS, sconce } from './hangings.js';
import type { Layout } from './layout.js';
import { corners, stone } from './stone.js';
import type { Hanging } from './themes.js';

/** The width of the coping that tops the walls. */
const COPING = 17;

/** Lays courses of bricks between a wall's top edge and its foot, so side walls recede in perspective. */
function courses(
  pen: Pen,
  dice: Dice,
  edges: [Point, Point, Point, Point],
  rows: number,
  colour: string,
): void {
  const [topFrom, topTo, footTo, footFrom] = edges;
  const at = (along: number, down: number): Point => ({
    x: lerp(lerp(topFrom.x, topTo.x, along), lerp(footFrom.x, footTo.x, along), down),
    y: lerp(lerp(topFrom.y, topTo.y, along), lerp(footFrom.y, footTo.y, along), down),
  });
  const length = Math.hypot(topTo.x - topFrom.x, topTo.y - topFrom.y);
  pen.flat(`M${edges.map(({ x, y }) => `${x} ${y}`).join('L')}Z`, darker(colour, 0.62));
  for (let row = 0; row < rows; row++) {
    const [upper, lower] = [row / rows, (row + 1) / rows];
    for (let from = 0; from < 1;) {
      const reach = from + dice.between(from ? 30 : 16, 54) / length;
      const to = reach > 1 - 14 / length ? 1 : reach;
      const shade = darker(colour, row === rows - 1 && rows > 1 ? 0.16 : 0);
      stone(pen, dice, [at(from, upper), at(to, upper), at(to, lower), at(from, lower)], shade, 2.4);
      from = to;
    }
  }
}

function doorway(pen: Pen, dice: Dice, wall: string): void {
  const trim = lighter(wall, 0.22);
  pen.line(ARCH, darker(wall, 0.65), 5);
  pen.flat(ARCH, '#1d1626');
  pen.within(ARCH, () => {
    for (let step = 0; step < 7; step++) {
      pen.flat(box(-30 + step * 2, -8 - step * 8, 60 - step * 4, 6), darker(wall, 0.3 + step * 0.1));
    }
  });
  pen.line('M-38-2V-48a38 38 0 0 1 76 0V-2', darker(wall, 0.65), 17);
  const arc = (turn: number, radius: number): Point => ({
    x: -Math.cos((turn / 9) * Math.PI) * radius,
    y: -48 - Math.sin((turn / 9) * Math.PI) * radius,
  });
  for (let i = 0; i < 9; i++)
    stone(pen, dice, [arc(i, 46), arc(i + 1, 46), arc(i + 1, 30), arc(i, 30)], trim, 1.5);
  for (let i = 0; i < 3; i++) {
    const wide = i % 2 ? 16 : 21;
    for (const x of [-30 - wide, 30]) stone(pen, dice, corners(x, -48 + i * 17, wide, 17), trim, 1.5);
  }
  pen.solid('M-12-101H12L8-76H-8Z', trim, 2);
  pen.at(-0.5, -89, () => skull(pen), 0, 0.66);
  pen.solid(box(-38, 0, 76, 9, 2), trim, 2.5);
}

function cobweb(pen: Pen): void {
  let threads = 'M0 0L52 0M0 0L44 22M0 0L28 40M0 0L10 50';
  for (const r of [0.3, 0.55, 0.8]) {
    threads += `M${52 * r} 0Q${38 * r} ${9 * r} ${44 * r} ${22 * r}Q${28 * r} ${25 * r} ${28 * r} ${40 * r}`;
    threads += `Q${15 * r} ${36 * r} ${10 * r} ${50 * r}`;
  }
  pen.line(threads, 'rgba(245,245,255,0.5)', 0.6);
}

/** What hangs where along the far wall. */
export function hangingsOf({ theme, door, floor }: Layout): { name: Hanging; x: number }[] {
  const places: { name: Hanging; x: number }[] = [];
  const first = Math.min(156, door.x - floor.left - 50);
  for (let i = 0; first + i * 160 < door.x - floor.left - 24; i++) {
    const name = theme.hangings[i % theme.hangings.length] ?? 'banner';
    for (const side of [-1, 1]) places.push({ name, x: door.x + side * (first + i * 160) });
  }
  return places;
}

export function paintWalls(pen: Pen, dice: Dice, layout: Layout): void {
  const { width, height, floor, theme } = layout;
  const top = [
    { x: COPING, y: COPING },
    { x: width - COPING, y: COPING },
  ] as const;
  const foot = [
    { x: floor.left, y: floor.top },
    { x: floor.right, y: floor.top },
  ] as const;

  for (const side of [0, 1] as const) {
    const ends = [
      { x: top[side].x, y: height },
      { x: foot[side].x, y: height },
    ] as const;
    const corner = { x: foot[side].x, y: COPING + 22 };
    const rows = floor.left > 40 ? 2 : 1;
    courses(pen, dice, [top[side], ends[0], ends[1], corner], rows, darker(theme.wall, side ? 0.05 : 0.16));
  }
  courses(pen, dice, [top[0], top[1], foot[1], foot[0]], 6, theme.wall);
  for (const side of [0, 1] as const) {
    pen.line(`M${top[side].x} ${COPING}L${foot[side].x} ${floor.top}V${height}`, faded(INK, 0.6), 2);
  }
  pen.flat(
    box(0, COPING, width, 26),
    pen.gradient([0, COPING, 0, COPING + 26], faded(INK, 0.55), faded(INK, 0)),
  );
  const coping = lighter(theme.wall, 0.08);
  const strip = (x: number, y: number, across: number, down: number): void => {
    const [a, b, c, d] = corners(x, y, across, down) as [Point, Point, Point, Point];
    pen.line(box(x, y, across, down), faded(INK, 0.8), 2.5);
    courses(pen, dice, across > down ? [a, b, c, d] : [a, d, c, b], 1, coping);
  };
  strip(-2, 0, COPING + 2, height);
  strip(width - COPING, 0, COPING + 2, height);
  strip(0, -2, width, COPING + 2);
  strip(0, floor.bottom, layout.door.x - 38, height - floor.bottom + 2);
  strip(layout.door.x + 38, floor.bottom, layout.door.x - 38, height - floor.bottom + 2);
  for (const y of [0, 10])
    pen.solid(box(layout.door.x - 37, floor.bottom + y, 74, 11), darker(coping, y / 40), 2);
}

export function paintWallFittings(pen: Pen, dice: Dice, layout: Layout): void {
  const { floor, theme, door } = layout;
  pen.at(door.x, door.y, () => doorway(pen, dice, theme.wall));
  for (const { name, x } of hangingsOf(layout)) pen.at(x, floor.top, () => HANGINGS[name](pen, dice, theme));
  for (const x of layout.torches) {
    if (theme.natural) pen.at(x, floor.top - 44, () => shards(pen), dice.spread(0.3), 0.85);
    else pen.at(x, floor.top, () => sconce(pen));
  }
  if (theme.bones === 0 || theme.natural) return;
  pen.at(COPING + 2, COPING + 2, () => cobweb(pen));
  pen.at(layout.width - COPING - 2, COPING + 2, () => cobweb(pen), 0, -0.8);
}
