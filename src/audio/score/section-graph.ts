import type { Parts } from '../transport/types.js';
import { BUILT_IN_PARTS, WAITING_PARTS } from './built-in-parts.js';
import { specificity } from './conditions.js';
import { kindOf, type SectionFormat, type SectionSpec } from './section-kind.js';
import type { SectionForm, SectionMusic } from './section-source.js';
import type { Score, ScoreTransition } from './types.js';

/** A section of a score, or a stretch in which none plays. Only the latter has no `name` and no `spec`. */
export interface Section {
  readonly name: string | null;
  readonly spec?: SectionSpec;
  readonly format?: SectionFormat;
  /** Set if it is not looped: a bridge plays to its end whatever happens, and `once` can be left early. */
  readonly ends?: 'bridge' | 'once';
  /** The built-in sounds that play with it. */
  readonly parts: Parts;
  /** False if no riser leads out of it to a landing. */
  readonly riser?: boolean;
  /** Known from the start if the score tells it, and otherwise once its file has been read. */
  form?: SectionForm;
  /** Set while it is in memory. */
  music?: SectionMusic;
}

export const BUILT_IN: Section = { name: null, parts: BUILT_IN_PARTS };
export const WAITING: Section = { name: null, parts: WAITING_PARTS };

/** A score's sections, and the rules that lead from one to another. */
export class SectionGraph {
  readonly score: Score;
  readonly named: Map<string | undefined, Section> = new Map();
  /** Plays where no section fits. */
  readonly none: Section;
  /** Those that a level, a room or a mood can call for, in the order of the score. */
  readonly choosable: readonly Section[];

  constructor(score: Score, formats: readonly SectionFormat[]) {
    this.score = score;
    const { music = false, ambient = true, heartbeat = true, riser } = score.builtIn ?? {};
    this.none = { name: null, parts: { music, ambient, heartbeat }, riser };
    const bridges = new Set(score.transitions?.map((rule) => rule.bridge));
    for (const [name, spec] of Object.entries(score.sections)) {
      const ends = bridges.has(name) ? 'bridge' : spec.once ? 'once' : undefined;
      const format = kindOf(formats, spec);
      const form = format.formOf?.(spec, !!ends);
      const usual = !format.isBare?.(spec);
      const { ambient = usual, heartbeat = usual, riser = usual } = score.builtIn ?? {};
      const parts = { music: false, ambient, heartbeat };
      this.named.set(name, { name, spec, format, ends, form, parts, riser });
    }
    this.choosable = this.#findChoosable();
  }

  /** What takes the place of a section that has played once. Undefined if the music returns. */
  after({ spec }: Section): Section | undefined {
    return spec?.next === null ? this.none : this.named.get(spec?.next);
  }

  /** The most specific rule wins. On a tie, the first one does. */
  transition(from: Section, to: Section): ScoreTransition {
    const match = (name: string | undefined, section: Section): number =>
      !name || name === '*' ? 1 : name === section.name ? 2 : 0;
    let best: ScoreTransition = {};
    let bestRank = 0;
    for (const rule of this.score.transitions ?? []) {
      const rank = match(rule.from, from) * match(rule.to, to);
      if (rank > bestRank) [best, bestRank] = [rule, rank];
    }
    return best;
  }

  /** A `next` section with no conditions of its own waits for its turn. A ring of them begins with its first. */
  #findChoosable(): Section[] {
    const all = [...this.named.values()].filter((section) => section.ends !== 'bridge');
    const followers = new Set(all.map((section) => this.after(section)));
    const heads = new Set<Section>();
    const reached = new Set<Section>();
    const addHead = (head: Section): void => {
      heads.add(head);
      for (let each: Section | undefined = head; each && !reached.has(each); each = this.after(each)) {
        reached.add(each);
      }
    };
    for (const section of all) {
      if (section.spec!.levels || specificity(section) > 0 || !followers.has(section)) addHead(section);
    }
    for (const section of all) if (!reached.has(section)) addHead(section);
    return all.filter((section) => heads.has(section));
  }
}
