import type { Harmony } from '../transport/types.js';
import { BARS_PER_PERIOD, composeBar, harmonyOf, type Note, type Scene } from './compose.js';

/** One bar of the built-in music, and where it stands in the piece. */
export interface BarPlan {
  readonly bar: number;
  /** Bars that were jumped to start a theme from its top. */
  readonly skipped: number;
  readonly scene: Scene;
  readonly notes: Note[];
  readonly harmony: Harmony;
}

/** What is asked for now. */
export type Wanted = Omit<Scene, 'harmonyLevel'>;

/**
 * The plan for `bar`, given the last one. Patterns follow the level at once. Harmony, key, theme and style wait for a
 * new bar, unless `afresh` is set.
 */
export function planBar(last: BarPlan | undefined, bar: number, wanted: Wanted, afresh = false): BarPlan {
  const { style, seed, key, level } = wanted;
  if (bar === last?.bar && !afresh) {
    if (level === last.scene.level) return last;
    const scene = { ...last.scene, level };
    return { ...last, scene, notes: composeBar(bar + last.skipped, scene) };
  }
  const roomType = Object.hasOwn(style.rooms, wanted.roomType) ? wanted.roomType : '';
  const scene = { style, seed, key, roomType, level, harmonyLevel: level };
  let skipped = last && bar >= last.bar ? last.skipped : 0;
  if (roomType !== (last?.scene.roomType ?? ''))
    skipped = Math.ceil((bar + skipped) / BARS_PER_PERIOD) * BARS_PER_PERIOD - bar;
  const place = bar + skipped;
  return { bar, skipped, scene, notes: composeBar(place, scene), harmony: harmonyOf(place, scene) };
}
