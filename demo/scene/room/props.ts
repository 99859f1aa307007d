import type { ArtName } from '../art/catalogue.js';

/** How wide a prop stands on the floor. Those not listed can be walked through. */
export const FOOTPRINTS: Partial<Record<ArtName, number>> = {
  pillar: 20,
  stump: 20,
  tomb: 22,
  statue: 20,
  brazier: 13,
  fountain: 40,
  crystals: 14,
  barrel: 15,
  crates: 18,
  hoard: 24,
  chest: 22,
  campfire: 22,
  tent: 38,
  log: 20,
  books: 28,
  potions: 28,
  counter: 44,
  rack: 24,
  stalagmite: 20,
  boulder: 20,
  glowcap: 18,
  geode: 13,
};

/** Props whose glow is painted on the floor: its colour, its reach, and how far above the floor a flame stands. */
export const GLOWS: Partial<Record<ArtName, { colour: string; reach: number; flame?: number }>> = {
  brazier: { colour: '#d88a38', reach: 165, flame: 28 },
  campfire: { colour: '#ffab58', reach: 270, flame: 2 },
  candles: { colour: '#ffc070', reach: 85 },
  fountain: { colour: '#58b0e0', reach: 190 },
  crystals: { colour: '#b08cff', reach: 105 },
  mushrooms: { colour: '#62f0d0', reach: 85 },
  glowcap: { colour: '#ff8ae0', reach: 130 },
  geode: { colour: '#5ff0e6', reach: 140 },
  hoard: { colour: '#ffd070', reach: 85 },
};
