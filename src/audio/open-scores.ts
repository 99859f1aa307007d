// All that is downloaded with a game's first score.
import { type ScoreHost, ScoreLoader } from './score/loader.js';
import type { EmitSectionEvent } from './score/planner.js';
import { SECTION_KINDS, type SectionHost } from './section-kinds.js';

export function openScores(host: SectionHost & ScoreHost, emit: EmitSectionEvent): ScoreLoader {
  const kinds = SECTION_KINDS.map((kind) => ({ ...kind, open: () => kind.open(host) }));
  return new ScoreLoader(host, kinds, emit);
}
