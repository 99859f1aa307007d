import type { ArtName } from '../art/catalogue.js';

export type Paving = 'flagstones' | 'chequer' | 'cobbles' | 'planks' | 'bedrock';
export type Inlay = 'mosaic' | 'runes' | 'carpet' | 'rug' | 'drains' | 'glade' | 'pools';
export type Hanging = 'banner' | 'niche' | 'chains' | 'window' | 'vines' | 'glowworms';

/** A prop and its place on the floor, 0..1 across and down. A `pair` is mirrored about the middle. */
export type Furnishing = readonly [name: ArtName, x: number, y: number, pair?: 'pair'];

export interface Theme {
  name: string;
  floor: string;
  wall: string;
  cloth: string;
  /** Rough rock and glowing crystals, in place of bricks and torches. */
  natural?: boolean;
  paving: Paving;
  inlays: readonly Inlay[];
  /** From the door outwards, between the torches. */
  hangings: readonly Hanging[];
  /** How much moss and how many bones lie about, where 1 is plenty. */
  moss: number;
  bones: number;
  furniture: readonly Furnishing[];
}

const HALL: Theme = {
  name: 'The Pillared Hall',
  floor: '#a59c90',
  wall: '#8f8c98',
  cloth: '#2f7f8c',
  paving: 'flagstones',
  inlays: ['mosaic'],
  hangings: ['banner', 'niche'],
  moss: 0.5,
  bones: 0.5,
  furniture: [
    ['pillar', 0.155, 0.28, 'pair'],
    ['stump', 0.14, 0.86, 'pair'],
    ['brazier', 0.035, 0.56, 'pair'],
    ['barrel', 0.025, 0.04],
    ['crates', 0.97, 0.04],
    ['urn', 0.085, 0.02],
    ['urn', 0.03, 0.92, 'pair'],
    ['urn', 0.9, 0.03],
    ['candles', 0.3, 0.03, 'pair'],
  ],
};

const CRYPT: Theme = {
  name: 'The Ossuary',
  floor: '#9a9ca2',
  wall: '#8a8894',
  cloth: '#6d5a94',
  paving: 'cobbles',
  inlays: ['drains'],
  hangings: ['niche', 'chains'],
  moss: 0.3,
  bones: 1,
  furniture: [
    ['tomb', 0.25, 0.33, 'pair'],
    ['tomb', 0.25, 0.74, 'pair'],
    ['candles', 0.03, 0.03, 'pair'],
    ['brazier', 0.03, 0.55, 'pair'],
    ['urn', 0.1, 0.03, 'pair'],
    ['urn', 0.04, 0.94, 'pair'],
  ],
};

const LIBRARY: Theme = {
  name: 'The Forgotten Archive',
  floor: '#ad9c86',
  wall: '#96897f',
  cloth: '#3d5fa0',
  paving: 'flagstones',
  inlays: ['rug'],
  hangings: ['window', 'banner'],
  moss: 0.1,
  bones: 0.2,
  furniture: [
    ['books', 0.05, 0.015, 'pair'],
    ['statue', 0.18, 0.55, 'pair'],
    ['candles', 0.35, 0.02, 'pair'],
    ['crates', 0.03, 0.94],
    ['barrel', 0.97, 0.94],
    ['urn', 0.11, 0.96, 'pair'],
  ],
};

const CISTERN: Theme = {
  name: 'The Overgrown Cistern',
  floor: '#93a093',
  wall: '#82918e',
  cloth: '#4d7f5a',
  paving: 'flagstones',
  inlays: ['drains'],
  hangings: ['vines', 'window'],
  moss: 1,
  bones: 0.3,
  furniture: [
    ['stump', 0.3, 0.3],
    ['pillar', 0.72, 0.36],
    ['pillar', 0.22, 0.72],
    ['stump', 0.76, 0.76],
    ['mushrooms', 0.03, 0.04],
    ['crystals', 0.97, 0.05],
    ['mushrooms', 0.96, 0.94],
    ['urn', 0.03, 0.93],
    ['urn', 0.88, 0.03],
  ],
};

/** The first is the one that the preview shows. */
export const FIGHTING_THEMES: readonly Theme[] = [HALL, CRYPT, CISTERN, LIBRARY];

