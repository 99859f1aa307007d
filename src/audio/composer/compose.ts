import { KEYS } from '../../core/profile/sound.js';
import { randomAt } from '../../core/random.js';
import { FIGHT_LEVEL, type Place, type Progress, strengthAt } from '../form/index.js';
import { arrangementFor, type FullStyle, type Layer } from '../styles/index.js';
import type { Harmony } from '../theory/harmony.js';
import { BARS_PER_PHRASE, LINE_WORDS, STEPS_PER_BAR } from '../theory/patterns.js';
import { pitchClass, wrap } from '../theory/pitch.js';
import { semitonesOf } from '../theory/scales.js';
import type { LeadSheet } from './lead-sheet.js';
import { lineNotes, type PartNote, patternNotes, tonicFor } from './part-notes.js';
import { beatsOf, type Part, partsAt } from './players.js';

/** What the game asks of the music. */
export interface Scene {
  style: FullStyle;
  seed: number;
  /** The home key, in semitones above C. */
  key: number;
  roomType: string;
  level: number;
  /** Layers that are silent, or too quiet to be left alone with anything. */
  faint: readonly Layer[];
}

/** Everything that a bar's notes depend on. */
export interface BarState {
  /** The bars, and the phrases, that came before it. */
  readonly bar: number;
  readonly phrase: number;
  readonly scene: Scene;
  readonly progress: Progress;
  readonly sheet: LeadSheet;
}

export interface Note extends PartNote {
  instrument: string;
  role: Part['role'];
  /** How much stronger the passage is where the note ends than where it begins. */
  growth: number;
}

const FLOURISH = '1234 2345 3456 4567';
/** Chords and figures hold back while somebody has the tune. */
const UNDER_TUNE = 0.85;
/** Those who share the tune each play softer, so that together they gain a quarter of what they would. */
const DOUBLING = 0.375;
/** In a breath, the last chord and the tune's last note are held no further than this. */
const BREATH_STEP = 10;
const BEAT = 4;

/** The key, scale and chord of a bar. */
export function harmonyOf({ key, chords }: LeadSheet, bar: number): Harmony {
  const { scale, root, voicing } = chords[bar]!;
  const classesOf = (degrees: readonly number[]): number[] => [
    ...new Set(degrees.map((degree) => pitchClass(key + semitonesOf(scale, degree)))),
  ];
  // A ninth is listed as a second, where `playNote` counts it.
  const tones = [0, ...voicing].map((tone) => wrap(tone, 7)).sort((a, b) => a - b);
  return {
    key: KEYS[key]!,
    scale: classesOf([0, 1, 2, 3, 4, 5, 6]),
    chord: classesOf(tones.map((tone) => root + tone)),
  };
}

/** The bar as it is played: everybody answers a rise, whatever the form had in mind, and lands it on the next downbeat. */
function asPlayed({ place, rise, arrives }: Progress): Place {
  return rise || arrives ? { ...place, passage: { ...place.passage, play: 'all', breath: false } } : place;
}

/** Where there are no drums to fill on a rise, the busiest figure sweeps upward. */
function withFlourish(parts: Part[]): Part[] {
  const [sweeper] = parts
    .filter(({ role }) => role === 'figure')
    .sort((a, b) => beatsOf(b.pattern).length - beatsOf(a.pattern).length);
  return parts.map((part) => (part === sweeper ? { ...part, pattern: FLOURISH } : part));
}

function breathe(notes: PartNote[], role: Part['role']): PartNote[] {
  if (role === 'tune') return notes.map((note) => (note.step < 8 ? cut(note, BREATH_STEP + 2) : note));
  return notes.filter(({ step }) => step === 0).map((note) => cut(note, BREATH_STEP));
}

function cut(note: PartNote, end: number): PartNote {
  return { ...note, length: Math.min(note.length, end - note.step) };
}

