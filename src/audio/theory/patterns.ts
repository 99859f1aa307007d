export const STEPS_PER_BAR = 16;
export const BARS_PER_PHRASE = 4;

/** What a part may be given in place of a pattern: the tune, or a line that is made from it. */
export const LINE_WORDS: readonly string[] = ['tune', 'counter', 'thirds', 'octave', 'echo'];

/** One sign of a pattern. `step` and `length` are in sixteenths. */
export interface Hit {
  step: number;
  length: number;
  sign: string;
}

/** The hits in one bar of a pattern, which repeats. A bar's signs share its length equally; spaces are ignored. */
export function hitsIn(pattern: string, bar: number): Hit[] {
  const bars = pattern.replaceAll(' ', '').split('|');
  const signs = bars[bar % bars.length]!;
  return Array.from(signs.matchAll(/[^.-]-*/g), ({ 0: held, index }) => ({
    step: (index * STEPS_PER_BAR) / signs.length,
    length: (held.length * STEPS_PER_BAR) / signs.length,
    sign: held[0]!,
  }));
}

/** Where a step falls with swing. At 1, the off-beat eighth is on the last third of its beat. Triplets stay as they are. */
export function swung(step: number, swing: number): number {
  return Number.isInteger(step) ? step + (swing * (2 - Math.abs((step % 4) - 2))) / 3 : step;
}
