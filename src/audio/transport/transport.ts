import type { Seconds } from '../../core/math.js';
import { BuildUp } from './build-up.js';
import type { BusReader } from './bus-reader.js';
import { BUILT_IN_TIMING, type Cursor, findStep, forecastTime } from './cursor.js';
import { firstStep, type PausePoint } from './first-step.js';
import { Stingers } from './stingers.js';
import { type GridUnit, type ScheduledStep, startsA, TempoMap } from './tempo-map.js';
import {
  type BuiltInSource,
  EPSILON,
  type Harmony,
  type Request,
  type SectionPlanner,
  type MusicInputs,
  type Span,
  type StepEvent,
  type Stinger,
  type Timing,
} from './types.js';

/** Rides out a 250 ms stall that begins just before a tick is due. */
export const LOOK_AHEAD: Seconds = 0.35;
/** Layers start to move this long before a landing, so as to be there on it. */
const LANDING_LEAD: Seconds = 0.03;

export interface Timebase {
  /** The earliest time at which a sound can still start. */
  now(): Seconds;
  /** The time of the sound that is leaving the speakers. */
  heard(): Seconds;
}

export interface TransportOptions {
  readonly bus: BusReader;
  readonly time: Timebase;
  readonly planner: SectionPlanner;
  readonly builtIn: BuiltInSource;
  /** Hears of each step once, before it sounds. */
  readonly onStep: (step: StepEvent) => void;
}

/** A step that was taken back, by a pause or a landing called off, is scheduled again but not announced again. */
function follows(step: StepEvent, last: StepEvent): boolean {
  const isCounted = step.bar === last.bar ? step.step > last.step : step.bar > last.bar;
  return isCounted && step.beat >= last.beat && step.time > last.time + last.duration - EPSILON;
}

