import type { ArtName } from '../art/catalogue.js';
import { clamp, distance, lerp, type Point, type Size } from '../geometry.js';
import { themeOf, type Biome } from './biomes.js';
import { FOOTPRINTS } from './props.js';
import type { Theme } from './themes.js';

export interface Prop extends Point {
  name: ArtName;
  /** 0 when it blocks nothing. */
  radius: number;
}

export interface Floor {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Where everything in a room stands. Plain data: the game collides with it and the painter draws it. */
export interface Layout extends Size {
  theme: Theme;
  seed: number;
  floor: Floor;
  centre: Point;
  /** The foot of the way out, in the far wall. */
  door: Point;
  /** Places across the far wall. */
  torches: number[];
  props: Prop[];
}

/** The size of a room of `area` square units that has the shape of the screen. */
export function roomSize(screen: Size, area: number): Size {
  const aspect = clamp(screen.width / Math.max(1, screen.height), 0.4, 3.2);
  return { width: Math.round(Math.sqrt(area * aspect)), height: Math.round(Math.sqrt(area / aspect)) };
}

/** The walls, door and torches of a room of this size. */
function shellOf(size: Size): Omit<Layout, 'theme' | 'seed' | 'props'> {
  const side = size.width < 600 ? 32 : 48;
  const floor = { left: side, right: size.width - side, top: 118, bottom: size.height - 20 };
  const middle = size.width / 2;
  const torches: number[] = [];
  for (let offset = 76; offset < middle - side - 70; offset += 160)
    torches.push(middle - offset, middle + offset);
  const centre = { x: middle, y: (floor.top + floor.bottom) / 2 };
  return { ...size, floor, centre, door: { x: middle, y: floor.top }, torches };
}

export function layoutRoom(type: string, size: Size, seed = 0, biome: Biome = 'keep'): Layout {
  const theme = themeOf(type, seed, biome);
  const shell = shellOf(size);
  const { floor } = shell;
  const props = theme.furniture.flatMap(([name, across, down, pair]) =>
    (pair ? [across, 1 - across] : [across]).map((share) => ({
      name,
      x: lerp(floor.left + 10, floor.right - 10, share),
      y: lerp(floor.top + 4, floor.bottom - 6, down),
      radius: FOOTPRINTS[name] ?? 0,
    })),
  );
  return { ...shell, theme, seed, props };
}

/** The same share of the way across and down another floor. */
export function moveToFloor({ x, y }: Point, from: Floor, to: Floor): Point {
  return {
    x: lerp(to.left, to.right, (x - from.left) / (from.right - from.left)),
    y: lerp(to.top, to.bottom, (y - from.top) / (from.bottom - from.top)),
  };
}

/** The same room at another size, with what is left of its props. */
export function resizeRoom(layout: Layout, size: Size): Layout {
  const shell = shellOf(size);
  const props = layout.props.map((prop) => ({ ...prop, ...moveToFloor(prop, layout.floor, shell.floor) }));
  return { ...layout, ...shell, props };
}

/** Moves a round body out of the walls and props. */
export function keepOnFloor(body: Point, radius: number, layout: Layout, props = layout.props): void {
  for (const prop of props) {
    const [dx, dy] = [body.x - prop.x, body.y - prop.y];
    const gap = Math.sqrt(dx * dx + dy * dy) || 1;
    const overlap = prop.radius + radius - gap;
    if (prop.radius === 0 || overlap <= 0) continue;
    body.x += (dx / gap) * overlap;
    body.y += (dy / gap) * overlap;
  }
  const { left, right, top, bottom } = layout.floor;
  body.x = clamp(body.x, left + radius, right - radius);
  body.y = clamp(body.y, top + 8, bottom - 6);
}

/** Whether a body overlaps a prop, as it can after `keepOnFloor` where a prop stands close to a wall. */
export function isWedged(body: Point, radius: number, props: readonly Prop[]): boolean {
  return props.some((prop) => prop.radius > 0 && distance(body, prop) < prop.radius + radius - 1);
}
