import { clamp } from '../../../core/math.js';
import { barIndexAt, type Note, type Sequence, sum, type FileTrack } from '../sequence.js';
import { latest } from '../sorted.js';
import { bestPath } from './best-path.js';
import { topLine } from './lines.js';

const TUNE_NAME = /melod|lead|solo|vocal|voice|tune|theme|main/i;
const OTHER_NAME = /chord|pad|arp(?:eggio|s)?\b|rhythm|accomp|back|harmony|echo|delay|left/i;

/** How often each General MIDI family carries a tune: pianos, mallets, organs, guitars, basses, solo strings, and on. */
const FAMILY_BIAS = [0, 0.1, 0.1, 0, -0.5, 0.15, -0.15, 0.25, 0.3, 0.3, 0.25, -0.35, -0.2, 0.1, -0.1, -1];

/** In bars of a fair tune: the tune does not change hands for a breath or a fill. */
const CHANGE_COST = 2.2;

function share<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / (items.length || 1);
}

/** How much a few bars of a line sound like a tune. A good one scores about 2, an accompaniment about 1. */
function tunefulness(line: readonly Note[], beats: number, track: FileTrack): number {
  const moves = line.slice(1).map((note, i) => ({
    leap: Math.abs(note.pitch - line[i]!.pitch),
    gap: Math.round((note.beat - line[i]!.beat) * 6),
  }));
  const pitch = sum(line, (note) => note.pitch) / line.length;
  const loudness = sum(line, (note) => note.velocity ** 2 * (latest(track.volume, note.beat)?.value ?? 1));
  const perBeat = line.length / beats;
  return (
    0.9 * share(moves, ({ leap }) => leap > 0 && leap <= 4) +
    0.4 * clamp((new Set(line.map((note) => note.pitch)).size - 1) / 5) +
    0.3 * clamp((new Set(moves.map(({ gap }) => gap)).size - 1) / 3) +
    0.7 * clamp((pitch - 50) / 24) +
    0.5 * clamp(Math.sqrt(loudness / line.length)) +
    0.3 * clamp(sum(line, (note) => note.length) / beats) -
    0.6 * clamp((55 - pitch) / 10) -
    0.6 * clamp((0.6 - perBeat) / 0.4) -
    0.4 * clamp(perBeat - 2.5) +
    FAMILY_BIAS[line[0]!.program >> 3]!
  );
}

function scoreBars(sequence: Sequence, track: FileTrack, line: readonly Note[][]): number[] {
  const { writtenName, notes } = track;
  const played = line.filter((bar) => bar.length > 0);
  // An accompaniment repeats one bar's rhythm, and plays chords.
  const rhythmOf = (bar: Note[]): string =>
    bar.map((note) => Math.round((note.beat - bar[0]!.beat) * 6)).join();
  const rhythms = new Set(played.map(rhythmOf));
  const bias =
    (TUNE_NAME.test(writtenName) ? 0.6 : OTHER_NAME.test(writtenName) ? -0.4 : 0) +
    0.4 * clamp((rhythms.size - 1) / Math.min(8, played.length)) +
    (0.5 * sum(played, (bar) => bar.length)) / notes.length;
  const local = line.map((bar, i) => {
    if (bar.length === 0) return 0;
    const near = line.slice(Math.max(0, i - 1), i + 2);
    const beats = sequence.bars[i]!.beats * near.filter((it) => it.length > 0).length;
    const repeats = near.every((it) => rhythmOf(it) === rhythmOf(bar));
    return Math.max(0.1, tunefulness(near.flat(), beats, track) + bias - (repeats ? 1.15 : 0.8));
  });
  const usual = sum(local, (score) => score) / (played.length || 1);
  // A tune that rests for a bar is still the tune.
  return local.map((score, i) => (score > 0 ? (score + usual) / 2 : local[i - 1] ? usual / 2 : 0));
}

/** The notes of the tune, which may pass from one of `tracks` to another. */
export function findTune(sequence: Sequence, tracks: readonly FileTrack[]): Set<Note> {
  if (tracks.length === 0) return new Set();
  const lines = tracks.map((track) => {
    const bars = sequence.bars.map((): Note[] => []);
    for (const note of topLine(track.notes)) bars[barIndexAt(sequence, note.beat + 0.1)]!.push(note);
    return bars;
  });
  const scores = tracks.map((track, i) => scoreBars(sequence, track, lines[i]!));
  const path = bestPath(
    sequence.bars.map((_, bar) => scores.map((track) => track[bar]!)),
    () => CHANGE_COST,
  );
  return new Set(path.flatMap((track, bar) => lines[track]![bar]!));
}