/** The one scheduler. It follows the bus and asks for the music a step at a time. Live or offline, `tick` drives it. */
export class Transport {
  readonly map: TempoMap = new TempoMap();
  readonly stingers: Stingers = new Stingers((cue) => this.#findStinger(cue), this.map);
  readonly #options: TransportOptions;
  /** The next step to schedule. Undefined while stopped. */
  #cursor: Cursor | undefined;
  #buildUp: BuildUp | undefined;
  #pausedAt: PausePoint | undefined;
  /** The bus's tempo at the latest step, and until when it must stay so, because that time has been promised. */
  #busBpm = 0;
  #holdUntil: Seconds = -Infinity;
  #joins = true;
  #announced: StepEvent | undefined;
  #followed: { present: MusicInputs; coming: MusicInputs | undefined } | undefined;

  constructor(options: TransportOptions) {
    this.#options = options;
  }

  get playing(): boolean {
    return this.#cursor !== undefined;
  }

  get heardStep(): ScheduledStep | undefined {
    return this.map.isEmpty ? undefined : this.map.at(this.#options.time.heard());
  }

  /** The metre and tempo that the bus counts by while the sound is off. */
  get silentTiming(): Timing {
    return this.#options.planner.timingFor(this.#options.bus.present) ?? BUILT_IN_TIMING;
  }

  /** Takes over the bus's count where it stands. A first note that is due at once comes after `lead`. */
  start(lead: Seconds): void {
    const { bus, time, planner } = this.#options;
    const now = time.now();
    const paused = this.#pausedAt;
    const entry = planner.start(this.#request(now, -Infinity), paused !== undefined);
    this.#busBpm = bus.bpm;
    this.#cursor = firstStep(entry, bus, paused, { heard: time.heard(), earliest: now + lead });
    this.#options.builtIn.setParts(entry.parts, now, 0);
    this.tick();
  }

  /** Gives the count back to the bus. The next `start` carries on from here, unless this `rewinds`. */
  stop(rewinds: boolean): void {
    if (this.#cursor) {
      const { bus, time, planner, builtIn } = this.#options;
      const now = time.now();
      this.#pausedAt = { start: this.heardStep?.start ?? this.#cursor, bar: bus.count.bar };
      this.#buildUp?.cancel(now);
      this.#cursor = this.#buildUp = this.#followed = undefined;
      this.#holdUntil = -Infinity;
      this.#joins = true;
      this.map.cutFrom(-Infinity);
      this.stingers.clear();
      planner.stop(now);
      builtIn.stop(now);
    }
    if (rewinds) this.#pausedAt = undefined;
  }

  /** Schedules all that falls within the look-ahead. */
  tick(): void {
    if (!this.#cursor) return;
    const now = this.#options.time.now();
    this.map.forgetBefore(now - 1);
    this.#followLanding(now);
    this.#followSituation(now);
    // A long pickup can put the first step beyond the look-ahead, and the count needs one to stand on.
    while (this.#cursor && (this.#cursor.time < now + LOOK_AHEAD || this.map.isEmpty)) this.#step(now);
    // The hit comes last, to be in the harmony of its downbeat.
    const buildUp = this.#buildUp;
    if (!buildUp || buildUp.hasHit || buildUp.time < now || buildUp.time >= now + LOOK_AHEAD) return;
    buildUp.hasHit = true;
    buildUp.cancels.push(this.stingers.land(buildUp.landing.cue, buildUp.time));
  }

  /** Plays a cue of the bus. An `anticipated` one means that the bus has landed. */
  cue(name: string, anticipated: boolean): void {
    if (!this.#cursor) return;
    const now = this.#options.time.now();
    if (!anticipated) return this.stingers.cue(name, now);
    if (!this.#buildUp?.hasHit) this.stingers.land(name, now);
    this.#buildUp = undefined;
  }

  /** The time of the next boundary. If it has not been scheduled yet, the tempo is held so that it comes true. */
  nextTime(unit: GridUnit, earliest: Seconds): Seconds | undefined {
    if (!this.#cursor) return undefined;
    const scheduled = this.map.find((step) => step.time >= earliest && startsA(unit, step));
    if (scheduled) return scheduled.event.time;
    this.#busBpm = this.#busBpmAt(this.#cursor.time);
    const next = findStep(this.#cursor, this.#busBpm, (step) => step.time >= earliest && startsA(unit, step));
    const time = Math.min(next.time, this.#options.planner.nextChange);
    this.#holdUntil = Math.max(this.#holdUntil, time);
    return time;
  }

  #step(now: Seconds): void {
    const { planner, builtIn, onStep } = this.#options;
    let start = this.#cursor!;
    const { time } = start;
    const before = start;
    const busBpm = this.#busBpmAt(time);
    const position = {
      time,
      beat: start.beat,
      busBpm,
      timeAt: (beat: number) => forecastTime(before, busBpm, beat),
    };
    const entry = planner.plan(position, this.#request(now, time));
    if (entry !== start.entry) {
      start = start.enter(entry);
      this.#joins = true;
      builtIn.setParts(entry.parts, Math.max(now, time), entry.fade);
    } else if (this.#buildUp?.cutsBarAt(start)) {
      start = start.skipToNextBar();
      this.#joins = true;
    }
    this.#busBpm = busBpm;
    const bpm = start.tempo(busBpm);
    // Only a replayed landing can fall within a step.
    const room = ((planner.nextChange - time) * bpm) / 60;
    const to =
      room > EPSILON && start.beat + room < start.stepEnd - EPSILON ? start.beat + room : start.stepEnd;
    const end = (this.#cursor = start.moveTo(to, bpm));
    const inputs = this.#situationAt(time);

    // What was missed in a stall is counted and not played: late notes would come in a burst.
    const late = time < now - EPSILON;
    this.#joins ||= late;
    let harmony = this.map.latest?.event.harmony ?? null;
    if (end.time > now + EPSILON) {
      const from = late ? start.beat + ((now - time) * bpm) / 60 : start.beat;
      const at = late ? now : time;
      const span = {
        from,
        to,
        time: at,
        duration: end.time - at,
        bpm,
        bar: start.bar,
        inputs,
        joins: this.#joins,
      };
      harmony = this.#play(span, entry.section);
      // A listener to the score's events may have stopped the music.
      if (this.#cursor !== end) return;
    }
    const event = start.toEvent(end.time - time, bpm, harmony);
    this.map.add({ before, start, to, event, style: builtIn.style });
    if (late) return;
    this.stingers.step(event);
    if (this.#announced && !follows(event, this.#announced)) return;
    this.#announced = event;
    onStep(event);
  }

  #play(span: Span, section: string | null): Harmony | null {
    this.#joins = false;
    const builtIn = this.#options.builtIn.play(span);
    const ofSection = this.#options.planner.play(span);
    return section === null ? builtIn : ofSection;
  }

  /** The build-up, if it has landed by that time. */
  #landedBy(time: Seconds): BuildUp | undefined {
    return this.#buildUp && time > this.#buildUp.time - EPSILON ? this.#buildUp : undefined;
  }

  #situationAt(time: Seconds): MusicInputs {
    return this.#landedBy(time)?.landing.inputs ?? this.#options.bus.present;
  }

  /** The tempo stands still on the way to anything whose time has been fixed. */
  #busBpmAt(time: Seconds): number {
    const { bus, planner } = this.#options;
    const fixed = this.#landedBy(time)?.landing.bpm ?? this.#buildUp?.heldBpm;
    const until =
      planner.nextChange < Infinity ? Math.max(planner.nextChange, this.#holdUntil) : this.#holdUntil;
    return fixed ?? (time < until - EPSILON ? this.#busBpm : bus.bpm);
  }

  #request(now: Seconds, time: Seconds): Request {
    const buildUp = this.#buildUp;
    const { present } = this.#options.bus;
    if (!buildUp) return { now, present };
    const coming = buildUp.landing.inputs;
    if (time > buildUp.time + EPSILON) return { now, present: coming };
    return { now, present, coming, deadline: buildUp.heldBpm === undefined ? undefined : buildUp.time };
  }

  /** The layers follow the frame at once, and a landing from just before its time. */
  #followSituation(now: Seconds): void {
    const { bus, planner, builtIn } = this.#options;
    const { present } = bus;
    const buildUp = this.#landedBy(now + LOOK_AHEAD);
    const coming = buildUp?.landing.inputs;
    if (present === this.#followed?.present && coming === this.#followed.coming) return;
    this.#followed = { present, coming };
    const from = Math.max(now, (buildUp?.time ?? Infinity) - LANDING_LEAD);
    for (const source of [planner, builtIn]) {
      if (from > now) source.follow(present, now);
      if (coming) source.follow(coming, from);
    }
  }

  #followLanding(now: Seconds): void {
    const { bus, planner, builtIn } = this.#options;
    const { landing } = bus;
    if (this.#buildUp && this.#buildUp.landing.id !== landing?.id) {
      this.#buildUp.cancel(now);
      this.#rewind(Math.max(now, this.#buildUp.time));
      this.#buildUp = undefined;
    }
    if (!landing) return;
    const buildUp = (this.#buildUp ??= new BuildUp(landing));
    buildUp.landing = landing;
    if (buildUp.heldBpm !== undefined) return;
    const cursor = this.#cursor!;
    const end = buildUp.begin(cursor, this.map, this.#busBpmAt(cursor.time), now, planner.nextChange);
    if (end === undefined) return;
    this.#rewind(Math.max(now, buildUp.time));
    const harmony = this.map.at(now)?.event.harmony ?? null;
    if (planner.riser && end > now) buildUp.cancels.push(builtIn.playRiser(now, end, harmony));
  }

  /** Takes back the steps from a time on, to be scheduled again. */
  #rewind(from: Seconds): void {
    const first = this.map.cutFrom(from);
    if (!first) return;
    const { planner, builtIn } = this.#options;
    const { time, entry } = (this.#cursor = first.before);
    this.#joins = true;
    planner.rewind(time);
    builtIn.stop(time);
    builtIn.setParts(entry.parts, time, 0);
  }

  #findStinger(cue: string): Stinger | undefined {
    const { bus, planner, builtIn } = this.#options;
    const recorded = planner.stinger(cue);
    if (recorded) return recorded;
    const stinger = bus.stinger(cue, (sound) => builtIn.hasStinger(sound));
    return (
      stinger && {
        ...stinger,
        play: (time, harmony) => builtIn.playStinger(stinger.sound, time, stinger.gain, harmony),
      }
    );
  }
}
