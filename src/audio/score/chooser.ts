import { type Conditions, fits, specificity } from './conditions.js';
import type { Section, SectionGraph } from './section-graph.js';

/** What has become of a section that has played once. */
interface Played {
  /** What plays in its place. Undefined if the music has returned. */
  readonly standIn: Section | undefined;
  readonly conditions: Conditions;
}

function isSame(a: Conditions, b: Conditions): boolean {
  return a.level === b.level && a.roomType === b.roomType && a.activeMoods.join() === b.activeMoods.join();
}

/** Answers which section the game calls for. It remembers those that have played once, for as long as they still fit. */
export class Chooser {
  readonly #sections: SectionGraph;
  readonly #played: Map<Section, Played>;

  constructor(sections: SectionGraph, played: Iterable<[Section, Played]> = []) {
    this.#sections = sections;
    this.#played = new Map(played);
  }

  /**
   * The most specific section that fits wins, then the one that is playing, then the first listed. `returnTo` plays if
   * all that fit have had their turn.
   */
  choose(conditions: Conditions, playing: Section, returnTo?: Section): Section {
    let best: Section | undefined;
    let bestRank = 0;
    let skipped = false;
    for (const head of this.#sections.choosable) {
      if (!fits(head, conditions)) continue;
      const played = this.#played.get(head);
      const section = played ? played.standIn : head;
      skipped ||= !section;
      if (!section) continue;
      // A stand-in is not held to its own conditions until the game's have changed. Then any other comes first.
      const stale = played && !fits(section, conditions) && !isSame(played.conditions, conditions);
      const rank = stale ? 0.5 : 1 + 2 * specificity(head) + +(section === playing);
      if (rank > bestRank) [best, bestRank] = [section, rank];
    }
    return best ?? (skipped ? returnTo : undefined) ?? this.#sections.none;
  }

  /** The chooser as it will be when `section` has played to its end. */
  after(section: Section, conditions: Conditions): Chooser {
    const chooser = new Chooser(this.#sections, this.#played);
    const played = { standIn: this.#sections.after(section), conditions };
    for (const head of this.#sections.choosable) {
      if (head === section || this.#played.get(head)?.standIn === section) chooser.#played.set(head, played);
    }
    return chooser;
  }

  /** Lets a section play again once the game has stopped calling for it. */
  forget(conditions: Conditions): void {
    for (const head of this.#played.keys()) if (!fits(head, conditions)) this.#played.delete(head);
  }
}
