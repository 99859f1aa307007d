import { faded, INK } from '../art/colour.js';
import { createCanvas, Pen } from '../art/pen.js';
import { Dice } from '../random.js';
import { paintCaveWalls } from './caves.js';
import { paintFloor } from './floor.js';
import { INLAYS } from './inlays.js';
import type { Layout } from './layout.js';
import { bakeLightmap } from './lightmap.js';
import { paintLitter } from './litter.js';
import { weather } from './stone.js';
import { hangingsOf, paintWallFittings, paintWalls } from './walls.js';

function moonbeams(pen: Pen, layout: Layout): void {
  for (const { name, x } of hangingsOf(layout)) {
    if (name !== 'window') continue;
    const light = pen.gradient(
      [0, -60, 0, 130],
      faded('#dcefff', 0.1),
      faded('#dcefff', 0.07),
      faded('#dcefff', 0),
    );
    pen.at(x, layout.floor.top, () => {
      for (const half of [9, 16, 22]) pen.flat(`M-14-60H14L${26 + half * 2} 130H${26 - half * 2}Z`, light);
    });
  }
}

/** Paints everything in a room that neither moves nor hides anyone, light included, as one picture. */
export function paintBackdrop(layout: Layout, resolution: number): HTMLCanvasElement {
  const { width, height } = layout;
  const context = createCanvas(width * resolution, height * resolution);
  context.scale(context.canvas.width / width, context.canvas.height / height);
  const pen = new Pen(context);
  const dice = new Dice(layout.seed);
  paintFloor(pen, dice, layout);
  for (const inlay of layout.theme.inlays) INLAYS[inlay](pen, dice, layout);
  (layout.theme.natural ? paintCaveWalls : paintWalls)(pen, dice, layout);
  weather(pen, width, height);
  paintLitter(pen, dice, layout);
  paintWallFittings(pen, dice, layout);
  for (const { x, y, radius } of layout.props) {
    pen.glow(x + radius * 0.25, y + 4, radius * 1.7 + 14, INK, radius ? 0.6 : 0.25, 0.55);
  }
  context.globalCompositeOperation = 'hard-light';
  context.drawImage(bakeLightmap(layout), 0, 0, width, height);
  context.globalCompositeOperation = 'source-over';
  moonbeams(pen, layout);
  return context.canvas;
}
