// Loop points that a stem's file gives, in place of its section's `introBars`.
import type { Seconds } from '../../core/math.js';
import type { DecodedFile } from '../assets/types.js';
import type { ScoreLayer, ScoreSection } from '../score/types.js';
import type { Beats } from '../transport/types.js';
import { barsIn, type LayerForm } from './form.js';

/** A length this near to a whole number of sixteenths is taken to be one, so that the layer stays on the beat. */
const ROUNDING: Seconds = 0.003;
/** A loop point this near to an end of the file, or of its bars, is there. */
const NEAR: Seconds = 0.08;

/** Whether the score leaves it to the file where a layer loops. */
export function loopsByFile(
  section: ScoreSection,
  { once, offset }: ScoreLayer,
  playsOnce: boolean,
): boolean {
  return section.introBars === undefined && !playsOnce && !once && offset === undefined;
}

/** A layer's form by its file's loop points. Undefined if it has none, or if they do not fit its bars. */
export function formByFile(
  { path, loop: points, duration }: DecodedFile,
  form: LayerForm,
  bpm: number,
  warn: (problem: string) => void,
): LayerForm | undefined {
  // Many editors mark the whole of every file.
  if (!points || (points.start < NEAR && points.end > duration - NEAR)) return undefined;
  const isNear = (a: Beats, b: Beats, within: Seconds): boolean => (Math.abs(a - b) * 60) / bpm < within;
  const toBeats = (seconds: Seconds): Beats => {
    const beats = (seconds * bpm) / 60;
    const nearest = Math.round(beats * 4) / 4;
    return isNear(beats, nearest, ROUNDING) ? nearest : beats;
  };
  const intro = Math.max(0, toBeats(points.start - (form.pickup * 60) / bpm));
  const loop = toBeats(points.end - points.start);
  const marked = `${path} has loop points at ${points.start.toFixed(3)} and ${points.end.toFixed(3)} s`;
  // `bars` may count the intro or leave it out.
  if (!isNear(intro + loop, form.loop, NEAR) && !isNear(loop, form.loop, NEAR)) {
    warn(`${marked}, which do not fit its bars. Check bpm and bars, or set "introBars" to loop by those.`);
    return undefined;
  }
  if (loop % 0.25 !== 0)
    warn(`${marked}, so its loop drifts off the beat. Check bpm, or set "introBars" to loop by its bars.`);
  return { ...form, intro, loop };
}

/** The section as if its score had given the files' loop points, where they agree on a bar line. */
export function withFileLoops(section: ScoreSection, forms: readonly LayerForm[]): ScoreSection {
  const loopPoints = forms.flatMap(({ start, intro }) => (intro > 0 ? barsIn(section, start + intro) : []));
  const [introBars, ...others] = new Set(loopPoints);
  const isInside = introBars !== undefined && introBars < (section.bars ?? Infinity);
  if (!isInside || others.length > 0 || !Number.isInteger(introBars)) return section;
  const layers = forms.map(({ start, intro, loop }, i) => ({
    ...section.layers[i]!,
    bars: barsIn(section, start + intro + loop) - barsIn(section, start),
  }));
  return { ...section, introBars, layers };
}
