import { BOSSES } from './bosses.js';
import { CAVE_PROPS } from './cave-props.js';
import { EFFECTS } from './effects.js';
import { FRIENDS } from './friends.js';
import { MASONRY_PROPS } from './masonry-props.js';
import { MONSTERS } from './monsters.js';
import { createCanvas, Pen, type Drawing } from './pen.js';
import { TIMBER_PROPS } from './timber-props.js';

const ALL = {
  ...FRIENDS,
  ...MONSTERS,
  ...BOSSES,
  ...MASONRY_PROPS,
  ...TIMBER_PROPS,
  ...CAVE_PROPS,
  ...EFFECTS,
};

export type ArtName = keyof typeof ALL;

export const ART: Record<ArtName, Drawing> = ALL;

/** The first frame of a drawing on a canvas of its own, for use outside Pixi. */
export function portrait(name: ArtName, resolution: number): HTMLCanvasElement {
  const [side, above, below] = ART[name].reach;
  const pen = new Pen(createCanvas(side * 2 * resolution, (above + below) * resolution));
  pen.at(side * resolution, above * resolution, () => ART[name].draw(pen, 0), 0, resolution);
  return pen.context.canvas;
}
