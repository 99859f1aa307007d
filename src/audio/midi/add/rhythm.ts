import { hitsIn, STEPS_PER_BAR } from '../../theory/patterns.js';
import type { Beats } from '../../transport/types.js';
import type { Swing } from '../piece.js';
import { countLeading } from '../sorted.js';
import { LEEWAY, type Setting } from './setting.js';

/** One sign of a style's pattern, placed in a sequence. */
export interface Stroke {
  readonly beat: Beats;
  readonly length: Beats;
  readonly sign: string;
  /** Its sixteenth within the pattern's beat, 0..3. */
  readonly sixteenth: number;
}

const NEAR_MISS: Beats = 0.19;

/** Where a beat's four sixteenths fall, as shares of it. With three to the beat, the last two become one. */
const PLACES: Record<Swing, number[]> = {
  none: [0, 1 / 4, 1 / 2, 3 / 4],
  sixteenths: [0, 1 / 3, 1 / 2, 5 / 6],
  eighths: [0, 1 / 3, 2 / 3, 2 / 3],
};

/**
 * Which beat of a 4/4 pattern each counted beat of a bar plays. Strong and weak alternate, and an odd bar ends on two
 * weak ones: 3/4 is kick, snare, snare.
 */
function patternBeats(count: number, bar: number): number[] {
  if (count === 2) return bar % 2 ? [2, 3] : [0, 1];
  return Array.from({ length: count }, (_, i) => (i > 0 && i === count - 1 ? 3 : i < 2 ? i : 2 - (i % 2)));
}

/**
 * Moves a stroke onto the file's own, where the players are a little early or late. A stroke between the beats that
 * would only just miss one of theirs, as a sixteenth does a triplet, stays out.
 */
function withPlayers(stroke: Stroke, { bar, onsets }: Setting): Stroke[] {
  const next = countLeading(onsets, (beat) => beat < stroke.beat);
  const [early, late] = [
    (onsets[next - 1] ?? -Infinity) - stroke.beat,
    (onsets[next] ?? Infinity) - stroke.beat,
  ];
  const gap = -early < late ? early : late;
  const isOnBeat = stroke.sixteenth === 0;
  if (Math.abs(gap) <= (isOnBeat ? LEEWAY : LEEWAY / 2))
    return [{ ...stroke, beat: Math.max(bar.start, stroke.beat + gap) }];
  return isOnBeat || Math.abs(gap) > NEAR_MISS ? [stroke] : [];
}

/** Fits one bar of a style's pattern, which is in 4/4, to a bar of any metre and to the file's timing. */
export function fitPattern(pattern: string, setting: Setting): Stroke[] {
  const { bar, index, swing } = setting;
  const hits = hitsIn(pattern, bar.pulses.length === 2 ? index >> 1 : index);
  const perBeat = STEPS_PER_BAR / 4;
  let start = bar.start;
  const strokes = patternBeats(bar.pulses.length, index).flatMap((from, i) => {
    const pulse = bar.pulses[i]!;
    const places = PLACES[pulse === 1.5 ? 'eighths' : swing];
    start += pulse;
    return hits
      .filter(({ step }) => Math.floor(step / perBeat) === from)
      .map(({ step, length, sign }) => ({
        // A pattern's own triplets lie between the sixteenths, and stay there.
        beat: start - pulse + pulse * (places[step % perBeat] ?? (step % perBeat) / perBeat),
        length: (pulse * length) / perBeat,
        sign,
        sixteenth: Math.min(Math.ceil(step % perBeat), perBeat - 1),
      }))
      .flatMap((stroke) => withPlayers(stroke, setting))
      .filter((stroke, i, all) => stroke.beat !== all[i - 1]?.beat);
  });
  return strokes.map((stroke, i) => ({
    ...stroke,
    length: Math.min(stroke.length, (strokes[i + 1]?.beat ?? start) - stroke.beat),
  }));
}
