import type { Beats } from '../../transport/types.js';
import { barIndexAt, type Note, type Sequence } from '../sequence.js';
import { between, runsOf } from '../sorted.js';

/** Notes that start this close together were played as one chord. */
export const TOGETHER: Beats = 0.09;
/** Playing legato overlaps a note with the next by up to this much. */
const LEGATO: Beats = 0.2;
/** The A below middle C. */
const HIGHEST_BASS = 57;

/** Groups notes by the moment at which they are struck, each group from its lowest pitch up. */
export function strikes(notes: readonly Note[]): Note[][] {
  const groups: Note[][] = [];
  for (const note of notes) {
    const last = groups.at(-1);
    if (last && note.beat - last[0]!.beat < TOGETHER) last.push(note);
    else groups.push([note]);
  }
  return groups.map((group) => group.sort((a, b) => a.pitch - b.pitch));
}

/** The pitch that a share of the notes lies at or below. NaN if there are none. */
export function pitchQuantile(notes: readonly Pick<Note, 'pitch'>[], share: number): number {
  const pitches = notes.map((note) => note.pitch).sort((a, b) => a - b);
  return pitches[Math.floor(share * (pitches.length - 1))] ?? NaN;
}

/** The highest voice of a track: in a piano piece, the right hand's tune without the left hand under its rests. */
export function topLine(notes: readonly Note[]): Note[] {
  const tops: Note[] = [];
  for (const group of strikes(notes)) {
    const [note, last] = [group.at(-1)!, tops.at(-1)];
    const isCovered = last && last.pitch > note.pitch + 2 && last.beat + last.length > note.beat + LEGATO;
    if (!isCovered) tops.push(note);
  }
  const isTop = new Set(tops);
  const others = notes.filter((note) => !isTop.has(note));
  if (others.length < 0.15 * notes.length) return tops;

  const registers = new Map<number, { tune: number; accompaniment: number }>();
  return tops.filter(({ beat, pitch }) => {
    const from = 4 * Math.floor(beat / 4) - 6;
    if (!registers.has(from)) {
      const tune = pitchQuantile(between(tops, from, from + 16), 0.8);
      registers.set(from, { tune, accompaniment: pitchQuantile(between(others, from, from + 16), 0.95) });
    }
    const { tune, accompaniment } = registers.get(from)!;
    return !(pitch < tune - 7 && pitch <= accompaniment + 2);
  });
}

/**
 * The bass notes of a track that plays other things too: each bar's first low note, its returns, and the single long
 * notes that walk on from it. The quick upper notes of a broken chord are not among them.
 */
export function bottomLine(notes: readonly Note[], sequence: Sequence): Note[] {
  const low = strikes(notes).filter(([note]) => note!.pitch <= HIGHEST_BASS);
  return runsOf(low, ([note]) => barIndexAt(sequence, note!.beat + TOGETHER)).flatMap((bar) => {
    const first = bar[0]![0]!.pitch;
    const walks = ([note, ...others]: Note[]): boolean =>
      others.length === 0 && note!.length >= 0.8 && note!.pitch <= first + 7;
    return bar.filter((strike) => strike[0]!.pitch <= first + 2 || walks(strike)).map(([note]) => note!);
  });
}
