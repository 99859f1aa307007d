export const STEPS_PER_BAR = 16;
export const BARS_PER_PHRASE = 4;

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
  const unit = STEPS_PER_BAR / signs.length;
  return Array.from(signs.matchAll(/[^.-]-*/g), ({ 0: held, index }) => ({
    step: index * unit,
    length: held.length * unit,
    sign: held[0]!,
  }));
}
