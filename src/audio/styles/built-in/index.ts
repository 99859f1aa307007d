import { importScript } from '../../assets/scripts.js';
import type { FullStyle, Instrument } from '../types.js';
import * as dungeon from './dungeon/index.js';
import { effects, STINGERS } from './effects.js';
import type { Music } from './music.js';
import { type Orchestra, orchestra } from './orchestra.js';
import { percussion } from './percussion.js';

/** What the `index.ts` in a style's folder exports. */
interface StyleModule {
  music: Music;
  /** Its voices, and whichever of the shared instruments it plays in its own way. */
  instruments: (orchestra: Orchestra) => Record<string, Instrument>;
  /** In place of the shared stingers. */
  stingers?: FullStyle['chordStingers'];
}

interface Entry {
  load(): StyleModule | Promise<StyleModule>;
  /** Its instruments beyond those that every style has, so that a style that extends it can be checked at once. */
  extras: string;
  /** Instruments that play the part of a core voice. A style that changes that voice gets the part back. */
  standIns?: Record<string, string>;
}

const CATALOGUE = {
  dungeon: { load: () => dungeon, extras: 'tambourine drip creak', standIns: { tambourine: 'hat' } },
  synthwave: { load: () => import('./synthwave/index.js'), extras: 'stabs siren' },
  horror: { load: () => import('./horror/index.js'), extras: 'stab whisper shriek' },
  cozy: {
    load: () => import('./cozy/index.js'),
    extras: 'xylophone ukulele whistle bassoon pot snap bird bubble cutlery',
  },
  chiptune: {
    load: () => import('./chiptune/index.js'),
    extras: 'echo whistle musicBox buzz ripple chirp zap',
  },
  adventure: {
    load: () => import('./adventure/index.js'),
    extras: 'farHorn trumpets trombones hawk thunder',
  },
} satisfies Record<string, Entry>;

export type BuiltInStyle = keyof typeof CATALOGUE;
export const BUILT_IN_STYLES = /* @__PURE__ */ Object.keys(CATALOGUE) as BuiltInStyle[];

/** The voices that each style makes for itself. */
export const VOICES = ['pad', 'keys', 'bell', 'bass', 'lead', 'horn', 'arp'];

// Each is built once, because recordings are cached by patch.
let shared: (Orchestra & Record<string, Instrument>) | undefined;
const built = /* @__PURE__ */ new Map<BuiltInStyle, FullStyle>();

function sharedInstruments(): Orchestra & Record<string, Instrument> {
  return (shared ??= { ...orchestra(), ...percussion(), ...effects() });
}

/** The names of a style's instruments, which are known before it has loaded. */
export function instrumentNamesOf(name: BuiltInStyle): string[] {
  return [...VOICES, ...Object.keys(sharedInstruments()), ...CATALOGUE[name].extras.split(' ')];
}

export function standInsOf(name: BuiltInStyle): Record<string, string> {
  const { standIns = {} }: Entry = CATALOGUE[name];
  return standIns;
}

/** Every style but the default is downloaded here, when it is first asked for. */
export async function loadBuiltInStyle(name: BuiltInStyle): Promise<FullStyle> {
  const {
    music,
    instruments,
    stingers = STINGERS,
  }: StyleModule = await importScript(async () => CATALOGUE[name].load());
  const style = built.get(name) ?? {
    ...music,
    instruments: { ...sharedInstruments(), ...instruments(sharedInstruments()) },
    stingers: {},
    chordStingers: stingers,
  };
  built.set(name, style);
  return style;
}
