import { stemForm } from '../stems/form.js';
import { type Section, specificity } from './section.js';
import type { Score, ScoreTransition } from './types.js';

/** A score's sections, and the rules that lead from one to another. */
export class Sections {
  readonly score: Score;
  readonly named: Map<string | undefined, Section> = new Map();
  /** Plays where no section fits. */
  readonly none: Section;
  /** Those that a level, a room or a mood can call for, in the order of the score. */
  readonly choosable: readonly Section[];

  constructor(score: Score) {
    this.score = score;
    const { music = false, ambient = true, heartbeat = true } = score.builtIn ?? {};
    this.none = { name: null, parts: { music, ambient, heartbeat } };
    const bridges = new Set(score.transitions?.map((rule) => rule.bridge));
    for (const [name, spec] of Object.entries(score.sections)) {
      const ends = bridges.has(name) ? 'bridge' : spec.once ? 'once' : undefined;
      const form = 'midi' in spec ? undefined : stemForm(spec, !!ends);
      this.named.set(name, { name, spec, ends, form, parts: { music: false, ambient, heartbeat } });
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
