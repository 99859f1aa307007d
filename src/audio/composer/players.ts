import { castAt, FIGHT_LEVEL, type Place, type Player, type Role } from '../form/index.js';
import type { FullArrangement, FullStyle, Instrument, Layer } from '../styles/index.js';
import { BARS_PER_PHRASE, hitsIn, LINE_WORDS } from '../theory/patterns.js';
import { PART_OF } from './layers.js';

/** An instrument's part in one phrase. */
export interface Part {
  instrument: string;
  pattern: string;
  role: Role | 'ambience';
}

export interface Band {
  style: FullStyle;
  arrangement: FullArrangement;
  level: number;
  seed: number;
  /** Layers that are too quiet to be left alone with anything. */
  faint: readonly Layer[];
  /** The fills take the place of their instruments' parts. */
  isFill: boolean;
}

const CYMBALS = /\b(hat|openHat|ride|crash|shaker|tambourine|triangle|woodblock|cowbell|rim)$/;

function roleOf(name: string, { layer, loop }: Instrument, pattern: string): Role {
  if (pattern === 'tune') return 'tune';
  if (LINE_WORDS.includes(pattern)) return 'line';
  if (layer === 'percussion') return CYMBALS.test(name) ? 'cymbal' : 'drum';
  if (layer === 'bass') return 'bass';
  if (layer !== 'arpeggio' && /c/i.test(pattern) && !/\d/.test(pattern)) return 'chord';
  return loop && layer !== 'arpeggio' ? 'line' : 'figure';
}

/** The beats that a pattern marks in every one of its bars. */
export function beatsOf(pattern: string): number[] {
  if (LINE_WORDS.includes(pattern)) return [];
  const bars = pattern.split('|').map((bar) => hitsIn(bar, 0));
  return [0, 4, 8, 12].filter((beat) =>
    bars.every((hits) => hits.some(({ step, sign }) => step === beat && sign !== '?')),
  );
}

function isSilent(pattern: string): boolean {
  return !/[^ .|]/.test(pattern);
}

function pickFrom(patterns: string | readonly string[] = [], luck: number): string | undefined {
  const list = [patterns].flat().filter((pattern) => pattern !== 'tune');
  return list[Math.floor(luck * list.length)];
}

/** Who plays what in a bar. `luck` is fixed for the phrase, and picks from each part's list. */
export function partsAt(place: Place, band: Band, luck: (part: number) => number): Part[] {
  const { style, arrangement, level, seed, faint, isFill } = band;
  const named = arrangement.passages[place.passage.name] ?? {};
  const always: Part[] = [];
  const players: (Player & { instrument: string; pattern: string })[] = [];
  const fillsOnly = Object.fromEntries(Object.keys(arrangement.fills).map((name) => [name, '.']));
  Object.entries({ ...fillsOnly, ...arrangement.parts, ...named }).forEach(([instrument, given], i) => {
    const list = [given].flat();
    const turn = list.includes('tune') ? list.indexOf('tune') : undefined;
    const own = pickFrom(list, luck(i)) ?? 'tune';
    // A passage's part that is written out for whole phrases, such as a roll, has its own endings.
    const endsItself = Object.hasOwn(named, instrument) && own.split('|').length >= BARS_PER_PHRASE;
    const fill = isFill && !endsItself ? pickFrom(arrangement.fills[instrument], luck(-1)) : undefined;
    const pattern = fill ?? own;
    const described = style.instruments[instrument]!;
    const rests = isSilent(pattern) && !Object.hasOwn(arrangement.fills, instrument);
    const role = rests ? 'tune' : roleOf(instrument, described, pattern);
    const isAmbience = PART_OF[described.layer] !== 'music' || given === style.ambience[instrument];
    if (isAmbience) always.push({ instrument, pattern, role: 'ambience' });
    else
      players.push({
        instrument,
        pattern,
        role,
        turn,
        beats: beatsOf(pattern),
        stays: Object.hasOwn(named, instrument),
      });
  });

  // A faint part plays along where the whole band would have it, but is never relied on.
  const isFaint = ({ instrument }: { instrument: string }): boolean =>
    faint.includes(style.instruments[instrument]!.layer);
  const whole = castAt(place, players, { seed });
  const cast = castAt(
    place,
    players.filter((player) => !isFaint(player)),
    { seed, keepPulse: level >= FIGHT_LEVEL },
  );
  const soloists = [...cast.soloists, ...whole.soloists.filter(isFaint)];
  return [
    ...always,
    ...cast.accompanists,
    ...whole.accompanists.filter(isFaint),
    ...soloists.map(({ instrument }): Part => ({ instrument, pattern: 'tune', role: 'tune' })),
  ];
}
