import { SPRAYS, type Spray } from '../../scene/particles.js';
import type { Effect } from '../sim/types.js';

/** The game is played on the floor. Shots and wounds are drawn this far above it. */
export const CHEST_HEIGHT = 18;

export interface EffectLook {
  /** A spray, its colour (null for the monster's own), and its height above the floor. */
  sprays: readonly (readonly [Spray, string | null, number])[];
  /** How far it jolts the camera. */
  shake?: number;
}

const MAGIC = '#b8f4ff';
const HEX = '#ff8ad8';
const MUZZLE: Spray = { art: 'glow', count: 1, life: 0.1, size: [0.6, 0.3] };
const TRAIL: Spray = { art: 'puff', count: 1, life: 0.3, size: [1.1, 0.2], alpha: 0.55 };
const MENDING: Spray = {
  art: 'heart',
  count: 1,
  life: 0.8,
  size: [0.8, 0.5],
  speed: 40,
  fall: -200,
  upright: true,
};
const FIRE: Spray = {
  art: 'flame',
  count: 9,
  life: 0.5,
  size: [1.7, 0.3],
  speed: 170,
  fall: -420,
  upright: true,
};

export const EFFECT_LOOKS: Record<Effect, EffectLook> = {
  cast: { sprays: [[MUZZLE, MAGIC, CHEST_HEIGHT]] },
  hit: { sprays: [[SPRAYS.sparks, MAGIC, CHEST_HEIGHT]] },
  fizzle: { sprays: [[MUZZLE, HEX, CHEST_HEIGHT]] },
  arrive: { sprays: [[SPRAYS.smoke, '#c9a8e8', 10]] },
  slay: {
    sprays: [
      [SPRAYS.smoke, '#f3ecff', 16],
      [SPRAYS.shards, null, 20],
      [SPRAYS.ring, null, 0],
    ],
    shake: 2,
  },
  slam: {
    sprays: [
      [SPRAYS.smoke, '#d8cdbd', 0],
      [SPRAYS.ring, '#ffffff', 0],
    ],
    shake: 6,
  },
  erupt: {
    sprays: [
      [FIRE, '#ffffff', 0],
      [SPRAYS.ring, '#ffd08a', 0],
    ],
    shake: 3,
  },
  dash: { sprays: [[TRAIL, '#7fe3e6', CHEST_HEIGHT]] },
  wound: {
    sprays: [
      [SPRAYS.shards, '#ff7a6a', 22],
      [SPRAYS.ring, '#ffb0a0', 0],
    ],
    shake: 8,
  },
  smash: {
    sprays: [
      [SPRAYS.shards, '#cf7f4f', 12],
      [SPRAYS.dust, '#e8d8c0', 8],
    ],
  },
  collect: { sprays: [[SPRAYS.glint, '#fff0b0', 30]] },
  heal: { sprays: [[MENDING, '#ffffff', 44]] },
  bless: {
    sprays: [
      [SPRAYS.stars, '#ffe9a0', 26],
      [SPRAYS.ring, '#ffe9a0', 0],
    ],
  },
  roar: {
    sprays: [
      [SPRAYS.blast, null, 0],
      [SPRAYS.stars, null, 60],
      [SPRAYS.smoke, null, 10],
    ],
    shake: 11,
  },
};
