import type { ArtName } from '../art/catalogue.js';
import { FIGHTING_THEMES, THEMES, type Theme } from './themes.js';

export type Biome = 'keep' | 'caves';

/** What stands in the caves in place of each piece of the keep's furniture. */
const CAVE_FURNITURE: Partial<Record<ArtName, ArtName>> = {
  pillar: 'stalagmite',
  stump: 'boulder',
  tomb: 'glowcap',
  statue: 'glowcap',
  books: 'stalagmite',
  rack: 'glowcap',
  crates: 'glowcap',
  barrel: 'geode',
  brazier: 'geode',
  candles: 'mushrooms',
};

const CAVE_NAMES = new Map([
  ['The Pillared Hall', 'The Dripping Gallery'],
  ['The Ossuary', 'The Glowcap Grove'],
  ['The Overgrown Cistern', 'The Still Lake'],
  ['The Forgotten Archive', 'The Echoing Hollow'],
  ['The Armoury', 'The Crystal Pit'],
  ['The Vault', "The Smugglers' Cove"],
]);

/** A room of the keep, as it would be if water had made it. */
function inCaves(theme: Theme): Theme {
  const dry = theme.furniture.some(([name]) => name === 'campfire' || name === 'merchant');
  return {
    ...theme,
    name: CAVE_NAMES.get(theme.name) ?? theme.name,
    floor: '#8fa6b0',
    wall: '#7484a6',
    natural: true,
    paving: 'bedrock',
    inlays: dry ? theme.inlays : ['pools'],
    hangings: ['glowworms'],
    moss: 0,
    furniture: theme.furniture.map(([name, ...place]) => [CAVE_FURNITURE[name] ?? name, ...place]),
  };
}

/** A type with no theme of its own gets one of the fighting rooms', by the seed. */
export function themeOf(type: string, seed: number, biome: Biome): Theme {
  const theme = THEMES.get(type) ?? FIGHTING_THEMES[seed % FIGHTING_THEMES.length]!;
  return biome === 'caves' ? inCaves(theme) : theme;
}
