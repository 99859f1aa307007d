import { type Material, type Place, placeIn } from '../form/index.js';
import type { ThemeCharacter } from '../styles/index.js';
import { nearestChordTone } from '../theory/chords.js';
import { BARS_PER_PHRASE, hitsIn, STEPS_PER_BAR } from '../theory/patterns.js';
import { composeTune, type Melody, type MelodyNote, SONG } from './theme.js';

/** What a bar's chord has to be, for the phrase to make sense. */
export type Goal = 'home' | 'dominant' | undefined;

/** The tune of a passage, and the cadences that it asks for. */
export interface Line {
  melody: Melody;
  goals: Goal[];
}

/** Where tunes come from: the seed, or else the style's own. */
export interface TuneSource {
  seed: number;
  character: ThemeCharacter | undefined;
  written: readonly string[] | undefined;
}

const PERIOD: Goal[] = ['home', undefined, undefined, 'dominant', 'home', undefined, 'dominant', 'home'];
const DOMINANT = 4;
const REMEMBERED = 12;
const TOP_OF_CLIMB = 12;
const WHOLE_TUNES: Material[] = ['theme', 'second', 'episode'];

export function transposed(notes: MelodyNote[], by: number): MelodyNote[] {
  return notes.map((note) => ({ ...note, degree: note.degree + by }));
}

function held(degree: number | undefined): MelodyNote[] {
  return degree === undefined ? [] : [{ step: 0, length: 12, degree }];
}

/** A written tune of four bars is played twice. Its contrast is another of them, upside down. */
function writtenTune(tunes: readonly string[], material: Material, round: number): Melody {
  const number =
    { second: 1, episode: 2 + Math.floor(round / 3), contrast: 1 + round }[material as string] ?? 0;
  const bars = PERIOD.map((_, bar) => hitsIn(tunes[number % tunes.length]!, bar));
  const signs = bars.flat().map(({ sign }) => Number(sign));
  const mirror = material === 'contrast' ? Math.min(...signs) + Math.max(...signs) : undefined;
  return bars.map((hits) =>
    hits.map(({ step, length, sign }) => ({
      step,
      length,
      degree: (mirror === undefined ? +sign : mirror - +sign) - 1,
    })),
  );
}

function composed(seed: number, character: ThemeCharacter, material: Material, round: number): Melody {
  if (material === 'second') return composeTune(character, `${seed} second`, '');
  if (material === 'contrast')
    return composeTune({ ...character, motifs: character.answers }, `${seed} contrast ${round}`, '');
  return composeTune(character, `${seed}`, material === 'episode' ? `episode ${round}` : '');
}

/** A tune takes milliseconds to compose, and most passages want one that was heard lately. */
const lately = /* @__PURE__ */ new WeakMap<ThemeCharacter, Map<string, Melody>>();

function wholeTune(
  { seed, character = SONG, written }: TuneSource,
  material: Material,
  round: number,
): Melody {
  if (written) return writtenTune(written, material, round);
  const name = `${seed} ${material} ${material === 'theme' || material === 'second' ? '' : round}`;
  const tunes = lately.get(character) ?? new Map<string, Melody>();
  const tune = tunes.get(name) ?? composed(seed, character, material, round);
  tunes.delete(name);
  lately.set(character, tunes.set(name, tune));
  if (tunes.size > REMEMBERED) tunes.delete(tunes.keys().next().value!);
  return tune;
}

/** One half of a bar, stretched over a whole one. */
function augmented(notes: MelodyNote[], half: number): MelodyNote[] {
  return notes.flatMap(({ step, length, degree }) => {
    const from = Math.max(0, 2 * step - half * STEPS_PER_BAR);
    const to = Math.min(STEPS_PER_BAR, 2 * (step + length) - half * STEPS_PER_BAR);
    return to > from ? { step: from, length: to - from, degree } : [];
  });
}

/** The motif climbs a step at a time: at first with a breath after it, then bar upon bar. */
function sequence([motif = [], answer = []]: Melody, bars: number): Melody {
  const breathing = bars >= 8 ? 2 * Math.floor(bars / 4) : 0;
  const rungs = Math.max(3, Math.min(5, TOP_OF_CLIMB - Math.max(0, ...motif.map(({ degree }) => degree))));
  let [by, last] = [-1, motif.at(-1)?.degree ?? 0];
  return Array.from({ length: bars }, (_, bar) => {
    if (bar === bars - 1) return held(nearestChordTone(last + 1, DOMINANT, 1));
    if (bar < breathing && bar % 2 === 1) return transposed(held(answer[0]?.degree), by);
    // A very long passage starts the climb again, where it would go out of reach.
    const notes = transposed(motif, (by = (by + 1) % rungs));
    last = notes.at(-1)?.degree ?? last;
    return notes;
  });
}

/** A quotation is of the tune that the round began with, so that each round has one subject and the theme gets a rest. */
function quotedAt({ form, index, round }: Place): Material {
  const earlier = form.slice(0, index).map((_, i) => placeIn(form, i, round).passage.tune);
  return earlier.find((tune) => tune && WHOLE_TUNES.includes(tune)) ?? 'theme';
}

/** What the tune's players have in a passage. */
export function lineFor(source: TuneSource, material: Material, place: Place): Line {
  const { bars } = place.passage;
  const isWhole = material === 'contrast' || WHOLE_TUNES.includes(material);
  const tune = wholeTune(source, isWhole ? material : quotedAt(place), place.round);
  const each = <Item>(make: (bar: number) => Item): Item[] =>
    Array.from({ length: bars }, (_, bar) => make(bar));
  const open = each((bar): Goal => (bar === bars - 1 ? 'dominant' : bar === 0 ? 'home' : undefined));
  switch (material) {
    case 'sequence':
      return { melody: sequence(tune, bars), goals: open };
    case 'slow':
      return { melody: each((bar) => augmented(tune[(bar >> 1) % tune.length]!, bar % 2)), goals: open };
    case 'fragment': {
      // The second phrase recalls the tune's third bar, so the two make its first half, with the gaps left in.
      const melody = each((bar) => {
        const from = 2 * (Math.floor(bar / BARS_PER_PHRASE) % 2);
        return [tune[from]!, held(tune[from + 1]![0]?.degree)][bar % BARS_PER_PHRASE] ?? [];
      });
      return { melody, goals: open };
    }
    default: {
      const at = (bar: number): number => (material === 'ending' ? bar + 7 * bars : bar) % tune.length;
      return { melody: each((bar) => tune[at(bar)]!), goals: each((bar) => PERIOD[at(bar)]) };
    }
  }
}
