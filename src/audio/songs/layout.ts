// A song's description, worked out into bars. Music with no known beat gets bars of about two seconds.
import type { Seconds } from '../../core/math.js';
import type { Beats } from '../transport/types.js';
import type { SongDescription, SongPassage } from '../score/song-types.js';

/** The tempo that is counted where there is no beat to follow. */
export const NOMINAL_BPM = 120;
const NOMINAL_BAR: Seconds = 2;
/** Times that are this near are one bar line, since a description rounds them. */
const SAME_LINE: Seconds = 0.05;
/** Without a beat, no bar is shorter than this. */
const SHORTEST_BAR: Seconds = 0.5;

export interface SongBar {
  /** Its place in the recording. The last bar may reach over the seam of the loop. */
  readonly from: Seconds;
  readonly seconds: Seconds;
  /** Its place in the song's own order. */
  readonly start: Beats;
  readonly beats: Beats;
  readonly passage: SongPassage | undefined;
  /** The bars that may follow it, beside the song's own next one. */
  readonly jumps: number[];
}

export interface Layout {
  /** Null where no beat is known. */
  readonly bpm: number | null;
  readonly bars: readonly SongBar[];
  /** The bar that follows the last. */
  readonly loopBar: number;
  /** How much sounds before the first bar. */
  readonly pickup: Seconds;
}

interface Song extends Pick<SongDescription, 'bpm' | 'beatsPerBar' | 'loop' | 'passages'> {
  /** The time of any bar line. */
  readonly anchor: Seconds;
}

function gridLines({ anchor, loop }: Song, bar: Seconds, start: Seconds): Seconds[] {
  const first = anchor - Math.floor((anchor - Math.min(start, loop.start) + SAME_LINE) / bar) * bar;
  return Array.from(
    { length: Math.max(1, Math.ceil((loop.end - SAME_LINE - first) / bar)) },
    (_, i) => first + i * bar,
  );
}

function freeLines({ loop, passages }: Song, start: Seconds): Seconds[] {
  const marks = [Math.min(start, loop.start)];
  const wanted = [
    loop.start,
    ...passages.flatMap((passage) => [passage.start, ...(passage.jumps?.flat() ?? [])]),
  ];
  for (const time of wanted.sort((a, b) => a - b))
    if (time > marks.at(-1)! + SHORTEST_BAR && time < loop.end - SHORTEST_BAR) marks.push(time);
  return marks.flatMap((mark, i) => {
    const gap = (marks[i + 1] ?? loop.end) - mark;
    const count = Math.max(1, Math.round(gap / NOMINAL_BAR));
    return Array.from({ length: count }, (_, bar) => mark + (gap * bar) / count);
  });
}

/** The beats of a bar that lasts so long: whole ones in free time, and sixteenths on a grid. */
export function beatsIn(seconds: Seconds, bpm: number | null): Beats {
  const unit = bpm ? 0.25 : 1;
  return Math.max(1, Math.round((seconds * (bpm ?? NOMINAL_BPM)) / 60 / unit)) * unit;
}

/** `start` is where the sound begins. */
export function layOut(song: Song, start: Seconds): Layout {
  const { bpm, beatsPerBar, loop, passages } = song;
  const lines = bpm ? gridLines(song, (60 * beatsPerBar) / bpm, start) : freeLines(song, start);
  const reach = bpm ? SAME_LINE : SHORTEST_BAR;
  const found = lines.findIndex((line) => line >= loop.start - reach);
  const loopBar = found < 0 ? lines.length - 1 : found;
  const end = lines[loopBar]! + loop.end - loop.start;
  // What is left over of a loop that is not whole bars makes a short bar, or else lengthens the last one.
  while (lines.length > loopBar + 1 && end - lines.at(-1)! < 45 / (bpm ?? NOMINAL_BPM)) lines.pop();
  lines.push(end);
  let beat = 0;
  const bars = lines.slice(0, -1).map((from, i): SongBar => {
    const seconds = lines[i + 1]! - from;
    const middle = from + seconds / 2;
    const passage = passages.find((each) => each.start <= middle && middle < each.end);
    const beats = beatsIn(seconds, bpm);
    return { from, seconds, start: (beat += beats) - beats, beats, passage, jumps: [] };
  });
  const lineAt = (time = NaN): number => lines.findIndex((line) => Math.abs(line - time) < SAME_LINE);
  for (const [from, to] of passages.flatMap(({ jumps = [] }) => jumps))
    if (bars[lineAt(to)]) bars[lineAt(from) - 1]?.jumps.push(lineAt(to));
  // Passages that were stated without jumps can be left at their ends, for the start of any other.
  const starts = [...bars.keys()].filter(
    (i) => bars[i]!.passage && bars[i]!.passage !== bars[i - 1]?.passage,
  );
  bars.forEach(({ passage, jumps }, i) => {
    if (passage && !passage.jumps && passage !== bars[i + 1]?.passage)
      jumps.push(...starts.filter((to) => to !== i + 1));
  });
  return { bpm, bars, loopBar, pickup: Math.max(0, lines[0]! - start) };
}

export function barAfter({ bars, loopBar }: Layout, bar: number): number {
  return bar + 1 < bars.length ? bar + 1 : loopBar;
}
