import { clamp } from '../../../core/math.js';
import { randomAt } from '../../../core/random.js';
import { arrangementFor, BARS_PER_PHRASE, type FullStyle, instrumentsIn } from '../../styles/index.js';
import { type Beats, EPSILON } from '../../transport/types.js';
import type { Swing } from '../analysis/feel.js';
import type { ChordSpan } from '../analysis/harmony.js';
import { pitchQuantile } from '../analysis/lines.js';
import { pitchClass } from '../../theory/pitch.js';
import { type Note, type SequenceBar } from '../sequence.js';
import { countLeading, latest } from '../sorted.js';
import type { Addition } from './parts.js';
import { fitPattern, type Stroke } from './rhythm.js';

/** A note of the style's, in the sequence's beats. A drum's pitch is in semitones from its own. */
export interface AddedNote {
  readonly instrument: string;
  readonly beat: Beats;
  readonly held: Beats;
  readonly pitch: number;
  readonly velocity: number;
}

type Sounding = Pick<Note, 'beat' | 'held' | 'pitch'>;

/** All that the added notes of one bar depend on. */
export interface Setting {
  readonly style: FullStyle;
  readonly level: number;
  readonly bar: SequenceBar;
  readonly index: number;
  readonly swing: Swing;
  readonly changes: readonly ChordSpan[];
  /** The file's notes that sound in the bar, or within `LOOK_AHEAD` of its end. */
  readonly tune: readonly Sounding[];
  readonly bass: readonly Sounding[];
}

/** The style's instrument for each pitched addition, and the lowest and highest pitch that it is given. */
export const ADDED_INSTRUMENTS = {
  pad: { name: 'pad', range: [43, 69] },
  'broken chords': { name: 'keys', range: [50, 81] },
  bass: { name: 'bass', range: [33, 63] },
  ostinato: { name: 'arp', range: [57, 93] },
  doubling: { name: 'horn', range: [41, 84] },
} as const;

/** No added note lasts longer than this past its bar. */
export const LOOK_AHEAD: Beats = 4;

const ACCENTS: Record<string, number> = { X: 1, x: 0.7, o: 0.4 };
/** For a style that has no pattern of its own to offer. */
const PLAIN = { bass: '1.5.', ostinato: '13243524' };
const BROKEN_CHORDS = '1234-3-2 | 1324-3-2';
/** An added note ends this long before a note of the tune that it would clash with. */
const CLEARANCE: Beats = 0.05;

/** A semitone or a tritone, in any octave. */
export function clashes(a: number, b: number): boolean {
  return [1, 6, 11].includes(pitchClass(a - b));
}

function fold(pitch: number, lowest: number): number {
  return lowest + pitchClass(pitch - lowest);
}

function chordAt({ changes }: Setting, beat: Beats): readonly number[] {
  return latest(changes, beat + EPSILON)!.harmony.chord;
}

/** For how long a pitch can sound from `beat` on before its chord ends or the tune clashes with it. */
function roomFor({ tune, changes }: Setting, pitch: number, beat: Beats): Beats {
  let end = latest(changes, beat + EPSILON)!.end;
  for (const note of tune) {
    const isAhead = note.beat + note.held > beat + EPSILON;
    if (isAhead && clashes(note.pitch, pitch)) end = Math.min(end, note.beat - CLEARANCE);
  }
  return end - beat;
}

/** Plays a stroke on the first of `pitches` that leaves the tune alone for most of it. It may have to rest. */
function place(setting: Setting, instrument: string, stroke: Stroke, pitches: number[]): AddedNote[] {
  const { beat, length, sign, sixteenth } = stroke;
  const pitch = pitches.find((it) => roomFor(setting, it, beat) >= Math.min(0.4, 0.6 * length));
  if (pitch === undefined) return [];
  const velocity = ACCENTS[sign] ?? [0.95, 0.6, 0.75, 0.6][sixteenth]!;
  return [
    { instrument, beat, pitch, velocity, held: Math.min(0.95 * length, roomFor(setting, pitch, beat)) },
  ];
}

/** The style's pattern for an instrument. Each four bars pick one, and end on a fill if there is one. */
function patternOf({ style, level, index, bar }: Setting, instrument: string): string | undefined {
  const place = bar.pulses.length === 2 ? index >> 1 : index;
  const { parts, fills } = arrangementFor(style, level, '');
  const choices = [(place % BARS_PER_PHRASE === 3 && fills[instrument]) || parts[instrument] || []].flat();
  const pattern = choices[Math.floor(place / BARS_PER_PHRASE) % choices.length];
  return pattern === '.' || pattern === 'tune' ? undefined : pattern;
}

/** The drums that a style plays at any level. */
export function addedDrums(style: FullStyle): string[] {
  return [...new Set(style.levels.flatMap(instrumentsIn))].filter((name) => {
    const { layer, note } = style.instruments[name]!;
    return layer === 'percussion' && !note;
  });
}

function strokesOf(setting: Setting, addition: keyof typeof PLAIN | 'broken chords'): Stroke[] {
  const pattern =
    addition === 'broken chords'
      ? BROKEN_CHORDS
      : (patternOf(setting, ADDED_INSTRUMENTS[addition].name) ?? PLAIN[addition]);
  return fitPattern(pattern, setting.bar, setting.index, setting.swing);
}

