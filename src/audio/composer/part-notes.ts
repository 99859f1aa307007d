import { clamp } from '../../core/math.js';
import type { Instrument } from '../styles/index.js';
import { inChord } from '../theory/chords.js';
import { hitsIn, STEPS_PER_BAR } from '../theory/patterns.js';
import { fold } from '../theory/pitch.js';
import { semitonesOf } from '../theory/scales.js';
import type { LeadSheet } from './lead-sheet.js';
import type { MelodyNote } from './theme.js';
import { counterLineOf, isDescant, isMuddy, type Seat, voicingsOf } from './voice-leading.js';

/** A note of one part. */
export interface PartNote {
  /** In sixteenths, from the bar line. */
  step: number;
  length: number;
  /** A MIDI note; for a drum or a noise, semitones from the pitch at which it was recorded. */
  pitch: number;
  velocity: number;
}

/** A bar of a passage, as one instrument sees it. */
export interface Desk extends Omit<Seat, 'lowest'> {
  sheet: LeadSheet;
  bar: number;
  instrument: Instrument;
}

const VELOCITY: Record<string, number> = { X: 1, x: 0.7, o: 0.4, C: 0.65, c: 0.5 };
/** How hard each kind of line is played. A tune also leans into its high notes, by this much a semitone. */
const LINE_VELOCITY: Record<string, number> = { tune: 1, counter: 0.6, thirds: 0.6, octave: 0.55, echo: 0.4 };
const DESCANT = 0.75;
const LEAN = 0.015;
const ECHO_STEPS = 3;
const TOP_RUNG = 6;
/** A tune that lies lower than this is lost among the chords, so a low instrument plays it in its upper half. */
const TENOR = 58;
/** How far a tune may go below and above an instrument's lowest note. */
const REACH = [-5, 29] as const;

/** The pitch of the key note that puts a passage's tune in the middle of an instrument, or an octave from there. */
export function tonicFor(
  { key, melody, chords }: LeadSheet,
  lowest: number,
  octave: number,
): [tonic: number, middle: number] {
  const heights = melody.flatMap((notes, bar) =>
    notes.map(({ degree }) => semitonesOf(chords[bar]!.scale, degree)),
  );
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const middle = Math.round((low + high) / 2);
  const centred = fold(key + middle, clamp(TENOR, lowest + 7, lowest + 13)) - middle;
  const moved = centred + 12 * octave;
  const tonic = moved + low >= lowest + REACH[0] && moved + high <= lowest + REACH[1] ? moved : centred;
  return [tonic, tonic + middle];
}

/** A third below the tune, or a sixth or a fourth where a long note needs a tone of the chord. */
function inThirds(notes: MelodyNote[], root: number): MelodyNote[] {
  return notes.map((note) => {
    const below = note.length < 4 ? 2 : ([2, 5, 3].find((by) => inChord(note.degree - by, root)) ?? 2);
    return { ...note, degree: note.degree - below };
  });
}

/** The bar's tune, or a line that is made from it. */
export function lineNotes(word: string, desk: Desk, octave: number): PartNote[] {
  const { sheet, bar, instrument } = desk;
  const { scale, root } = sheet.chords[bar]!;
  const lowest = instrument.note ?? 0;
  const velocity = LINE_VELOCITY[word]!;
  if (word === 'counter') {
    const seat = { ...desk, lowest };
    const held = isDescant(sheet, seat) ? DESCANT : 1;
    return counterLineOf(sheet, seat)[bar]!.map(({ step, length, degree }) => ({
      step,
      length,
      pitch: sheet.key + semitonesOf(scale, degree),
      velocity: velocity * held,
    }));
  }
  const tune = sheet.melody[bar]!;
  if (tune.length === 0) return [];
  const [tonic, middle] = tonicFor(sheet, lowest, word === 'octave' ? 1 : octave);
  const delay = word === 'echo' ? ECHO_STEPS : 0;
  return (word === 'thirds' ? inThirds(tune, root) : tune).flatMap((note) => {
    const step = note.step + delay;
    const written = tonic + semitonesOf(scale, note.degree);
    const pitch = word === 'thirds' && written < lowest + REACH[0] ? written + 12 : written;
    const length = Math.min(note.length, STEPS_PER_BAR - step);
    return length > 0 ? { step, length, pitch, velocity: velocity * (1 + LEAN * (pitch - middle)) } : [];
  });
}

