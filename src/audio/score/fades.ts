import { toLevel } from '../../core/levels.js';
import { clamp, type Seconds } from '../../core/math.js';
import type { Beats, MusicInputs } from '../transport/types.js';
import type { FadeCurve, ScoreLayer } from './types.js';

/** A fade of a whole section. Where several overlap, their gains multiply. */
export interface Fade {
  readonly time: Seconds;
  readonly seconds: Seconds;
  readonly rising: boolean;
  readonly curve?: FadeCurve;
  /** Sound whose written length ends by this beat is not faded, so that its tail rings on. */
  readonly spares?: Beats;
}

/** Even a cut takes this long, so that it does not click. */
const SHORTEST: Seconds = 0.005;
/** Straight lines for each fade. They stay within 0.03 dB of a quarter of a sine. */
const LINES = 12;

function shape(share: number, curve: FadeCurve | undefined): number {
  return curve === 'linear' ? clamp(share) : Math.sin((clamp(share) * Math.PI) / 2);
}

export function fadeEnd({ time, seconds }: Fade): Seconds {
  return time + Math.max(seconds, SHORTEST);
}

export function fadeGain(fades: readonly Fade[], time: Seconds): number {
  let gain = 1;
  for (const fade of fades) {
    const share = (time - fade.time) / (fadeEnd(fade) - fade.time);
    gain *= shape(fade.rising ? share : 1 - share, fade.curve);
  }
  return gain;
}

/** The gain after `from`, as points to join with straight lines. */
export function fadePoints(fades: readonly Fade[], from: Seconds): [time: Seconds, gain: number][] {
  const times = fades.flatMap((fade) =>
    Array.from({ length: LINES + 1 }, (_, i) => fade.time + ((fadeEnd(fade) - fade.time) * i) / LINES),
  );
  return [...new Set(times)]
    .filter((time) => time > from)
    .sort((a, b) => a - b)
    .map((time) => [time, fadeGain(fades, time)]);
}

/** A layer's gain by level and mood. Layers that cross over the same range keep their power, or with `linear` their sum. */
export function layerGain(
  {
    from = 0,
    to = 6,
    gain = 1,
    mood,
    fadeCurve,
  }: Pick<ScoreLayer, 'from' | 'to' | 'gain' | 'mood' | 'fadeCurve'>,
  { value, moods }: Pick<MusicInputs, 'value' | 'moods'>,
): number {
  const level = toLevel(value);
  const [silent, full] = typeof from === 'number' ? [from - 0.5, from] : from;
  const [last, gone] = typeof to === 'number' ? [to, to + 0.5] : to;
  const rising = level >= full! ? 1 : (level - silent!) / (full! - silent!);
  const falling = level <= last! ? 1 : (gone! - level) / (gone! - last!);
  const weight = mood === undefined ? 1 : Object.hasOwn(moods, mood) ? moods[mood]! : 0;
  return gain * shape(Math.min(rising, falling), fadeCurve) * shape(weight, fadeCurve);
}
