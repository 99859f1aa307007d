import type { Seconds } from '../../core/math.js';
import { loopsBy } from '../theory/loops.js';
import {
  type Beats,
  type Entry,
  EPSILON,
  type Harmony,
  type Parts,
  type Position,
  type Request,
  type SectionPlanner,
  type MusicInputs,
  type Span,
  type Stinger,
  type Timing,
} from '../transport/types.js';
import { type Change, fixChange, isDue, planChange, planLanding, resumePoint } from './changes.js';
import { Mutes } from './mutes.js';
import { Router, type SectionStore } from './router.js';
import { BUILT_IN, type Section, WAITING } from './section-graph.js';
import type { ScoreTransition, SectionEvent } from './types.js';
import { DEFAULT_FADE, SectionPlayback } from './section-playback.js';

/** The bus's tempo at level 1. */
const SLOWEST_BPM = 60;

export type SectionEventType = 'sectionStart' | 'sectionLoop' | 'sectionEnd';
export type EmitSectionEvent = (type: SectionEventType, event: SectionEvent) => void;

/** A score that has been loaded. */
export interface PlayableScore extends SectionStore {
  stinger(cue: string): Stinger | undefined;
}

/** Decides which section plays when, and drives the playbacks that sound. It deals in beats and times, and makes no sound. */
export class ScorePlanner implements SectionPlanner {
  readonly #emit: EmitSectionEvent;
  /** Those of the present score. A section of an earlier one keeps its own while it fades out. */
  #mutes = new Mutes();
  readonly #mutesOf = new WeakMap<Section, Mutes>();
  readonly #leftAt = new WeakMap<Section, Beats>();
  #score: PlayableScore | undefined;
  #router = new Router();
  #current = new SectionPlayback(BUILT_IN, 0, 0, BUILT_IN, 0);
  #change: Change | undefined;
  /** Those that fade or ring out, the oldest first. */
  #leaving: SectionPlayback[] = [];
  /** The changes that have been made and not yet heard, which `rewind` can undo. */
  #made: { from: SectionPlayback; change: Change }[] = [];
  /** Listeners run between steps, so that they find nothing half done. */
  readonly #events: Parameters<EmitSectionEvent>[] = [];
  #announced: SectionPlayback | undefined;
  #inputs: MusicInputs | undefined;
  #now: Seconds = 0;
  #busBpm = SLOWEST_BPM;

  constructor(emit: EmitSectionEvent) {
    this.#emit = emit;
  }

  get nextChange(): Seconds {
    return this.#change?.time ?? Infinity;
  }

  get riser(): boolean {
    return this.#current.section.riser ?? true;
  }

  /** The section of the latest step. */
  get section(): Section {
    return this.#current.section;
  }

  get hasScore(): boolean {
    return this.#score !== undefined;
  }

  /** True if neither a section nor the built-in music is playing. */
  get isSilent(): boolean {
    const { name, parts } = this.#current.section;
    return name === null && !parts.music;
  }