/**
 * The rungs of the chord that a figure plays. Each digit of `turnaround`, in base 3, turns one of its last three notes
 * another way from the note before.
 */
function rungsOf(digits: number[], turnaround: number | undefined): number[] {
  const rungs = digits.map((digit) => digit - 1);
  if (turnaround === undefined || rungs.length < 3) return rungs;
  for (let i = Math.max(1, rungs.length - 3); i < rungs.length; i++) {
    const from = rungs[i - 1]!;
    const near = [-1, 1, -2, 2, 3, -3].map((by) => from + by).filter((rung) => rung >= 0 && rung <= TOP_RUNG);
    rungs[i] = near[Math.floor(turnaround / 3 ** (rungs.length - 1 - i)) % 3] ?? rungs[i]!;
  }
  return rungs;
}

/** One bar of a pattern. `turnaround` (0..26) rewrites the last three notes of a figure, and `luck` is for each step. */
export function patternNotes(
  pattern: string,
  patternBar: number,
  desk: Desk,
  { turnaround, luck }: { turnaround: number | undefined; luck: (step: number) => number },
): PartNote[] {
  const { sheet, bar, instrument } = desk;
  const { note: lowest = 0, layer } = instrument;
  const { scale, root, bass, voicing } = sheet.chords[bar]!;
  const pitchOf = (degree: number): number => sheet.key + semitonesOf(scale, degree);
  const inRange = (degree: number): number => fold(pitchOf(degree), lowest);
  const ladder = voicing
    .slice(0, 3)
    .map((tone) => inRange(root + tone))
    .sort((a, b) => a - b);
  const hits = hitsIn(pattern, patternBar);
  const figure = hits.filter(({ sign }) => !isNaN(Number(sign)));
  const rungs = rungsOf(
    figure.map(({ sign }) => Number(sign)),
    turnaround,
  );
  let previous: number | undefined;
  return hits.flatMap((hit) => {
    const { step, length, sign } = hit;
    const velocity = VELOCITY[sign] ?? (step % 4 === 0 ? 1 : step % 2 === 0 ? 0.75 : 0.6);
    const at = (pitch: number): PartNote => ({ step, length, pitch: (previous = pitch), velocity });
    const digit = Number(sign);
    if (sign === '?') return luck(step) < 0.25 ? at((lowest && lowest + 12) + luck(step) * 40 - 5) : [];
    if (!lowest) return at(digit ? 2 * (digit - 5) : 0);
    if (sign === 'C' || sign === 'c') {
      const upper = voicingsOf(sheet, { ...desk, lowest })[bar]!;
      if (sign === 'C') return upper.map(at);
      // A voice that would crowd the lowest note goes up an octave.
      const low = inRange(bass);
      return [...new Set([low, ...upper.map((pitch) => (isMuddy(low, pitch) ? pitch + 12 : pitch))])].map(at);
    }
    if (sign === '<') {
      const next = sheet.chords[bar + 1]?.bass ?? 0;
      // It comes from the side that the bass is on, and never just repeats a note.
      const sides = inRange(bass) > inRange(next) ? [1, -1] : [-1, 1];
      const pitches = sides.map((side) => inRange(next) + pitchOf(next + side) - pitchOf(next));
      return at(pitches.find((pitch) => pitch !== (previous ?? inRange(bass)))!);
    }
    if (isNaN(digit)) return at(inRange(layer === 'bass' ? bass : root));
    if (layer === 'bass') {
      // Over an inversion, the fifth gives way to the root above.
      const degree =
        digit === 5 && bass !== root ? root + 7 : digit === 3 && bass !== root ? root + 4 : bass + digit - 1;
      return at(inRange(bass) + pitchOf(degree) - pitchOf(bass));
    }
    const rung = rungs[figure.indexOf(hit)]!;
    return at(ladder.at(rung % 3)! + 12 * Math.floor(rung / 3));
  });
}
