import { clamp } from '../../../core/math.js';
import { pitchClass } from '../../theory/pitch.js';
import { type Beats, EPSILON } from '../../transport/types.js';
import { pitchQuantile } from '../analysis/lines.js';
import type { ChordSpan } from '../piece.js';
import { countLeading, latest } from '../sorted.js';
import { fitPattern, type Stroke } from './rhythm.js';
import { ACCENTS, type AddedNote, LEEWAY, LOOK_AHEAD, patternOf, type Setting } from './setting.js';

/** The style's instrument for each pitched addition, and the lowest and highest pitch that it is given. */
export const ADDED_INSTRUMENTS = {
  pad: { name: 'pad', range: [43, 69] },
  'broken chords': { name: 'keys', range: [50, 81] },
  bass: { name: 'bass', range: [33, 63] },
  ostinato: { name: 'arp', range: [57, 93] },
  doubling: { name: 'horn', range: [41, 84] },
} as const;

/** For a style that has no pattern of its own to offer. */
const PLAIN = { bass: '1.5.', ostinato: '13243524' };
const BROKEN_CHORDS = ['1234-3-2 | 1324-3-2', '1-3-4-3- | 2-4-5-43', '13-24-3- | 13-25-4-'];
/** An added note ends this long before a note of the tune that it would clash with. */
const CLEARANCE: Beats = 0.05;

/** A semitone or a tritone, in any octave. */
function clashes(a: number, b: number): boolean {
  return [1, 6, 11].includes(pitchClass(a - b));
}

function fold(pitch: number, lowest: number): number {
  return lowest + pitchClass(pitch - lowest);
}

/** A stroke that comes a little early belongs to the chord that it meant. */
function spanAt({ chords }: Setting, beat: Beats): ChordSpan {
  return latest(chords, beat + LEEWAY + EPSILON)!;
}

function chordAt(setting: Setting, beat: Beats): readonly number[] {
  return spanAt(setting, beat).harmony.chord;
}

/** For how long a pitch can sound from `beat` on before its chord ends or the file clashes with it. */
function roomFor(setting: Setting, pitch: number, beat: Beats): Beats {
  let { end } = spanAt(setting, beat);
  for (const note of setting.exposed) {
    const isAhead = note.beat + note.held > beat + EPSILON;
    if (isAhead && clashes(note.pitch, pitch)) end = Math.min(end, note.beat - CLEARANCE);
  }
  return end - beat;
}

/** Plays a stroke on the first of `pitches` that leaves the tune alone for most of it. It may have to rest. */
function place(setting: Setting, key: string, stroke: Stroke, pitches: number[]): AddedNote[] {
  const { beat, length, sign, sixteenth } = stroke;
  const pitch = pitches.find((it) => roomFor(setting, it, beat) >= Math.min(0.4, 0.6 * length));
  if (pitch === undefined) return [];
  const velocity = ACCENTS[sign] ?? [0.95, 0.6, 0.75, 0.6][sixteenth]!;
  return [{ key, beat, pitch, velocity, held: Math.min(0.95 * length, roomFor(setting, pitch, beat)) }];
}

function strokesOf(setting: Setting, addition: keyof typeof PLAIN | 'broken chords'): Stroke[] {
  const pattern =
    addition === 'broken chords'
      ? BROKEN_CHORDS[setting.variation % BROKEN_CHORDS.length]!
      : (patternOf(setting, ADDED_INSTRUMENTS[addition].name) ?? PLAIN[addition]);
  return fitPattern(pattern, setting);
}

/** Holds each chord under the tune, in one of a few voicings. A tone that the tune passes close by steps aside, and returns on a later beat. */
export function pad(setting: Setting): AddedNote[] {
  const { bar, tune, variation } = setting;
  const lowest = clamp((pitchQuantile(tune, 0) || 72) - 14, 52, 58) - 3 * (variation % 2);
  const end = bar.start + bar.beats;
  const notes: AddedNote[] = [];
  let beat = bar.start;
  for (const pulse of bar.pulses) {
    const [root, ...upper] = chordAt(setting, beat);
    const tones = [...upper.slice(0, 2), ...(variation % 3 ? [] : [root!])];
    for (const pitch of [fold(root!, 43), ...tones.map((tone) => fold(tone, lowest))]) {
      const isHeld = notes.some((note) => note.pitch === pitch && note.beat + note.held > beat + EPSILON);
      const held = Math.min(end - beat, roomFor(setting, pitch, beat));
      if (!isHeld && held >= 0.9 * pulse) notes.push({ key: 'pad', beat, held, pitch, velocity: 0.55 });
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
    const pitches = [rung, rung + 1, rung + 2].map(
      (it) => ladder[it % tones.length]! + 12 * Math.floor(it / tones.length),
    );
    return place(
      setting,
      name,
      stroke,
      pitches.map((it) => (it > range[1] ? fold(it, range[1] - 11) : it)),
    );
  });
}

export function brokenChords(setting: Setting): AddedNote[] {
  return figure(setting, 'broken chords');
}

export function ostinato(setting: Setting): AddedNote[] {
  return figure(setting, 'ostinato');
}

/** The style's rhythm on the chord's root, or on the note that the file's own bass is playing. */
export function bass(setting: Setting): AddedNote[] {
  const lowest = ADDED_INSTRUMENTS.bass.range[0];
  return strokesOf(setting, 'bass').flatMap((stroke) => {
    const { beat, sign } = stroke;
    const tones = chordAt(setting, beat).map((tone) => fold(tone, lowest));
    const [root, third, fifth = third] = tones as [number, number, number?];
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

/** The tune again, an octave away, on the style's brass. */
export function doubling(setting: Setting): AddedNote[] {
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
    return isOwn && held >= 0.2 ? [{ key: name, beat: note.beat, held, pitch, velocity: 0.8 }] : [];
  });
}
