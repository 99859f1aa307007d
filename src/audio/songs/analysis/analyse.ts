// The whole analysis, from features to a description.
import type { Seconds } from '../../../core/math.js';
import { wrap } from '../../theory/pitch.js';
import type { Steps } from '../../worker/slices.js';
import type {
  SongDescription,
  SongPassage,
  DescribeSongOptions,
  StatedSong,
  TimeRange,
} from '../../score/song-types.js';
import { type Bar, describeBars, freeLines, joinsOf } from './bars.js';
import { findDownbeat } from './downbeat.js';
import { findDrums } from './drums.js';
import type { Features } from './features.js';
import { findKey } from './key.js';
import { barsBeforeFade, findLoop, isCutToLoop } from './loop.js';
import { findJumps, findPassages, isIn } from './passages.js';
import { indexOfMax, tabulate } from './series.js';
import { beatChecker, findBeatLength, findSimilarity, metreFits, steadyStretch } from './tempo.js';

/** Below this share of the song's mean power is silence. */
const SILENCE = 0.002;
/** The least chances at which a beat and a downbeat are given. */
const SURE = { beat: 0.65, downbeat: 0.72 };
/** A bar line may lie this far outside the sound. */
const SLACK: Seconds = 0.04;
/** With less sound than this there is nothing to tell. */
const SHORTEST: Seconds = 4;

interface Grid {
  readonly beat: Seconds;
  readonly beatsPerBar: number;
  /** The first bar line. */
  readonly first: Seconds;
  readonly knowsDownbeat: boolean;
  readonly steady: TimeRange;
}

function* findGrid(
  features: Features,
  sound: TimeRange,
  stated: DescribeSongOptions,
): Steps<Grid | undefined> {
  if (stated.bpm === null) return undefined;
  const similarity = yield* findSimilarity(features);
  const beat = stated.bpm ? 60 / stated.bpm : yield* findBeatLength(features, similarity, stated.nearBpm);
  if (!beat) return undefined;
  const isVouchedFor = !!(stated.bpm ?? stated.nearBpm);
  const steady = isVouchedFor ? sound : steadyStretch(features, beat, sound);
  if (!steady) return undefined;
  const fits = metreFits(similarity, beat * features.perSecond);
  const beatsPerBar = stated.beatsPerBar ?? fits[indexOfMax(fits.map(([, fit]) => fit))]![0];
  const grid = { beat, beatsPerBar, steady };
  if (typeof stated.firstDownbeat === 'number')
    return { ...grid, first: stated.firstDownbeat, knowsDownbeat: true };
  const { time, isBeat, isDownbeat } = yield* findDownbeat(features, beat, Math.ceil(beatsPerBar), sound);
  const knowsDownbeat = isDownbeat > SURE.downbeat && stated.firstDownbeat !== null;
  // Without a downbeat the beats are counted from the loop, so one that is stated has to begin on a beat.
  const loopIsOnBeat = !stated.loop || wrap(stated.loop.start - time + 0.02, beat) < 0.04;
  if (!isVouchedFor && (isBeat < SURE.beat || !(knowsDownbeat || loopIsOnBeat))) return undefined;
  const anchor = knowsDownbeat ? time : (stated.loop?.start ?? time);
  const earliest = Math.max(sound.start - 2 * SLACK, -0.01);
  const first = Math.max(0, earliest + wrap(anchor - earliest, beat * beatsPerBar));
  return { ...grid, first, knowsDownbeat };
}

function gridLines({ beat, beatsPerBar, first }: Grid, sound: TimeRange, duration: Seconds): Seconds[] {
  const bar = beat * beatsPerBar;
  const last = Math.min(duration + SLACK, sound.end + bar / 2);
  return tabulate(Math.floor((last - first) / bar) + 1, (i) => first + i * bar);
}

/** The bars that may be repeated: those on a steady beat, and before the fade-out. */
function playableBars(bars: readonly Bar[], grid: Grid | undefined): [first: number, end: number] {
  const isSteady = (bar: Bar): boolean => !grid || isIn(grid.steady, bar);
  const first = Math.max(0, bars.findIndex(isSteady));
  return [first, Math.max(first + 1, Math.min(barsBeforeFade(bars), bars.findLastIndex(isSteady) + 1))];
}

