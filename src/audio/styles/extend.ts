import { isRecord } from '../../core/json.js';
import { type Forms, STANDARD_FORMS } from '../form/index.js';
import { type BuiltInStyle, standInsOf, VOICES } from './built-in/index.js';
import type { FullStyle, Instrument, Style } from './types.js';

/** A user's style that has passed its checks. */
export interface CheckedStyle {
  parent: BuiltInStyle;
  instruments: Record<string, Partial<Instrument>>;
  /** Of its own instruments and the inherited ones. */
  names: string[];
  music: Omit<Style, 'extends' | 'instruments'>;
}

/** These always change the built-in instrument. Any other name is free for a whole one of the user's. */
// prettier-ignore
const CORE_INSTRUMENTS = [
  ...VOICES, 'stab', 'kick', 'snare', 'tom', 'hat', 'crash', 'boom', 'smack',
  'air', 'wind', 'roar', 'heart', 'hiss', 'drip', 'creak', 'siren', 'whisper', 'shriek',
];

/** A style that replaces the room themes still needs music for these. */
const SCREENS = ['TITLE', 'VICTORY', 'DEFEAT'];

/** Where a built-in instrument goes when one of the user's takes its name. */
function setAside(name: string): string {
  return `built-in ${name}`;
}

/** The instrument that a name of ours stands for, such as General MIDI's `flute`: never a namesake of the user's. */
export function builtInInstrument({ instruments }: FullStyle, name: string): string {
  return Object.hasOwn(instruments, setAside(name)) ? setAside(name) : name;
}

/** Music names an instrument by a key or by a whole string, and no pattern is spelt like one. */
function renamed<Data>(data: Data, names: Map<string, string>): Data {
  if (typeof data === 'string') return (names.get(data) ?? data) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => renamed(item, names)) as Data;
  if (!isRecord(data)) return data;
  const entries = Object.entries(data).map(([key, value]) => [renamed(key, names), renamed(value, names)]);
  return Object.fromEntries(entries) as Data;
}

function changed(builtIn: Instrument, given: Partial<Instrument>): Instrument {
  // These two suit the built-in patch, and would only dull another.
  const { touch: _touch, sampleRate: _sampleRate, ...rest } = builtIn;
  const { layer = builtIn.layer, patch = builtIn.patch, duration = builtIn.duration } = given;
  return { ...(given.patch ? rest : builtIn), ...given, layer, patch, duration };
}

/** A user's form replaces the levels' passages, and keeps the rest. Even with none, the music ends after a defeat. */
function formOver(inherited: Forms, own: Forms | undefined): Forms {
  if (!own) return inherited;
  const names = Object.keys(own);
  const isLevel = (name: string): boolean => !isNaN(Number(name));
  const isKept = (name: string): boolean =>
    names.length === 0 ? name === 'DEFEAT' : !(isLevel(name) && names.some(isLevel));
  return { ...Object.fromEntries(Object.entries(inherited).filter(([name]) => isKept(name))), ...own };
}

/** Lays a user's style over a built-in one. It hears each instrument that it changes, and its own only where it asks. */
export function extend(base: FullStyle, { parent, instruments: own, music }: CheckedStyle): FullStyle {
  const { instruments: builtIn, ...baseMusic } = base;
  const instruments = { ...builtIn };
  const names = new Map<string, string>();
  for (const [name, given] of Object.entries(own)) {
    const namesake = Object.hasOwn(builtIn, name) ? builtIn[name] : undefined;
    const isOwn = given.layer && given.patch && given.duration && !CORE_INSTRUMENTS.includes(name);
    instruments[name] = namesake && !isOwn ? changed(namesake, given) : (given as Instrument);
    if (namesake && isOwn) {
      instruments[setAside(name)] = namesake;
      names.set(name, setAside(name));
    }
  }
  for (const [standIn, voice] of Object.entries(standInsOf(parent)))
    if (own[voice] && (!own[standIn] || names.has(standIn))) names.set(standIn, voice);

  const inherited = renamed(baseMusic, names);
  const screens = Object.entries(inherited.rooms).filter(([room]) => SCREENS.includes(room));
  return {
    ...inherited,
    ...Object.fromEntries(Object.entries(music).filter(([, value]) => value !== undefined)),
    instruments,
    rooms: music.rooms ? { ...Object.fromEntries(screens), ...music.rooms } : inherited.rooms,
    form: formOver(inherited.form ?? STANDARD_FORMS, music.form),
    ambience: { ...inherited.ambience, ...music.ambience },
    stingers: { ...inherited.stingers, ...music.stingers },
    chordStingers: { ...inherited.chordStingers, ...music.chordStingers },
  };
}
