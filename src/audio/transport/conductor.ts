import type { TensionBus } from '../../core/bus/bus.js';
import { type BusPort, portOf } from '../../core/bus/port.js';
import { sampleCurve } from '../../core/curve.js';
import type { Seconds } from '../../core/math.js';
import { hashSeed, type Seed } from '../../core/random.js';
import type { Mood } from '../composer/band.js';
import { EPSILON, Grid, type StepEvent } from './grid.js';
import { Arranger, type Route } from '../score/arranger.js';
import type { Library } from '../score/library.js';
import { Landing } from './landing.js';
import { Router } from '../score/router.js';
import { onEach, type Stage } from './stage.js';
import { Stingers } from './stingers.js';

/** Rides out a 250 ms stall that begins just before a tick is due. */
export const LOOK_AHEAD: Seconds = 0.35;
/** Layers start to move this long before a landing, so as to be there on it. */
const LANDING_LEAD: Seconds = 0.03;

const WORTH_WAITING: Seconds = 0.06;

export interface Timebase {
  /** The earliest time at which a sound can still start. */
  now(): Seconds;
  /** The time of the sound that is leaving the speakers. */
  heard(): Seconds;
}

/** Follows the bus and tells the stages what to play. Live and offline differ only in who calls `tick`. */
export class Conductor {
  /** One, except while an offline render hands over from one context to the next. */
  readonly stages: Stage[] = [];
  playing = false;
  readonly #bus: TensionBus;
  readonly #port: BusPort;
  readonly #time: Timebase;
  readonly #onStep: (step: StepEvent) => void;
  readonly #grid = new Grid();
  readonly #arranger: Arranger;
  readonly #router: Router;
  readonly #stingers: Stingers;
  #subscriptions: (() => void)[] = [];
  #landing: Landing | undefined;
  #mood: Mood | undefined;
  #haltedAtBar: number | undefined;
  #playedUntil: Seconds = -Infinity;
  #silent = true;

  constructor(bus: TensionBus, seed: Seed, time: Timebase, onStep: (step: StepEvent) => void) {
    this.#port = portOf(bus, 'TensionAudio');
    this.#bus = bus;
    this.#time = time;
    this.#onStep = onStep;
    this.#router = new Router((this.#arranger = new Arranger(hashSeed(seed))));
    this.#stingers = new Stingers(bus, this.stages);
  }

  set library(library: Library | undefined) {
    this.#router.library = this.#stingers.library = library;
  }

  /** The step being heard, and the counts within it. */
  get heard(): ReturnType<Grid['at']> {
    return this.playing ? this.#grid.at(this.#time.heard()) : undefined;
  }

