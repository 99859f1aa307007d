import { countReached, LEVEL_THRESHOLDS } from '../../core/levels.js';
import type { Request, MusicInputs } from '../transport/types.js';
import { Chooser } from './chooser.js';
import { BUILT_IN, type Section, type SectionGraph } from './section-graph.js';
import type { ScoreTransition } from './types.js';

/** The sections of a score, some of which may not be in memory. */
export interface SectionStore {
  readonly sections: SectionGraph;
  /** True if all of `wanted` can play. If not, it starts loading them, and frees sections that are not `inUse`. */
  need(wanted: readonly Section[], inUse: readonly Section[], now: number): boolean;
}

/** Where the music should go, and how. */
export interface Route {
  readonly goal: Section;
  readonly rule: ScoreTransition;
  readonly bridge?: Section;
  /** True if it only takes over when the section that is playing has come to its end. */
  readonly atEnd: boolean;
}

/** Picks the section to head for from among those in memory, and has the right ones loaded. */
export class Router {
  readonly store: SectionStore | undefined;
  readonly without: Pick<Route, 'goal' | 'rule'>;
  #chooser: Chooser | undefined;
  /** Undefined until a section of this score has been chosen. */
  #goal: Section | undefined;
  /** The section to go back to after one that plays once. */
  #returnTo: Section | undefined;
  #silentGoal: Section | undefined;

  /** `without` is where the music goes while there is no score. */
  constructor(store?: SectionStore, without: Pick<Route, 'goal' | 'rule'> = { goal: BUILT_IN, rule: {} }) {
    this.without = without;
    this.store = store;
    this.#chooser = store && new Chooser(store.sections);
  }

  /**
   * The route from `current`, and the section of an anticipated inputs if it is in memory. On a bridge, `origin` is
   * the section before it, whose rule still holds.
   */
  route(
    request: Request,
    current: Section,
    origin: Section,
    sounding: readonly Section[],
  ): Route & { landing: Section | undefined } {
    const { store } = this;
    const chooser = this.#chooser;
    if (!store || !chooser) return { ...this.without, atEnd: false, landing: this.without.goal };
    const { present, coming, deadline, now } = request;
    const routeTo = (goal: Section, atEnd = current.ends === 'bridge'): Route => {
      const rule = goal === current && !atEnd ? {} : store.sections.transition(origin, goal);
      const bridge = current.ends === 'bridge' ? undefined : store.sections.named.get(rule.bridge);
      return { goal, rule, bridge, atEnd };
    };
    const needs = ({ goal, bridge = goal }: Route): Section[] => [goal, bridge];

    chooser.forget(present);
    const level = 1 + countReached(LEVEL_THRESHOLDS, present.target, present.level - 1);
    const heading = routeTo(this.#choose({ ...present, level }));
    const landing = coming && this.#choose(coming);
    const successor = current.ends === 'once' ? routeTo(this.#successor(current, present), true) : undefined;
    const inUse = [
      ...sounding,
      ...[routeTo(this.#goal ?? current), heading, successor ?? heading].flatMap(needs),
    ];
    if (landing) inUse.push(landing);
    const ready = (sections: Section[]): boolean => store.need(sections, inUse, now);

    // SectionGraph that the glide only passes through are left out.
    const hasArrived = !this.#goal || this.#choose(present) === heading.goal;
    if (ready(needs(heading)) && hasArrived && deadline === undefined) this.#goal = heading.goal;
    let route = routeTo(this.#goal ?? (current === BUILT_IN ? this.#choose(present) : current));
    if (successor && (route.goal === current || !ready(needs(route)))) route = successor;
    // What ends cannot play on while the next section loads, and the built-in music does not stand in for it.
    if (!ready(needs(route))) {
      const stops = current.ends || current === BUILT_IN;
      route = stops ? { goal: store.sections.none, rule: {}, atEnd: !!current.ends } : routeTo(current);
    }
    return { ...route, landing: landing && ready([landing]) ? landing : undefined };
  }

  /** Hears that `goal`, or the bridge to it, has begun. `finished` is the section before, if that played once to its end. */
  entered(goal: Section, inputs: MusicInputs, finished?: Section): void {
    if (finished) this.#chooser = this.#chooser?.after(finished, inputs);
    const sections = this.store?.sections;
    if (goal !== (sections?.named.get(goal.name ?? undefined) ?? sections?.none) || goal.ends === 'bridge')
      return;
    this.#goal = goal;
    if (!goal.ends) this.#returnTo = goal;
    this.#silentGoal = undefined;
  }

  /** The section that the inputs call for while nothing plays, when one that plays once would never end. */
  settled(inputs: MusicInputs): Section {
    let chooser = this.#chooser;
    if (!chooser) return BUILT_IN;
    const playing = this.#silentGoal ?? this.#goal ?? BUILT_IN;
    let section = chooser.choose(inputs, playing, this.#returnTo);
    for (const seen = new Set<Section>(); section.ends && !seen.has(section);) {
      seen.add(section);
      chooser = chooser.after(section, inputs);
      section = chooser.choose(inputs, this.store!.sections.after(section) ?? playing, this.#returnTo);
    }
    return (this.#silentGoal = section);
  }

  #choose(inputs: MusicInputs): Section {
    return this.#chooser!.choose(inputs, this.#goal ?? BUILT_IN, this.#returnTo);
  }

  #successor(section: Section, inputs: MusicInputs): Section {
    const playing = this.store!.sections.after(section) ?? this.#returnTo ?? BUILT_IN;
    return this.#chooser!.after(section, inputs).choose(inputs, playing, this.#returnTo);
  }
}
