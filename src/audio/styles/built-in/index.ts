import type { FullStyle, Instrument } from '../types.js';
import { dungeonInstruments } from './dungeon/instruments.js';
import { DUNGEON } from './dungeon/music.js';
import { effects, STINGERS } from './effects.js';
import { horrorInstruments } from './horror/instruments.js';
import { HORROR } from './horror/music.js';
import type { Music } from './music.js';
import { orchestra } from './orchestra.js';
import { percussion } from './percussion.js';
import { synthwaveInstruments } from './synthwave/instruments.js';
import { SYNTHWAVE } from './synthwave/music.js';

let styles: Record<string, FullStyle> | undefined;

function build(): Record<string, FullStyle> {
  const pitched = orchestra();
  const shared = { ...pitched, ...percussion(), ...effects() };
  const style = (music: Music, own: Record<string, Instrument>): FullStyle => ({
    ...music,
    instruments: { ...shared, ...own },
    stingers: {},
    chordStingers: STINGERS,
  });
  return {
    dungeon: style(DUNGEON, dungeonInstruments(pitched)),
    synthwave: style(SYNTHWAVE, synthwaveInstruments(pitched)),
    horror: style(HORROR, horrorInstruments(pitched)),
  };
}

/** Built once, because recordings are cached by patch. */
export function builtInStyles(): Record<string, FullStyle> {
  return (styles ??= build());
}
