import type { Seconds } from '../../core/math.js';
import { randomAt } from '../../core/random.js';
import { EPSILON, type Grid } from '../transport/grid.js';
import { BUILT_IN, type Layer, type Section } from './sections.js';
import type { ScoreTransition } from './types.js';

/** Loops are handed over this early, so that even a long stall leaves no gap in them. */
const PLAN_AHEAD: Seconds = 2;
const DEFAULT_FADE: Seconds = 0.25;

/** One visit to a section. */
export interface Visit {
  readonly section: Section;
  /** The time of its first downbeat, and the count of that bar. */
  start: Seconds;
  bar: number;
  /** How the visit before it fades out, and how it fades in itself. */
  readonly fade: Seconds;
  readonly fadeIn: Seconds;
  readonly isBridge: boolean;
  /** Set once it is being left. */
  leave?: { readonly time: Seconds; readonly fade: Seconds; readonly lastLoop: Seconds };
  takes: Take[];
  /** How many loops of each layer have been planned. */
  loops: number[];
}

/** One playing of one file. `time` is its first downbeat: a pickup sounds before it. */
export interface Take {
  readonly visit: Visit;
  readonly layer: Layer;
  readonly variation: number;
  readonly time: Seconds;
}

/** Where the music should be, and how to get there from where it is. */
export interface Route {
  readonly goal: Section;
  readonly rule: ScoreTransition;
  readonly bridge?: Section;
  /** An anticipation's landing, which overrules the rule's timing. */
  readonly deadline?: Seconds;
}

function visit(section: Section, start: Seconds, rule: ScoreTransition = {}, isBridge = false): Visit {
  const { fade = DEFAULT_FADE, fadeIn = rule.fade ?? 0 } = rule;
  return { section, start, bar: 0, fade, fadeIn, isBridge, takes: [], loops: [] };
}

/** In a crossfade the old section keeps looping while it can be heard. Otherwise it starts nothing new. */
function lastLoopBefore(next: Visit): Seconds {
  return next.start + (next.fadeIn > 0 ? next.fade : 0);
}

/** Decides when sections change and which takes play. It deals in times alone, and makes no sound. */
export class Arranger {
  current: Visit = visit(BUILT_IN, 0);
  /** Planned, and dropped if the route changes before the grid gets there. */
  next: Visit | undefined;
  #route: Route | undefined;
  #leaving: Visit[] = [];
  #picks = 0;
  readonly #seed: number;
  /** Each layer's variations, the longest unheard first. */
  readonly #rotas = new WeakMap<Layer, number[]>();

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** All that must stay in memory. */
  get visits(): Visit[] {
    return [...this.#leaving, this.current, ...(this.next ? [this.next] : [])];
  }

  /** When the bridge that is playing ends. */
  get bridgeEnd(): Seconds {
    const { section, start, isBridge } = this.current;
    return isBridge ? start + (section.bars * section.beatsPerBar * 60) / section.bpm! : Infinity;
  }

  /** Starts over with `section` alone, whose bar `bar` falls at `start`: on starting, and after a pause. */
  join(section: Section, start: Seconds, bar: number): void {
    const isBridge = section === this.current.section && this.current.isBridge;
    this.current = { ...visit(section, start, {}, isBridge), bar };
    this.next = undefined;
    this.#leaving = [];
  }

  /** Called before each step is laid. Returns true if a visit begins with that step, and restarts the grid for it. */
  plan(grid: Grid, duration: Seconds, route: Route): boolean {
    if (route.goal !== this.#route?.goal || route.deadline !== this.#route.deadline) this.next = undefined;
    this.#route = route;
    const next = (this.next ??= this.#planVisit(grid, duration, route));
    if (!next || next.start > grid.time + EPSILON) return false;
    grid.restart(grid.time);
    next.bar = grid.bar;
    this.current.leave = { time: next.start, fade: next.fade, lastLoop: lastLoopBefore(next) };
    this.#leaving.push(this.current);
    this.current = next;
    this.next = undefined;
    return true;
  }

  /** All that sounds at `now` or starts soon after. A take that drops out of the list has been withdrawn. */
  takes(now: Seconds): Take[] {
    const takes = this.visits.flatMap((each) => {
      const planned = each === this.current && this.next ? lastLoopBefore(this.next) : Infinity;
      const lastLoop = (each.leave?.lastLoop ?? planned) - EPSILON;
      this.#extend(each, now, lastLoop);
      each.takes = each.takes.filter(({ time, layer, variation }) => {
        const fadedOut = each.leave && time + layer.loop > each.leave.time + EPSILON;
        const end = time - layer.pickup + (layer.clips?.[variation]?.duration ?? layer.loop);
        return now < Math.min(end, fadedOut ? each.leave!.time + each.leave!.fade : end) + 0.1;
      });
      return each.takes.filter((take) => take.time < lastLoop);
    });
    this.#leaving = this.#leaving.filter((each) => takes.some((take) => take.visit === each));
    return takes;
  }

  #planVisit(grid: Grid, duration: Seconds, { goal, rule, bridge, deadline }: Route): Visit | undefined {
    const { section, start, bar, isBridge } = this.current;
    const stepsPerBar = section.beatsPerBar * 4;
    const position = (grid.bar - bar) * stepsPerBar + grid.step;
    if (deadline !== undefined) {
      const bars = (position + (deadline - grid.time) / duration) / stepsPerBar;
      const onDownbeat = Math.abs(bars - Math.round(bars)) < 1e-4;
      const stays = deadline === Infinity || (goal === section && !isBridge && onDownbeat);
      return stays ? undefined : visit(goal, deadline);
    }
    if (isBridge) return visit(goal, Math.max(this.bridgeEnd, grid.time));
    if (goal === section || grid.time < start + (rule.minStay ?? 0) - EPSILON) return undefined;
    const to = bridge ?? goal;
    // Out of silence there is no bar worth finishing.
    const { at = section.bpm || section.parts.music ? 'bar' : 'beat' } = rule;
    const unit = { now: 1, beat: 4, bar: stepsPerBar, end: stepsPerBar * section.bars }[at];
    // The first boundary with room for the pickup, and never the section's own first downbeat.
    const earliest = Math.max(position + (at === 'now' ? 0 : to.pickup / duration - EPSILON), 1);
    return visit(
      to,
      grid.time + (Math.ceil(earliest / unit) * unit - position) * duration,
      rule,
      to !== goal,
    );
  }

  #extend(each: Visit, now: Seconds, lastLoop: Seconds): void {
    each.section.layers.forEach((layer, i) => {
      const most = each.isBridge ? Math.ceil(each.section.bars / layer.bars) : Infinity;
      let loop = Math.max(each.loops[i] ?? 0, Math.floor((now - each.start) / layer.loop));
      for (; loop < most; loop++) {
        // Multiplied, not added up: the 200th loop is placed as exactly as the first.
        const time = each.start + loop * layer.loop;
        if (time >= lastLoop || time - layer.pickup > now + PLAN_AHEAD) break;
        each.takes.push({ visit: each, layer, time, variation: this.#pick(layer) });
      }
      each.loops[i] = loop;
    });
  }

  /** Any of the half that has waited longest, so that takes neither repeat nor come in a fixed order. */
  #pick(layer: Layer): number {
    const rota = this.#rotas.get(layer) ?? [layer.src, ...(layer.variations ?? [])].map((_, i) => i);
    this.#rotas.set(layer, rota);
    const place = Math.floor(randomAt(this.#seed, this.#picks++) * Math.ceil(rota.length / 2));
    const variation = rota.splice(place, 1)[0]!;
    rota.push(variation);
    return variation;
  }
}
