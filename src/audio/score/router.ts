import { countReached, LEVEL_THRESHOLDS } from '../../core/levels.js';
import type { Seconds } from '../../core/math.js';
import type { Arranger, Route } from './arranger.js';
import type { Library } from './library.js';
import { BUILT_IN, type Section } from './sections.js';

/** What a section is chosen by. */
export interface Situation {
  readonly level: number;
  /** The value that the tension is heading for. */
  readonly target: number;
  readonly roomType: string;
}

/** Picks the section to head for, from among those that are in memory, and has the right one loaded. */
export class Router {
  library: Library | undefined;
  readonly #arranger: Arranger;
  #goal: Section = BUILT_IN;

  constructor(arranger: Arranger) {
    this.#arranger = arranger;
  }

  /** `coming` is an anticipated situation, whose section is fetched ahead and, given a `deadline`, headed for. */
  route(present: Situation, now: Seconds, coming?: Situation, deadline?: Seconds): Route {
    const { library } = this;
    if (!library) return { goal: (this.#goal = BUILT_IN), rule: {}, deadline };
    const { sections } = library;
    const { current, visits } = this.#arranger;
    const choose = (level: number, { roomType }: Situation): Section =>
      sections.choose(level, roomType, this.#goal);
    const routeTo = (goal: Section): Route => {
      const rule =
        goal === current.section || current.isBridge ? {} : sections.transition(current.section, goal);
      return { goal, rule, bridge: sections.named.get(rule.bridge), deadline };
    };
    const landing = coming && choose(coming.level, coming);
    const heading = choose(1 + countReached(LEVEL_THRESHOLDS, present.target, present.level - 1), present);
    const withBridge = (goal: Section): Section[] => [goal, routeTo(goal).bridge ?? goal];
    const inUse = [this.#goal, heading, landing ?? heading].flatMap(withBridge);
    inUse.push(...visits.map((visit) => visit.section));
    const ready = (goal: Section): boolean => library.need(withBridge(goal), inUse, now);
    // Sections that the glide only passes through are left out.
    if (ready(heading) && choose(present.level, present) === heading && deadline === undefined)
      this.#goal = heading;
    if (landing && ready(landing) && deadline !== undefined) this.#goal = landing;
    return routeTo(ready(this.#goal) ? this.#goal : current.section);
  }
}