/** Moves a loop back if its last bar line lies just past the end of the file. */
function withinFile({ start, end }: TimeRange, duration: Seconds): TimeRange {
  return { start: Math.max(0, start - Math.max(0, end - duration)), end: Math.min(end, duration) };
}

function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

function* completePassages(
  features: Features,
  bars: readonly Bar[],
  grid: Grid | undefined,
  loop: TimeRange,
): Steps<SongPassage[]> {
  const passages = findPassages(bars, loop);
  const [first, end] = playableBars(bars, grid);
  const playable = { start: bars[first]!.start, end: Math.min(loop.end, bars[end - 1]!.end) };
  const jumps = yield* findJumps(bars, joinsOf(bars), passages, playable);
  const check = grid && beatChecker(features, grid.beat);
  return passages.map((passage, i) => ({
    start: round(passage.start, 3),
    end: round(Math.min(passage.end, features.duration), 3),
    energy: round(passage.energy, 2),
    jumps: jumps[i]!.filter(([from]) => from < loop.end + SLACK).map((jump) =>
      jump.map((time) => round(time, 2)),
    ),
    drums:
      grid && check!(passage.start, passage.end) === 'on'
        ? findDrums(
            features,
            bars.filter((bar) => isIn(passage, bar)),
            grid.beatsPerBar,
          )
        : {},
  }));
}

function warningsOf(
  { bpm, firstDownbeat, passages }: Omit<SongDescription, 'warnings'>,
  stated: StatedSong,
): string[] {
  const energies = passages.map(({ energy }) => energy);
  return [
    bpm === null &&
      stated.bpm !== null &&
      'No steady beat was found, so no drums are added and the tempo stays. If it has one, state bpm.',
    bpm !== null && firstDownbeat === null && 'It is not clear which beat begins a bar. State firstDownbeat.',
    Math.max(...energies) - Math.min(...energies) < 0.4 &&
      'Its passages are much alike, so its levels differ only in tone, loudness and what is added.',
  ].filter((warning) => warning !== false);
}

/** What is `stated` is kept, and the rest is found to fit it. */
export function* analyse(features: Features, stated: DescribeSongOptions = {}): Steps<SongDescription> {
  const { duration, power, perSecond } = features;
  const isSound = (value: number): boolean => value > SILENCE;
  const sound = {
    start: Math.max(0, power.findIndex(isSound)) / perSecond,
    end: Math.min(duration, (power.findLastIndex(isSound) + 1) / perSecond),
  };
  const isLongEnough = sound.end - sound.start >= SHORTEST;
  const grid = isLongEnough ? yield* findGrid(features, sound, stated) : undefined;
  const lines = grid ? gridLines(grid, sound, duration) : isLongEnough ? freeLines(features, sound) : [];
  const bars = yield* describeBars(features, lines);
  let loop = stated.loop ?? { start: 0, end: duration };
  if (!stated.loop && bars.length > 1) {
    const best =
      grid && isCutToLoop(bars, duration)
        ? { start: bars[0]!.start, end: bars.at(-1)!.end }
        : findLoop(bars, joinsOf(bars), ...playableBars(bars, grid));
    const { start, end } = withinFile(best, duration);
    loop = { start: round(start, 6), end: Math.min(duration, round(end, 6)) };
  }
  const song = {
    duration,
    bpm: stated.bpm ?? (grid ? round(60 / grid.beat, 4) : null),
    firstDownbeat: stated.firstDownbeat ?? (grid?.knowsDownbeat ? round(grid.first, 6) : null),
    beatsPerBar: grid?.beatsPerBar ?? stated.beatsPerBar ?? 4,
    key: stated.key === undefined ? findKey(features, sound) : stated.key,
    loop,
    passages:
      stated.passages ??
      (bars.length > 1
        ? yield* completePassages(features, bars, grid, loop)
        : [{ start: 0, end: duration, energy: 0.5, drums: {} }]),
  };
  return { ...song, warnings: sound.end > sound.start ? warningsOf(song, stated) : ['It is silent.'] };
}
