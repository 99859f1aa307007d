import { channels } from '../art/colour.js';
import { createCanvas } from '../art/pen.js';
import { clamp, type Point } from '../geometry.js';
import type { Layout, Prop } from './layout.js';
import { GLOWS } from './props.js';
import { hangingsOf } from './walls.js';

interface Lamp extends Point {
  colour: string;
  reach: number;
}

/** Light is worked out on a coarse grid and stretched, which also softens the shadows. */
const CELL = 5;
/** Mid grey leaves the paint as it is. This is a little under, and cool, so that flames read as warm. */
const AMBIENT = [90, 92, 105] as const;

/** Walls are kept darker than the floor, which gives the room its depth. */
const WALL_LIGHT = 0.76;

function lampsOf(layout: Layout): Lamp[] {
  const { floor, centre } = layout;
  const [near, far] = layout.theme.natural ? ['#48e8ff', '#2c9cb8'] : ['#ffa848', '#b87c3c'];
  const windows = hangingsOf(layout).filter(({ name }) => name === 'window');
  return [
    { ...centre, colour: '#625c50', reach: Math.max(layout.width, layout.height) * 0.55 },
    ...layout.torches.map((x) => ({ x, y: floor.top - 62, colour: near, reach: 110 })),
    ...layout.torches.map((x) => ({ x, y: floor.top + 20, colour: far, reach: 190 })),
    ...windows.map(({ x }) => ({ x, y: floor.top + 60, colour: '#5a86b4', reach: 110 })),
    ...layout.props.flatMap(({ name, x, y }) => {
      const lamp = GLOWS[name];
      return lamp ? [{ x, y, colour: lamp.colour, reach: lamp.reach }] : [];
    }),
  ];
}

/** How much of a lamp's light gets past the props to a point. */
function visibility(lamp: Lamp, dx: number, dy: number, far: number, blockers: Prop[]): number {
  let light = 1;
  for (const prop of blockers) {
    const along = ((prop.x - lamp.x) * dx + (prop.y - lamp.y) * dy) / far;
    if (along <= 1 || along > far) continue;
    const aside = Math.abs((prop.x - lamp.x) * dy - (prop.y - lamp.y) * dx) / far;
    light *= clamp((aside - prop.radius * 0.5) / (prop.radius * 0.6), 0, 1);
  }
  return light;
}

/** The room's torchlight, with the shadows that its props cast, to be laid over it in hard light. */
export function bakeLightmap(layout: Layout): HTMLCanvasElement {
  const [columns, rows] = [Math.ceil(layout.width / CELL), Math.ceil(layout.height / CELL)];
  const context = createCanvas(columns, rows);
  const image = context.createImageData(columns, rows);
  const { left, right, top, bottom } = layout.floor;
  const blockers = layout.props.filter(({ radius, name }) => radius > 0 && !GLOWS[name]);
  const lamps = lampsOf(layout).map((lamp) => ({ ...lamp, rgb: channels(lamp.colour) }));
  for (let i = 0; i < columns * rows; i++) {
    const x = ((i % columns) + 0.5) * CELL;
    const y = (Math.floor(i / columns) + 0.5) * CELL;
    let [red, green, blue]: [number, number, number] = [...AMBIENT];
    for (const lamp of lamps) {
      const dx = x - lamp.x;
      const dy = y - lamp.y;
      const far = Math.sqrt(dx * dx + dy * dy * 1.4) + 0.01;
      if (far > lamp.reach) continue;
      const seen = y < top ? 1 : visibility(lamp, dx, dy, Math.sqrt(dx * dx + dy * dy) + 0.01, blockers);
      const strength = (1 - far / lamp.reach) ** 1.5 * seen * 0.38;
      red += lamp.rgb[0] * strength;
      green += lamp.rgb[1] * strength * 0.85;
      blue += lamp.rgb[2] * strength * 0.6;
    }
    // Less light reaches into the crease where the floor meets a wall.
    const edge = Math.min(x - left, right - x, y - top, (bottom - y) * 2);
    const open = edge > 0 ? 1 - 0.4 * Math.exp(-edge / 26) : WALL_LIGHT - 0.2 * Math.exp(edge / 9);
    image.data[i * 4] = red * open;
    image.data[i * 4 + 1] = green * open;
    image.data[i * 4 + 2] = blue * open;
    image.data[i * 4 + 3] = 255;
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}
