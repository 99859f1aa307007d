import { clamp } from '../../../core/math.js';
import { pitchClass } from '../../theory/pitch.js';
import type { Steps } from '../../worker/slices.js';
import { bestPath } from '../analysis/best-path.js';
import { strikes } from '../analysis/lines.js';
import { isOverdriven } from '../general-midi.js';
import { barIndexAt, type FileTrack, type Note, type Sequence, sum } from '../sequence.js';
import { barCues, type Cues, type Line, lineOf, trackCues } from './line-cues.js';
import { isNamedAccompaniment, namedTunes } from './names.js';
import { LINE_WEIGHTS } from './weights.js';
import { tuneWithin } from './within-track.js';

/** A line, and how much it sounds like the tune in each bar, as log odds. NaN where it rests. */
export interface RatedLine extends Line {
  readonly ratings: readonly number[];
}

/** How often each General MIDI family carries a tune: pianos, mallets, organs, guitars, basses, solo strings, and on. */
const FAMILY_BIAS = [0, 0.1, 0.1, 0.1, -1, 0.3, -0.3, 0.5, 0.6, 0.6, 0.5, -1, -0.5, 0.2, -0.5, -2];
/** Pizzicato, timpani and the orchestra hit. */
const PROGRAM_BIAS: Readonly<Record<number, number>> = { 45: -0.5, 47: -2, 55: -3 };
/** For an overdriven guitar, so far as it plays single notes. */
const LEAD_GUITAR_BIAS = 1.2;
/** Another line takes the tune over only where it is rated no further than this below the main one. */
const MARGIN = 2;
/** The tune does not change hands for a breath or a fill. */
const CHANGE_COST = 2.5;

function weigh(cues: Cues): number {
  let total = 0;
  for (const cue in cues) total += cues[cue]! * LINE_WEIGHTS[cue]!;
  return total;
}

/** One pitch, or two, in any octaves. */
function isDrone({ notes }: Line): boolean {
  return new Set(notes.map(({ pitch }) => pitchClass(pitch))).size <= 2;
}

/** What the labelled files have too little of to teach: instruments, names, drones and lines that are soon over. */
function biasOf(line: Line): number {
  const { track, notes, coverage } = line;
  const { program } = notes[0]!;
  const instrument = isOverdriven(program)
    ? LEAD_GUITAR_BIAS * (notes.length / track.notes.length)
    : (PROGRAM_BIAS[program] ?? FAMILY_BIAS[program >> 3]!);
  const brevity = 2 * clamp(1 - coverage / 0.15) + 2.5 * clamp(1 - coverage / 0.5);
  return instrument - 2 * Number(isNamedAccompaniment(track)) - 20 * Number(isDrone(line)) - brevity;
}

export function* rateLines(sequence: Sequence, tracks: readonly FileTrack[]): Steps<RatedLine[]> {
  const lines: Line[] = [];
  for (const track of tracks) yield void lines.push(lineOf(sequence, track));
  const rated: RatedLine[] = [];
  for (const line of lines) {
    const own = weigh(trackCues(sequence, line, lines)) + biasOf(line);
    const ratings = line.byBar.map((notes, bar) =>
      notes[0] ? own + weigh(barCues(sequence, line, bar)) : NaN,
    );
    yield void rated.push({ ...line, ratings });
  }
  return rated;
}

/** Which of the lines has the tune in each bar. */
function followTune(lines: readonly RatedLine[]): RatedLine[] {
  const usual = lines.map(({ ratings }) => {
    const played = ratings.filter((rating) => !Number.isNaN(rating));
    return sum(played, (rating) => rating) / played.length;
  });
  const best = Math.max(...usual);
  const scores = lines[0]!.ratings.map((_, bar) =>
    lines.map(({ ratings }, i) => {
      // A line is judged by all of itself as much as by the bar, and the main one is never worse than a rest.
      const score = (ratings[bar]! + usual[i]!) / 2 - best + MARGIN;
      return Number.isNaN(score)
        ? -0.01 * (best - usual[i]!)
        : usual[i] === best
          ? Math.max(score, 0.1)
          : score;
    }),
  );
  return bestPath(scores, () => CHANGE_COST).map((i) => lines[i]!);
}

/** The notes of a track that play its top line: all of them, unless it also plays an accompaniment. */
function* tuneOf({ track, notes: top }: Line, isAlone: boolean): Steps<readonly Note[]> {
  const all = track.notes;
  if (top.length >= 0.9 * all.length) return all;
  const isTop = new Set(top);
  // Thirds, sixths and octaves under the tune are how it is played.
  const doubling = strikes(all).filter(
    (notes) => notes.length <= 3 && isTop.has(notes.at(-1)!) && notes.at(-1)!.pitch - notes[0]!.pitch <= 12,
  );
  const mayBeDoubled = !isAlone || isOverdriven(all[0]!.program);
  if (mayBeDoubled && sum(doubling, (notes) => notes.length) >= 0.75 * all.length) return all;
  const found = yield* tuneWithin(all);
  return found.length >= 0.15 * top.length ? found : top;
}

/** The notes of the tune, which may pass from one of the lines to another, and may rest. */
export function* findTune(sequence: Sequence, lines: readonly RatedLine[]): Steps<Set<Note>> {
  const tune = new Set<Note>();
  if (lines.length === 0) return tune;
  const named = namedTunes(lines.map(({ track }) => track));
  const path = followTune(lines);
  for (const line of lines) {
    const isNamed = named.includes(line.track);
    if (named.length > 0 ? !isNamed : !path.includes(line)) continue;
    const isAlone = lines.length === 1;
    for (const note of isNamed && !isAlone ? line.track.notes : yield* tuneOf(line, isAlone))
      if (isNamed || path[barIndexAt(sequence, note.beat + 0.1)] === line) tune.add(note);
  }
  return tune;
}