  /** Takes over the bus's count where it stands. A first note that is due at once comes after `lead`. */
  start(lead: Seconds): void {
    const bus = this.#bus;
    const now = this.#time.now();
    const { current } = this.#arranger;
    const { goal } = this.#route(now);
    const resumes =
      this.#haltedAtBar !== undefined && (current.section.bpm !== null || goal === current.section);
    const section = resumes ? current.section : goal;
    let [bar, beat] = [bus.bar(), bus.beat()];
    // A recording that is new to the listener starts from its top, which moves the count on to a downbeat.
    const fromTop = !resumes && section.bpm !== null && !bus.anticipation;
    if (fromTop) [bar, beat] = [Math.ceil(bar), Math.ceil(beat)];
    const time = bar % 1 ? this.#time.heard() : now + lead + (fromTop ? section.pickup : 0);
    // Whole bars that the bus counted in the silence are not taken from the music.
    const firstBar = resumes ? current.bar + Math.floor(bar - this.#haltedAtBar! + EPSILON) : Math.floor(bar);
    const duration = 15 / (section.bpm ?? bus.frame.bpm);
    this.#grid.join(time, bar, beat, duration, section.beatsPerBar);
    this.#arranger.join(section, time - (bar - firstBar) * section.beatsPerBar * 4 * duration, firstBar);
    this.playing = true;
    this.#subscriptions = [
      bus.on('cue', (name, { anticipated }) => this.#cue(name, anticipated)),
      this.#port.setClock({
        beat: () => this.heard?.beat ?? null,
        bar: () => this.heard?.bar ?? null,
        renderedBar: () => this.heard?.bar ?? null,
        tempo: () => this.heard?.laid.bpm ?? null,
        beatsPerBar: () => this.heard?.laid.beatsPerBar ?? 4,
      }),
    ];
    for (const stage of this.stages) this.admit(stage);
    this.tick();
  }

  /** Brings a stage up to date with the recorded music. */
  admit(stage: Stage): void {
    const now = this.#time.now();
    stage.enter(this.#arranger.current, now);
    stage.stems.sync(this.#arranger.takes(now), now);
  }

  /** Gives the count back to the bus. The next `start` carries on from here, unless this `rewinds`. */
  halt(rewinds: boolean): void {
    if (this.playing) {
      const now = this.#time.now();
      this.#haltedAtBar = this.#bus.bar();
      this.#playedUntil = this.#grid.time;
      this.playing = false;
      this.#silent = true;
      for (const unsubscribe of this.#subscriptions) unsubscribe();
      this.#landing?.cancel(now);
      this.#landing = undefined;
      this.#stingers.clear();
      for (const { stems, band } of this.stages) {
        stems.sync([], now);
        band.release(now);
      }
    }
    if (rewinds) this.#haltedAtBar = undefined;
  }

  /** Schedules all that falls within the look-ahead. */
  tick(): void {
    if (!this.playing) return;
    const now = this.#time.now();
    const grid = this.#grid;
    const laidUntil = grid.time;
    this.#followAnticipation(now);
    const landing = this.#landing;
    const landed = landing !== undefined && landing.time < now + LOOK_AHEAD;
    const mood = this.#moodOf(landed);
    for (const stage of this.stages)
      stage.setMood(mood, landed ? Math.max(now, landing.time - LANDING_LEAD) : now);
    // A long pickup can put the first step beyond the look-ahead, and the count needs one to stand on.
    while (this.playing && (grid.time < now + LOOK_AHEAD || grid.laid.length === 0)) this.#step(now);
    if (!this.playing || grid.time === laidUntil) return;
    grid.at(now - 1);
    const takes = this.#arranger.takes(now);
    for (const stage of this.stages) stage.stems.sync(takes, now);
  }

  #step(now: Seconds): void {
    const grid = this.#grid;
    const arranger = this.#arranger;
    const landed = grid.time > (this.#landing?.time ?? Infinity) - EPSILON;
    let duration = this.#stepDuration(landed);
    if (arranger.plan(grid, duration, this.#route(now))) {
      duration = this.#stepDuration(landed);
      for (const stage of this.stages) stage.enter(arranger.current, Math.max(now, grid.time));
    }
    const { section, bar } = arranger.current;
    // Only a replayed landing can fall between steps.
    const room = (arranger.next?.start ?? Infinity) - grid.time;
    if (room < duration - EPSILON) duration = room;
    const laid = grid.lay(duration, section.beatsPerBar, section.name);
    // A step that was missed in a stall is counted and not played: late notes would come in a burst. But the very
    // first is played late, if the alternative is to keep the listener waiting.
    const late = laid.time < now;
    if (
      laid.time < this.#playedUntil - EPSILON ||
      (late && !(this.#silent && grid.time > now + WORTH_WAITING))
    )
      return;
    this.#silent = false;
    // The band counts in fours from the start of its music.
    const step = Math.max(0, laid.bar - bar) * section.beatsPerBar * 4 + laid.step;
    const mood = this.#moodOf(landed);
    for (const stage of this.stages)
      stage.playStep({ step, time: Math.max(now, laid.time), duration, mood, parts: section.parts });
    if (late) return;
    this.#stingers.step(laid);
    this.#onStep(laid);
  }

  /** The tempo stands still on the way to anything whose time has been fixed. */
  #stepDuration(landed: boolean): Seconds {
    const { current, next } = this.#arranger;
    if (current.section.bpm) return 15 / current.section.bpm;
    const held = landed
      ? undefined
      : (this.#landing?.stepDuration ?? (next && this.#grid.laid.at(-1)?.duration));
    return held ?? 15 / sampleCurve(this.#bus.profile.bpm, this.#moodOf(landed).value);
  }

  #route(now: Seconds): Route {
    const { level, target, room } = this.#bus.frame;
    const present = { level, target, roomType: room.type };
    const landing = this.#landing;
    if (!landing) return this.#router.route(present, now);
    const coming = landing.situation(this.#bus);
    if (this.#grid.time > landing.time + EPSILON) return this.#router.route(coming, now);
    return this.#router.route(present, now, coming, landing.stepDuration && landing.time);
  }

  /** The same object for as long as nothing in it changes. */
  #moodOf(landed: boolean): Mood {
    const { frame, profile } = this.#bus;
    const { target: value = frame.value, roomType = frame.room.type } = landed
      ? this.#landing!.situation(this.#bus)
      : {};
    const last = this.#mood;
    const same = last?.value === value && last.roomType === roomType && last.sound === profile.audio;
    return (this.#mood = same ? last : { value, roomType, sound: profile.audio });
  }

  #followAnticipation(now: Seconds): void {
    const { anticipation, frame } = this.#bus;
    if (this.#landing?.anticipation !== (anticipation ?? undefined)) {
      this.#landing?.cancel(now);
      const landTime = this.#port.landing?.recordedTime;
      this.#landing = anticipation
        ? new Landing(anticipation, landTime && now + landTime - frame.time)
        : undefined;
    }
    const landing = this.#landing;
    if (!landing) return;
    if (landing.stepDuration === undefined) {
      const { current, next, bridgeEnd } = this.#arranger;
      const nextChange = next?.start ?? bridgeEnd;
      const end =
        landing.arm(this.#grid, this.#stepDuration(false), current.section.beatsPerBar, nextChange) ?? 0;
      const rises = this.#router.library?.sections.score.builtIn?.riser ?? true;
      if (rises && end > now) landing.cancels.push(onEach(this.stages, (stage) => stage.playRiser(now, end)));
    }
    if (landing.hit || landing.time < now || landing.time >= now + LOOK_AHEAD) return;
    landing.hit = true;
    landing.cancels.push(this.#stingers.land(landing.anticipation.cue, landing.time));
  }

  #cue(name: string, anticipated: boolean): void {
    const now = this.#time.now();
    if (!anticipated) return this.#stingers.cue(name, now, this.#grid.laid);
    if (!this.#landing?.hit) this.#stingers.land(name, now);
    this.#landing = undefined;
  }
}