/** Holds each chord under the tune. A tone that the tune passes close by steps aside, and returns on a later beat. */
function pad(setting: Setting): AddedNote[] {
  const { bar, tune } = setting;
  const lowest = clamp((pitchQuantile(tune, 0) || 72) - 14, 52, 58);
  const end = bar.start + bar.beats;
  const notes: AddedNote[] = [];
  let beat = bar.start;
  for (const pulse of bar.pulses) {
    const [root, ...upper] = chordAt(setting, beat);
    for (const pitch of [fold(root!, 43), ...upper.slice(0, 2).map((tone) => fold(tone, lowest))]) {
      const isHeld = notes.some((note) => note.pitch === pitch && note.beat + note.held > beat + EPSILON);
      const held = Math.min(end - beat, roomFor(setting, pitch, beat));
      if (!isHeld && held >= 0.9 * pulse)
        notes.push({ instrument: 'pad', beat, held, pitch, velocity: 0.55 });
    }
    beat += pulse;
  }
  return notes;
}

/** A pattern's digits count up through the chord, three to the octave, as they do in the built-in music. */
function figure(setting: Setting, addition: 'broken chords' | 'ostinato'): AddedNote[] {
  const { name, range } = ADDED_INSTRUMENTS[addition];
  return strokesOf(setting, addition).flatMap((stroke) => {
    const tones = chordAt(setting, stroke.beat).slice(0, 3);
    const ladder = tones.map((tone) => fold(tone, range[0])).sort((a, b) => a - b);
    const rung = (Number(stroke.sign) || 1) - 1;
    const pitches = [rung, rung + 1, rung + 2].map((it) => ladder[it % 3]! + 12 * Math.floor(it / 3));
    return place(
      setting,
      name,
      stroke,
      pitches.map((it) => (it > range[1] ? fold(it, range[1] - 11) : it)),
    );
  });
}

/** The style's rhythm on the chord's root, or on the note that the file's own bass is playing. */
function bass(setting: Setting): AddedNote[] {
  const lowest = ADDED_INSTRUMENTS.bass.range[0];
  return strokesOf(setting, 'bass').flatMap((stroke) => {
    const { beat, sign } = stroke;
    const tones = chordAt(setting, beat).map((tone) => fold(tone, lowest));
    const [root, third, fifth] = tones as [number, number, number];
    const next = countLeading(setting.bass, (note) => note.beat <= beat + 0.1);
    const written = setting.bass[next - 1];
    if (!written) {
      const wanted = { 3: third, 5: fifth, 8: root + 12, '<': fifth }[sign] ?? root;
      return place(setting, 'bass', stroke, [wanted, root, fifth, third]);
    }
    const length = Math.min(stroke.length, (setting.bass[next]?.beat ?? Infinity) - beat);
    return place(setting, 'bass', { ...stroke, length }, [
      fold(written.pitch, lowest) + (sign === '8' ? 12 : 0),
    ]);
  });
}

function drums(setting: Setting): AddedNote[] {
  const { style, bar, index, swing } = setting;
  return addedDrums(style).flatMap((instrument) =>
    fitPattern(patternOf(setting, instrument) ?? '.', bar, index, swing).map(({ beat, length, sign }) => {
      const pitch = Number(sign) ? 2 * (Number(sign) - 5) : 0;
      return { instrument, beat, held: length, pitch, velocity: ACCENTS[sign] ?? 0.7 };
    }),
  );
}

/** The tune again, an octave away, on the style's brass. */
function doubling(setting: Setting): AddedNote[] {
  const { bar, tune } = setting;
  const { name, range } = ADDED_INSTRUMENTS.doubling;
  return tune.flatMap((note) => {
    const pitch =
      note.pitch < range[0] + 12 ? note.pitch + 12 : note.pitch - (note.pitch > range[1] + 12 ? 24 : 12);
    const others = tune.filter((it) => clashes(it.pitch, pitch) && it.beat + it.held > note.beat + EPSILON);
    const held = Math.min(
      note.held,
      bar.start + bar.beats + LOOK_AHEAD - note.beat,
      ...others.map((it) => it.beat - note.beat),
    );
    const isOwn =
      note.beat >= bar.start && note.beat < bar.start + bar.beats && pitch >= range[0] && pitch <= range[1];
    return isOwn && held >= 0.2 ? [{ instrument: name, beat: note.beat, held, pitch, velocity: 0.8 }] : [];
  });
}

/** The notes that an addition plays in one bar, in order. A pure function. */
export function addedNotes(addition: Addition, setting: Setting): AddedNote[] {
  const notes =
    addition === 'broken chords' || addition === 'ostinato'
      ? figure(setting, addition)
      : { pad, bass, drums, doubling }[addition](setting);
  return notes
    .map((note, i) => ({ ...note, velocity: note.velocity * (0.88 + 0.12 * randomAt(setting.index, i)) }))
    .sort((a, b) => a.beat - b.beat);
}
