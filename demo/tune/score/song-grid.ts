// The arithmetic of the song editor.
import type { Seconds } from 'tension-engine';
import type { SongDescription, StatedSong } from 'tension-engine/audio';

export type Grid = Pick<SongDescription, 'bpm' | 'firstDownbeat' | 'beatsPerBar' | 'loop' | 'duration'>;

export interface Beat {
  time: Seconds;
  isDownbeat: boolean;
}

/** A longer wait between two taps begins a new count. */
const LONGEST_TAP: Seconds = 2;
const FEWEST_TAPS = 4;

export function anchorOf({ firstDownbeat, loop }: Grid): Seconds {
  return firstDownbeat ?? loop.start;
}

export function beatsBetween(grid: Grid, from: Seconds, to: Seconds): Beat[] {
  if (!grid.bpm) return [];
  const [beat, anchor] = [60 / grid.bpm, anchorOf(grid)];
  const beats = [];
  for (let bar = Math.floor((from - anchor) / beat / grid.beatsPerBar); ; bar++) {
    for (let place = 0; place < grid.beatsPerBar; place++) {
      const time = anchor + (bar * grid.beatsPerBar + place) * beat;
      if (time >= to) return beats;
      if (time >= from) beats.push({ time, isDownbeat: place === 0 });
    }
  }
}

/** The nearest bar line within the song. With no beat, the time itself. */
export function snapped(grid: Grid, time: Seconds): Seconds {
  const lines = beatsBetween(grid, -0.02, grid.duration + 0.04).filter(({ isDownbeat }) => isDownbeat);
  const [nearest = { time }] = lines.sort((a, b) => Math.abs(a.time - time) - Math.abs(b.time - time));
  return Number(Math.min(grid.duration, Math.max(0, nearest.time)).toFixed(6));
}

/** The downbeat, moved. Before the start of the file it comes round to the next bar. */
export function movedDownbeat(grid: Grid, by: Seconds): Seconds {
  const moved = anchorOf(grid) + by;
  return Number((moved < 0 ? moved + (60 * grid.beatsPerBar) / grid.bpm! : moved).toFixed(6));
}

/** The taps that still count, and their tempo once there are enough. */
export function tapped(taps: readonly Seconds[], now: Seconds): { taps: Seconds[]; bpm?: number } {
  const kept = now - (taps.at(-1) ?? now) > LONGEST_TAP ? [now] : [...taps, now];
  return {
    taps: kept,
    bpm: kept.length < FEWEST_TAPS ? undefined : (60 * (kept.length - 1)) / (now - kept[0]!),
  };
}

/** All that a section needs, so that the game analyses nothing. */
export function toStated({ warnings: _warnings, ...stated }: SongDescription): StatedSong {
  return stated;
}