/** A held note of the accompaniment rests where the tune dwells a semitone from it. */
function clearOfTune(notes: Note[]): Note[] {
  const dwelt = notes.filter(({ role, length }) => role === 'tune' && length > BEAT);
  const rubs = (held: Note, sung: Note): boolean =>
    Math.abs(held.pitch - sung.pitch) === 1 &&
    Math.min(held.step + held.length, sung.step + sung.length) - Math.max(held.step, sung.step) > BEAT;
  const yields = ({ role }: Note): boolean => role === 'chord' || role === 'line';
  return notes.filter((note) => !(yields(note) && dwelt.some((sung) => rubs(note, sung))));
}

/** Every layer's notes in one bar, whether or not the layer is heard. A pure function. */
export function composeBar({ bar: count, phrase, scene, progress, sheet }: BarState): Note[] {
  const { style, seed, level, roomType, faint } = scene;
  const place = asPlayed(progress);
  const { passage, bar } = place;
  const arrangement = arrangementFor(style, level, roomType);
  const chance = (...keys: number[]): number => randomAt(seed, phrase, ...keys);
  const endsPhrase = bar % BARS_PER_PHRASE === BARS_PER_PHRASE - 1;
  const breathes = passage.breath && bar === passage.bars - 1 && level < FIGHT_LEVEL;
  const rises = progress.rise === 'new';

  // A passage's own parts may be a rest, which is no answer to a rise.
  const band = {
    style,
    level,
    seed,
    faint,
    isFill: endsPhrase || rises,
    arrangement: progress.rise ? { ...arrangement, passages: {} } : arrangement,
  };
  const cast = partsAt(place, band, (part) => chance(5, part));
  const parts = rises && Object.keys(arrangement.fills).length === 0 ? withFlourish(cast) : cast;
  // Of 27 turnarounds, a phrase ends on one that the 26 before it did not, so no phrase comes back exactly.
  const turnaround = endsPhrase && !rises ? (seed + phrase * 10) % 27 : undefined;

  const lowestOf = (word: string, among: Part[]): number[] =>
    among.flatMap(({ instrument, pattern }) =>
      pattern === word ? (style.instruments[instrument]!.note ?? 0) : [],
    );
  const tonics = lowestOf('tune', parts).map((lowest) => tonicFor(sheet, lowest, passage.octave)[0]);
  const soloists = tonics.length;
  const underTune = soloists > 0 && sheet.melody[bar]!.length > 0 ? UNDER_TUNE : 1;
  const balance: Partial<Record<Part['role'], number>> = {
    chord: underTune,
    figure: underTune,
    tune: soloists ** -DOUBLING,
  };
  const strengthOf = (step: number): number => {
    const written = strengthAt(passage.dynamics, (bar + step / STEPS_PER_BAR) / passage.bars);
    const floor = progress.rise ? strengthAt('mf f', step / STEPS_PER_BAR) : progress.arrives ? 1 : 0;
    return Math.max(written, floor);
  };

  const notes = parts.flatMap(({ instrument, pattern, role }, part) => {
    const isMusic = role !== 'ambience';
    if (progress.ended && isMusic) return [];
    const rivals = lowestOf('counter', parts.slice(0, part));
    const desk = { sheet, bar, instrument: style.instruments[instrument]!, tonics, rivals };
    // A pattern starts with its passage, unless it is too long to finish there. A crash lands a rise.
    const runsOn = !isMusic || pattern.split('|').length > Math.max(passage.bars, 8);
    const patternBar = runsOn ? count : progress.arrives && role === 'cymbal' ? 0 : bar;
    const luck = (step: number): number => randomAt(seed, count, part, step);
    const written = LINE_WORDS.includes(pattern)
      ? lineNotes(pattern, desk, passage.octave)
      : patternNotes(pattern, patternBar, desk, { turnaround, luck });
    const given = [arrangement.dynamics[instrument] ?? 1].flat().at(pattern === 'tune' ? -1 : 0)!;
    const force = given * (balance[role] ?? 1);
    return (breathes && isMusic ? breathe(written, role) : written).map((note) => ({
      ...note,
      instrument,
      role,
      velocity: note.velocity * force * (isMusic ? strengthOf(note.step) : 1),
      growth: isMusic ? strengthOf(note.step + note.length) / strengthOf(note.step) : 1,
    }));
  });
  return sheet.isHarmonized ? clearOfTune(notes) : notes;
}
