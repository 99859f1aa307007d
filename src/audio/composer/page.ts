import { countReached, LEVEL_THRESHOLDS } from '../../core/levels.js';
import type { FullStyle } from '../styles/types.js';
import { composeBar, type Note, type Scene } from './compose.js';

/** A tune is stated, answered, developed and brought home over this many bars. */
const BARS_PER_PERIOD = 16;

/** The band's place in the score. */
export interface Page {
  readonly bar: number;
  /** Bars that were jumped to start a theme from its top. */
  readonly skipped: number;
  readonly scene: Scene;
  readonly notes: Note[];
}

/** What is asked for now. `key` is in semitones above C. */
export interface Request {
  style: FullStyle;
  seed: number;
  key: number;
  value: number;
  roomType: string;
}

/**
 * The page to play `bar` from, given the last one. Patterns follow the level at once; harmony, key, theme and style
 * wait for a new bar.
 */
export function turnPage(last: Page | undefined, bar: number, { value, ...request }: Request): Page {
  const level = 1 + countReached(LEVEL_THRESHOLDS, value, (last?.scene.level ?? 1) - 1);
  let scene: Scene;
  let skipped = last && bar >= last.bar ? last.skipped : 0;
  if (bar === last?.bar) {
    if (level === last.scene.level) return last;
    scene = { ...last.scene, level };
  } else {
    const roomType = request.style.rooms[request.roomType] ? request.roomType : '';
    scene = { ...request, roomType, level, harmonyLevel: level };
    if (roomType !== (last?.scene.roomType ?? '')) {
      skipped = Math.ceil((bar + skipped) / BARS_PER_PERIOD) * BARS_PER_PERIOD - bar;
    }
  }
  return { bar, skipped, scene, notes: composeBar(bar + skipped, scene) };
}