export const THEMES: ReadonlyMap<string, Theme> = new Map<string, Theme>([
  [
    'ELITE',
    {
      name: 'The Armoury',
      floor: '#9aa0b0',
      wall: '#82859a',
      cloth: '#6a3196',
      paving: 'chequer',
      inlays: ['mosaic'],
      hangings: ['banner', 'chains'],
      moss: 0.1,
      bones: 0.7,
      furniture: [
        ['rack', 0.06, 0.02, 'pair'],
        ['brazier', 0.2, 0.33, 'pair'],
        ['brazier', 0.2, 0.78, 'pair'],
        ['barrel', 0.025, 0.94],
        ['crates', 0.97, 0.94],
      ],
    },
  ],
  [
    'BOSS',
    {
      name: 'The Throne Room',
      floor: '#a59aa2',
      wall: '#8b8090',
      cloth: '#a82f3f',
      paving: 'chequer',
      inlays: ['carpet', 'runes'],
      hangings: ['banner', 'window'],
      moss: 0,
      bones: 1,
      furniture: [
        ['statue', 0.03, 0.06, 'pair'],
        ['brazier', 0.14, 0.42, 'pair'],
        ['brazier', 0.14, 0.84, 'pair'],
        ['candles', 0.36, 0.02, 'pair'],
      ],
    },
  ],
  [
    'LAIR',
    {
      name: 'The Oubliette',
      floor: '#a8a8b0',
      wall: '#84809a',
      cloth: '#3f9a86',
      paving: 'flagstones',
      inlays: ['runes'],
      hangings: ['chains', 'niche'],
      moss: 0.4,
      bones: 1.8,
      furniture: [
        ['crystals', 0.03, 0.05, 'pair'],
        ['crystals', 0.05, 0.93, 'pair'],
        ['stump', 0.15, 0.62, 'pair'],
        ['crystals', 0.3, 0.02],
        ['mushrooms', 0.72, 0.03],
        ['candles', 0.03, 0.45, 'pair'],
      ],
    },
  ],
  [
    'EVENT',
    {
      name: 'The Wishing Spring',
      floor: '#a3a898',
      wall: '#8c9692',
      cloth: '#3f8f86',
      paving: 'cobbles',
      inlays: ['mosaic'],
      hangings: ['window', 'vines'],
      moss: 1,
      bones: 0,
      furniture: [
        ['fountain', 0.5, 0.48],
        ['statue', 0.17, 0.3, 'pair'],
        ['crystals', 0.04, 0.9, 'pair'],
        ['mushrooms', 0.03, 0.05],
        ['mushrooms', 0.85, 0.8],
        ['candles', 0.2, 0.72],
        ['urn', 0.96, 0.04],
      ],
    },
  ],
  [
    'TREASURE',
    {
      name: 'The Vault',
      floor: '#b5a282',
      wall: '#a08f78',
      cloth: '#27628f',
      paving: 'chequer',
      inlays: ['carpet', 'mosaic'],
      hangings: ['banner', 'niche'],
      moss: 0,
      bones: 0.15,
      furniture: [
        ['chest', 0.5, 0.5],
        ['hoard', 0.06, 0.08, 'pair'],
        ['hoard', 0.07, 0.88, 'pair'],
        ['hoard', 0.2, 0.04],
        ['brazier', 0.26, 0.5, 'pair'],
        ['urn', 0.03, 0.5, 'pair'],
        ['urn', 0.8, 0.04],
        ['crystals', 0.8, 0.93],
      ],
    },
  ],
  [
    'REST',
    {
      name: 'The Campfire',
      floor: '#a5977f',
      wall: '#8f8b82',
      cloth: '#b5523f',
      paving: 'cobbles',
      inlays: ['glade'],
      hangings: ['vines', 'window'],
      moss: 1,
      bones: 0,
      furniture: [
        ['campfire', 0.5, 0.5],
        ['tent', 0.22, 0.32],
        ['log', 0.68, 0.4],
        ['cat', 0.61, 0.6],
        ['mushrooms', 0.95, 0.06],
        ['mushrooms', 0.06, 0.88],
        ['stump', 0.87, 0.78],
        ['barrel', 0.03, 0.06],
      ],
    },
  ],
  [
    'SHOP',
    {
      name: 'Toad & Trinket',
      floor: '#b08a5e',
      wall: '#9a8c82',
      cloth: '#96354a',
      paving: 'planks',
      inlays: ['rug'],
      hangings: ['banner', 'window'],
      moss: 0,
      bones: 0,
      furniture: [
        ['merchant', 0.5, 0.299],
        ['counter', 0.5, 0.3],
        ['potions', 0.06, 0.015],
        ['books', 0.94, 0.015],
        ['pedestal', 0.15, 0.6, 'pair'],
        ['pedestal', 0.5, 0.6],
        ['crates', 0.035, 0.92],
        ['barrel', 0.11, 0.95],
        ['barrel', 0.97, 0.92],
        ['candles', 0.04, 0.32, 'pair'],
        ['cat', 0.85, 0.86],
      ],
    },
  ],
]);
