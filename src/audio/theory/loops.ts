// Places in music that plays from its start, and then round a loop. Beats count on through the loops.

/** It ends at `beats`, and goes back to `loopStart`. */
export interface Loop {
  readonly beats: number;
  readonly loopStart: number;
}

interface Bar {
  readonly index: number;
  readonly start: number;
  readonly beats: number;
}

/** How often it has gone back by a beat. Add a little to a beat that rounding may have left short of a bar line. */
export function loopsBy({ beats, loopStart }: Loop, beat: number): number {
  return Math.max(0, Math.floor((beat - loopStart) / (beats - loopStart)));
}

/** How far the count has run ahead of the first pass by then. */
export function loopOffset(loop: Loop, beat: number): number {
  return loopsBy(loop, beat) * (loop.beats - loop.loopStart);
}

/** Where a pass ends. The first is 0. */
export function endOfPass({ beats, loopStart }: Loop, pass: number): number {
  return beats + pass * (beats - loopStart);
}

/** Gives the bar of any beat, from the bars of the first pass. Before beat 0, bars are as long as `pickupBar`. */
export function loopedBars(
  loop: Loop,
  bars: readonly Omit<Bar, 'index'>[],
  pickupBar: number = bars[0]!.beats,
): (beat: number) => Bar {
  const indexAt = (beat: number): number => {
    let [low, high] = [0, bars.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (bars[middle]!.start <= beat) low = middle;
      else high = middle - 1;
    }
    return low;
  };
  const barsInLoop = bars.length - indexAt(loop.loopStart + 1e-6);
  return (beat) => {
    if (beat < 0) {
      const index = Math.floor(beat / pickupBar);
      return { index, start: index * pickupBar, beats: pickupBar };
    }
    const offset = loopOffset(loop, beat);
    const index = indexAt(beat - offset);
    const { start, beats } = bars[index]!;
    return { index: index + loopsBy(loop, beat) * barsInLoop, start: start + offset, beats };
  };
}
