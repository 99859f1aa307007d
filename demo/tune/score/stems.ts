import type { Seconds } from 'tension-engine';
import type { ScoreLayer, ScoreSection } from 'tension-engine/audio';
import type { Draft } from '../../state/score-draft.js';

export interface Stem {
  name: string;
  length: Seconds;
}

const USUAL_BPM = 120;
const SLOWEST_GUESS = 80;
const SHORTEST_SONG: Seconds = 20;
const LONGEST_TAIL: Seconds = 3;

/** Whether sounds are finished tracks. Stems are short, or as long as one another, tails aside, or whole multiples. */
export function areSongs(lengths: readonly Seconds[], stemsBeside: readonly Seconds[]): boolean {
  const all = [...lengths, ...stemsBeside];
  const fit = (a: Seconds, b: Seconds): boolean => {
    const [short, long] = [Math.min(a, b), Math.max(a, b)];
    return long - short < LONGEST_TAIL || Math.abs(long - short * Math.round(long / short)) < 0.15;
  };
  const loners = lengths.filter(
    (length, i) => length >= SHORTEST_SONG && !all.some((other, j) => j !== i && fit(length, other)),
  );
  // In a folder of many songs, some are of one length by chance, and some are jingles.
  return loners.length > lengths.length / 2;
}

/** A tempo in a file's name wins. Otherwise the shortest loop is taken to be 1, 2, 4, 8... bars of four beats. */
export function guessTempo(stems: readonly Stem[]): number {
  const named = stems
    .map(({ name }) => Number(/(\d{2,3}(?:\.\d+)?)[ _-]?bpm/i.exec(name)?.[1]))
    .find((bpm) => bpm >= 30 && bpm <= 240);
  if (named) return named;
  const oneBar = 240 / Math.min(...stems.map(({ length }) => length));
  if (!(oneBar > 0 && oneBar <= 240)) return USUAL_BPM;
  const doublings = Math.max(0, Math.ceil(Math.log2(SLOWEST_GUESS / oneBar)));
  return Number((oneBar * 2 ** doublings).toFixed(2));
}

/** How many whole bars a file of that length holds. A tail does not count as one. */
export function fittedBars(
  length: Seconds,
  { bpm, beatsPerBar = 4 }: Omit<ScoreSection, 'layers'>,
  { tail, pickupBeats = 0, offset = 0 }: Partial<ScoreLayer> = {},
): number {
  const exact = (((length - offset) * bpm) / 60 - pickupBeats) / beatsPerBar;
  return Math.min(1024, Math.max(1, tail ? Math.floor(exact + 0.01) : Math.round(exact)));
}

/** After a change of tempo, metre, pickup or tail, counts the bars of each layer again, unless they were set by hand. */
export function refitted(before: ScoreSection, after: ScoreSection, files: Draft['files']): ScoreSection {
  const layers = after.layers.map((layer) => {
    const old = before.layers.find(({ src }) => String(src) === String(layer.src));
    const length = files[[layer.src].flat()[0]!]?.seconds;
    if (!old || length === undefined || layer.bars !== old.bars || layer.short || after.metreChanges)
      return layer;
    return old.bars === fittedBars(length, before, old)
      ? { ...layer, bars: fittedBars(length, after, layer) }
      : layer;
  });
  return { ...after, layers };
}

/** The last part of a path, without its ending. */
export function baseName(path: string): string {
  return path.replace(/^.*\/|\.\w+$/g, '');
}

/** As the engine names it in `meters()`, `mute` and `solo`, after the section. */
export function layerName({ name, src }: ScoreLayer): string {
  return name ?? baseName([src].flat()[0]!);
}
