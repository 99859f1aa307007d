import type { ArtName } from '../art/catalogue.js';
import type { Point } from '../geometry.js';
import type { Layout } from './layout.js';

/** A pool that the engine's lighting keeps bright in the dark. */
export interface Lamp {
  color: string;
  /** In units of the room. */
  reach: number;
  flicker?: number;
}

const TORCH: Lamp = { color: '#ffa040', reach: 92, flicker: 0.5 };
const WALL_CRYSTAL: Lamp = { color: '#70ffe8', reach: 88 };

/** Small candles and mushrooms are left to the dark. A few pools with night between them make the better picture. */
const PROP_LAMPS: Partial<Record<ArtName, Lamp>> = {
  brazier: { color: '#ff9838', reach: 112, flicker: 0.5 },
  campfire: { color: '#ffc070', reach: 260, flicker: 0.4 },
  fountain: { color: '#a0e8ff', reach: 170 },
  crystals: { color: '#c8a0ff', reach: 95 },
  geode: { color: '#70ffe8', reach: 105 },
  glowcap: { color: '#ff90e0', reach: 115 },
};

/** A boss or an elite brings its own light, so that it can be read from across a dark room. */
export const BOSS_LAMPS: Partial<Record<string, Lamp>> = {
  knight: { color: '#d0d8ff', reach: 100 },
  watcher: { color: '#e0a8ff', reach: 150 },
  king: { color: '#a8e0ff', reach: 170 },
};

export function lampsIn({ theme, torches, floor, props }: Layout): (Lamp & Point)[] {
  return [
    ...torches.map((x) => ({ ...(theme.natural ? WALL_CRYSTAL : TORCH), x, y: floor.top - 52 })),
    ...props.flatMap(({ name, x, y }) => (PROP_LAMPS[name] ? [{ ...PROP_LAMPS[name], x, y: y - 24 }] : [])),
  ];
}
