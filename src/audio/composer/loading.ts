import { arrangementFor, type FullStyle, instrumentsIn, type StyleInstruments } from '../styles/index.js';
import type { Parts, MusicInputs } from '../transport/types.js';
import { gainsFor, PART_OF } from './layers.js';

/** What is about to be played. */
export interface Need {
  inputs: MusicInputs;
  parts: Parts;
}

/** The instruments that sound for these inputs. */
export function neededFor(style: FullStyle, { inputs, parts }: Need): string[] {
  const gains = gainsFor(inputs, style);
  return [...instrumentsIn(arrangementFor(style, inputs.level, inputs.roomType)), 'heart'].filter((name) => {
    const { layer } = style.instruments[name]!;
    return gains[layer] > 0 && parts[PART_OF[layer]];
  });
}

/** Out of silence, the music begins as soon as it has one held instrument and one that marks the beat. */
export function openingOf(style: FullStyle, needed: string[]): string[] {
  const music = needed.filter((name) => PART_OF[style.instruments[name]!.layer] === 'music');
  if (music.length === 0) return needed;
  return [true, false].flatMap(
    (held) => music.find((name) => !!style.instruments[name]!.loop === held) ?? [],
  );
}

/** All that a style can come to play with these parts on: first the stingers and the riser, then level by level. */
export function everythingFor(style: FullStyle, parts: Parts): string[] {
  const stingers = Object.values({ ...style.chordStingers, ...style.stingers }).flat();
  const arrangements = [{ parts: style.ambience }, ...style.levels, ...Object.values(style.rooms)];
  const inPatterns = [...arrangements.flatMap(instrumentsIn), 'heart'].filter(
    (name) => parts[PART_OF[style.instruments[name]!.layer]],
  );
  return [...new Set([...stingers.map(([name]) => name), 'hiss', 'pad', ...inPatterns])];
}

/** Loads instruments all at once. */
export async function loadAll(instruments: StyleInstruments, names: string[]): Promise<void> {
  await Promise.all(names.filter((name) => !instruments.get(name)).map((name) => instruments.load(name)));
}
