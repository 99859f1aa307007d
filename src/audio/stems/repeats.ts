// Where each repeat of a layer lies in its section.
import { endOfPass, type Loop } from '../theory/loops.js';
import { type Beats, EPSILON } from '../transport/types.js';
import type { LayerForm } from './form.js';

export interface Repeat {
  /** Infinity if it never comes. */
  readonly from: Beats;
  readonly to: Beats;
  /** True if the layer stops at `to`, before the repeat is over. */
  readonly isCut: boolean;
}

const NEVER: Repeat = { from: Infinity, to: Infinity, isCut: false };

/** Repeat -1 is the intro. A layer that stops begins afresh in each pass of its section. */
export function repeatOf(
  { start, intro, loop, stop, once }: LayerForm,
  section: Loop,
  repeat: number,
): Repeat {
  const within = (from: Beats, length: Beats, end: Beats): Repeat => ({
    from,
    to: Math.min(from + length, end),
    isCut: end < from + length - EPSILON,
  });
  const countFrom = (from: Beats): number => Math.max(0, Math.ceil((stop - from) / loop - EPSILON));
  if (repeat < 0) return within(start, intro, stop);
  if (once && repeat > 0) return NEVER;
  const later = repeat - countFrom(start + intro);
  // Multiplied, not added up, so that nothing drifts.
  if (later < 0) return within(start + intro + repeat * loop, loop, stop);
  const again = Math.max(start, section.loopStart);
  const count = countFrom(again);
  if (count === 0) return NEVER;
  const offset = endOfPass(section, Math.floor(later / count)) - section.loopStart;
  return within(offset + again + (later % count) * loop, loop, offset + stop);
}
