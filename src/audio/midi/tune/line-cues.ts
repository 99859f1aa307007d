// What tells the track that has the tune from the others. After changing a cue, fit again with scripts/tune/fit.mjs.
import { clamp } from '../../../core/math.js';
import { pitchQuantile, TOGETHER, topLine } from '../analysis/lines.js';
import { barIndexAt, type FileTrack, type Note, type Sequence, sum } from '../sequence.js';
import { latest } from '../sorted.js';

/** The top voice of a track. */
export interface Line {
  readonly track: FileTrack;
  readonly notes: readonly Note[];
  readonly byBar: readonly (readonly Note[])[];
  /** By bar: its mean pitch, and its mean gain. NaN where it rests. */
  readonly pitches: readonly number[];
  readonly gains: readonly number[];
  /** The share of the bars in which it plays. */
  readonly coverage: number;
}

/** Each is about 0..1, or -1..1 where it compares. */
export type Cues = Record<string, number>;

function share<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return sum(items, (item) => Number(test(item))) / (items.length || 1);
}

function mean<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return sum(items, amount) / items.length;
}

export function lineOf(sequence: Sequence, track: FileTrack): Line {
  const notes = topLine(track.notes);
  const byBar = sequence.bars.map((): Note[] => []);
  for (const note of notes) byBar[barIndexAt(sequence, note.beat + 0.1)]!.push(note);
  const gainOf = ({ beat, velocity }: Note): number =>
    velocity ** 2 * (latest(track.volume, beat)?.value ?? 1);
  return {
    track,
    notes,
    byBar,
    pitches: byBar.map((bar) => mean(bar, (note) => note.pitch)),
    gains: byBar.map((bar) => mean(bar, gainOf)),
    coverage: share(byBar, (bar) => bar.length > 0),
  };
}

function shapeOf(bar: readonly Note[]): string {
  return bar.map((note) => note.pitch).join();
}

function strikesAt({ notes }: Line, { beat }: Note): boolean {
  return (latest(notes, beat + TOGETHER)?.beat ?? -Infinity) > beat - TOGETHER;
}

/** How some notes of a line move. `beats` is the length of the bars that they are in. */
function phrasing(notes: readonly Note[], beats: number): Cues {
  const leaps = notes.slice(1).map((note, i) => Math.abs(note.pitch - notes[i]!.pitch));
  const pitch = mean(notes, (note) => note.pitch);
  const perBeat = notes.length / beats;
  return {
    steps: share(leaps, (leap) => leap > 0 && leap <= 2),
    syllables:
      Math.min(
        0.3,
        share(leaps, (leap) => leap === 0),
      ) / 0.3,
    leaps: share(leaps, (leap) => leap > 5),
    drone: clamp((4 - new Set(notes.map((note) => note.pitch)).size) / 3),
    low: clamp((62 - pitch) / 14),
    shrill: clamp((pitch - 76) / 12),
    sparse: clamp((0.8 - perBeat) / 0.6),
    busy: clamp((perBeat - 2) / 2),
  };
}

/** The cues of a whole track, beside the others. */
export function trackCues(sequence: Sequence, line: Line, lines: readonly Line[]): Cues {
  const { track, notes, byBar, pitches, gains, coverage } = line;
  const played = [...byBar.keys()].filter((bar) => byBar[bar]!.length > 0);
  const others = lines.filter((other) => other !== line);
  const decibelsOverOthers = (bar: number): number => {
    const rivals = others.filter((other) => other.gains[bar]! > 0);
    return rivals.length > 0 ? 20 * Math.log10(gains[bar]! / mean(rivals, (other) => other.gains[bar]!)) : 0;
  };
  const isOnTop = (bar: number): boolean =>
    others.every((other) => other.coverage < coverage / 2 || !(other.pitches[bar]! > pitches[bar]!));
  const top = share(played, isOnTop);
  const whole = phrasing(
    notes,
    sum(played, (bar) => sequence.bars[bar]!.beats),
  );
  const singers = others.filter((other) => other.notes.length > 0.9 * other.track.notes.length).slice(0, 8);
  const timesPlayed = new Map<string, number>();
  for (const shape of played.map((bar) => shapeOf(byBar[bar]!)))
    timesPlayed.set(shape, (timesPlayed.get(shape) ?? 0) + 1);
  return {
    ...Object.fromEntries(Object.entries(whole).map(([cue, value]) => [`${cue}Throughout`, value])),
    top,
    // In a hymn or a wind band all move together, and the top one leads.
    topOfChoir:
      top * clamp(2 * share(notes, (note) => singers.filter((it) => strikesAt(it, note)).length >= 2) - 0.5),
    entersLate: clamp(
      (played[0]! - Math.min(...lines.map(({ byBar: bars }) => bars.findIndex((it) => it[0])))) / 4,
    ),
    wide: clamp((pitchQuantile(notes, 0.95) - pitchQuantile(notes, 0.05) - 12) / 16),
    recurs: share(played, (bar) => (timesPlayed.get(shapeOf(byBar[bar]!)) ?? 0) > 1),
    ostinato: Math.max(...timesPlayed.values()) / played.length,
    loudness: mean(played, (bar) => clamp(decibelsOverOthers(bar) / 8, -1, 1)),
    coverage: Math.min(coverage / 0.6, 1),
    chords: clamp(1.5 * (1 - notes.length / track.notes.length)),
    bends: clamp((2 * (track.bend.length + track.vibrato.length)) / notes.length),
    aside: Math.abs(latest(track.pan, notes[0]!.beat)?.value ?? 0),
  };
}

/** The cues of one bar in which a line plays, with the bars on either side. */
export function barCues({ bars }: Sequence, { byBar }: Line, bar: number): Cues {
  const near = byBar.slice(Math.max(0, bar - 1), bar + 2).filter((notes) => notes.length > 0);
  return phrasing(near.flat(), bars[bar]!.beats * near.length);
}
