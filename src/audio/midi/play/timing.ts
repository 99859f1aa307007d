import type { SectionForm } from '../../score/music.js';
import type { Beats } from '../../transport/types.js';
import { barIndexAt, between, latest, type Song } from '../song.js';

const STEP: Beats = 0.25;

/** How often a song has gone back to its loop point by a beat that counts on through loops. */
function loopsAt({ loopStart, end }: Song, beat: Beats): number {
  return Math.max(0, Math.floor((beat - loopStart) / (end - loopStart)));
}

/** How far the count has run ahead of the song's own beats by then. */
export function loopOffset(song: Song, beat: Beats): Beats {
  return loopsAt(song, beat) * (song.end - song.loopStart);
}

/** The one ratio at which a step lasts as long as it does through the changes of tempo within it. */
function ratioOfStep({ tempo }: Song, from: Beats): number {
  const points = [
    { beat: from, value: latest(tempo, from)?.value ?? 1 },
    ...between(tempo, from, from + STEP),
  ];
  const time = points.reduce(
    (sum, { beat, value }, i) => sum + ((points[i + 1]?.beat ?? from + STEP) - beat) / value,
    0,
  );
  return STEP / time;
}

export function formOf(song: Song): SectionForm {
  const { bars, pickup, loopStart, end } = song;
  const barsInLoop = bars.length - barIndexAt(song, loopStart);
  return {
    beats: end,
    loopStart,
    pickup,
    fixedTempo: false,
    barAt(beat) {
      if (beat < 0) return { index: -1, start: -bars[0]!.beats, beats: bars[0]!.beats };
      const offset = loopOffset(song, beat);
      const index = barIndexAt(song, beat - offset);
      const { start, beats } = bars[index]!;
      return { index: index + loopsAt(song, beat) * barsInLoop, start: start + offset, beats };
    },
    tempoAt(beat, busBpm) {
      const step = Math.floor(beat / STEP + 0.001) * STEP;
      return busBpm * ratioOfStep(song, step - loopOffset(song, step));
    },
  };
}