  /** The music moves over by one of the new score's transitions, or to the built-in music by `rule`. */
  use(score: PlayableScore | undefined, rule: ScoreTransition = {}): void {
    if (this.#score) this.#mutes = this.#mutes.forNextScore();
    for (const section of score?.sections.named.values() ?? []) this.#mutesOf.set(section, this.#mutes);
    this.#score = score;
    this.#router = new Router(score, { goal: BUILT_IN, rule });
  }

  /** Takes the built-in music away until the next `use`. */
  waitForScore(): void {
    this.#router = new Router(undefined, { goal: WAITING, rule: { at: 'now' } });
  }

  start(request: Request, resumes: boolean): Entry {
    const { section, origin } = this.#current;
    this.#now = request.now;
    this.#inputs = request.present;
    if (resumes && section.music) return this.#current.entry;
    if (!resumes) this.#router = new Router(this.#score, this.#router.without);
    const from = resumes && section.name === null ? origin : BUILT_IN;
    const { goal, bridge } = this.#router.route(request, from, from, []);
    if (resumes && goal === section) return this.#current.entry;
    // The tempo only tells how long to wait for a pickup, so for a section that follows, the slowest is safe.
    this.#current = new SectionPlayback(bridge ?? goal, 0, DEFAULT_FADE, from, SLOWEST_BPM);
    this.#router.entered(goal, request.present);
    return this.#current.entry;
  }

  plan(position: Position, request: Request): Entry {
    const now = (this.#now = request.now);
    const { time, beat, busBpm } = position;
    this.#busBpm = busBpm;
    const current = this.#current;
    if (!current.isOpen) {
      const bpm = current.form?.tempoAt(beat, busBpm) ?? busBpm;
      current.open({ from: beat, start: time, bpm }, now, (playback) =>
        this.#follow(playback, this.#inputs!, now),
      );
      this.#announce(time);
    }
    this.#replan(position, request);
    if (this.#change && this.#change.time < time + EPSILON) this.#enter(this.#change, request.present);
    else if (current.form && !current.section.ends && loopsBy(current.form, beat + EPSILON) > current.loops) {
      current.loops = loopsBy(current.form, beat + EPSILON);
      this.#queue('sectionLoop', current, time);
    }
    this.#made = this.#made.filter(({ change }) => change.time >= now);
    this.#leaving = this.#leaving.filter((playback) => {
      if (playback.soundsAt(now)) return true;
      playback.close(now);
      return false;
    });
    return this.#current.entry;
  }

  play(span: Span): Harmony | null {
    const now = this.#now;
    this.#current.leadIn(span.time, span.inputs, now);
    const harmony = this.#current.play(span);
    for (const playback of this.#leaving) playback.playUnder(span, this.#busBpm, now);
    this.#change?.playback.leadIn(span.time + span.duration, span.inputs, now);
    for (const [type, event] of this.#events.splice(0)) this.#emit(type, event);
    return harmony;
  }

  follow(inputs: MusicInputs, time: Seconds): void {
    this.#inputs = inputs;
    for (const playback of this.#playbacks()) this.#follow(playback, inputs, time);
  }

  rewind(time: Seconds): void {
    this.#callOff();
    for (let last; (last = this.#made.at(-1)) && last.change.time > time - EPSILON; this.#made.pop()) {
      this.#change = last.change;
      this.#current = last.from;
      this.#leaving = this.#leaving.filter((playback) => playback !== this.#current);
      this.#callOff();
      this.#router.entered(last.from.section, this.#inputs!);
    }
    this.#announce(time);
    for (const playback of this.#playbacks()) playback.rewind(time);
  }

  stop(time: Seconds): void {
    const playbacks = this.#playbacks();
    // A change that has been scheduled and not heard has not happened.
    this.#current = this.#made.find(({ change }) => change.time > time)?.from ?? this.#current;
    for (const playback of playbacks) playback.close(time);
    this.#change = undefined;
    this.#leaving = [];
    this.#made = [];
  }

  timingFor(inputs: MusicInputs): Timing | null {
    return this.#router.settled(inputs).form ?? null;
  }

  partsFor(inputs: MusicInputs): Parts {
    return this.#router.settled(inputs).parts;
  }

  stinger(cue: string): Stinger | undefined {
    return this.#score?.stinger(cue);
  }

  setMute(kind: 'mute' | 'solo', layer: string, on: boolean, now: Seconds): void {
    this.#mutes.set(kind, layer, on);
    if (this.#inputs) this.follow(this.#inputs, now);
  }

  /** The gain of each layer that is playing, as `section/layer`. */
  meters(now: Seconds): Record<string, number> {
    const meters: Record<string, number> = {};
    for (const playback of this.#playbacks()) {
      for (const [layer, gain] of Object.entries(playback.meters(now))) {
        const label = `${playback.section.name}/${layer}`;
        meters[label] = Math.max(meters[label] ?? 0, gain);
      }
    }
    return meters;
  }

  #playbacks(): SectionPlayback[] {
    return [...this.#leaving, this.#current, ...(this.#change ? [this.#change.playback] : [])];
  }

  #follow(playback: SectionPlayback, inputs: MusicInputs, time: Seconds): void {
    playback.follow(
      inputs,
      (layer) => !!this.#mutesOf.get(playback.section)?.isMuted(playback.section.name, layer),
      time,
    );
  }

  /** Keeps the planned change if it is still wanted, and otherwise plans the one that is. */
  #replan(position: Position, request: Request): void {
    const current = this.#current;
    const { section, form, origin } = current;
    const sounding = this.#playbacks().map((playback) => playback.section);
    const route = this.#router.route(request, section, origin, sounding);
    const { deadline = Infinity } = request;
    const planned = this.#change;
    const underWay = planned && planned.irrevocableFrom < position.time - EPSILON && planned.time <= deadline;
    const endsFirst = (): boolean =>
      !!section.ends && !!form && position.timeAt(form.beats) < deadline - EPSILON;
    if (underWay) return;
    if (request.deadline === undefined || endsFirst()) {
      if (planned?.goal !== route.goal || planned.atEnd !== route.atEnd) this.#callOff();
      this.#change ??= planChange(current, route, position, this.#leftAt);
    } else {
      const goal = route.landing ?? (section.ends || !section.music ? route.goal : section);
      if (planned?.goal !== goal || planned.deadline !== deadline) this.#callOff();
      if (deadline < Infinity) this.#change ??= planLanding(current, goal, deadline, position);
    }
    const change = this.#change;
    if (change?.time === Infinity && (request.coming || isDue(change, current, position)))
      this.#fix(change, position, request);
  }

  #fix(change: Change, position: Position, { now, coming }: Request): void {
    const [arrival, departure] = fixChange(change, this.#current, position);
    const inputs = (change.deadline !== undefined && coming) || this.#inputs!;
    change.playback.open(arrival, now, (playback) => this.#follow(playback, inputs, now));
    this.#current.depart(change.playback, departure, now);
    // Nothing of an earlier section outlives this change, not even its tail.
    for (const playback of this.#leaving) playback.depart(change.playback, { fade: departure.fade }, now);
  }

  #callOff(): void {
    const next = this.#change?.playback;
    this.#change = undefined;
    if (!next?.isOpen) return;
    for (const playback of this.#playbacks()) playback.depart(next, undefined, this.#now);
    next.abandon(this.#now);
    this.#leaving.push(next);
  }

  #enter(change: Change, inputs: MusicInputs): void {
    const from = this.#current;
    this.#leftAt.set(from.section, resumePoint(from, change));
    this.#leaving.push(from);
    this.#made.push({ from, change });
    this.#current = change.playback;
    this.#change = undefined;
    const finished = change.finishes && from.section.ends === 'once' ? from.section : undefined;
    this.#router.entered(change.goal, inputs, finished);
    this.#announce(change.time);
  }

  /** Tells the listeners of the present playback, unless it is the one that they last heard of. */
  #announce(time: Seconds): void {
    if (this.#announced === this.#current) return;
    if (this.#announced) this.#queue('sectionEnd', this.#announced, time);
    this.#queue('sectionStart', (this.#announced = this.#current), time);
  }

  #queue(type: SectionEventType, { section: { name }, loops }: SectionPlayback, time: Seconds): void {
    if (name !== null) this.#events.push([type, Object.freeze({ section: name, time, loops })]);
  }
}
