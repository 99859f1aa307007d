import type { FullStyle } from '../../styles/index.js';
import type { Timing } from '../../transport/types.js';
import type { Steps } from '../../worker/slices.js';
import { Additions } from '../add/additions.js';
import type { Part, Piece } from '../piece.js';
import { Loudness } from './loudness.js';
import type { Band } from './performance.js';
import type { Sounds } from './sounds.js';

/** A piece's sounds in one style, and all that depends on them. */
export interface StyleBand extends Band {
  readonly style: FullStyle;
  readonly sounds: Sounds;
  /** The gain of the whole piece. `level` may have a fraction. */
  gainAt(level: number): number;
}

export function* formBand(piece: Piece, timing: Timing, style: FullStyle, sounds: Sounds): Steps<StyleBand> {
  const additions = new Additions(piece, style);
  const loudness = new Loudness({ piece, timing, sounds, additions, reverb: style.reverb });
  if (piece.isArranged) yield* loudness.measure();
  const soloists = new Map<Part, ReturnType<Band['soloistsOf']>>();
  for (const part of piece.parts.filter(({ gain }) => gain !== 0)) {
    const matched = part.soloists.map((soloist) => ({
      key: soloist.key,
      gain: loudness.matchOf(part, soloist),
    }));
    soloists.set(
      part,
      matched.filter(({ gain }) => gain > 0),
    );
    yield;
  }
  return {
    style,
    sounds,
    additions,
    soloistsOf: (part) => soloists.get(part) ?? [],
    trimOf: (phrase, level, resting) => loudness.trimOf(phrase, level, resting),
    gainAt: (level) => (piece.isArranged ? loudness.gainAt(level) : 1),
  };
}
