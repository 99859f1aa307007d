import { toLevel } from '../../core/levels.js';
import { clamp, type Seconds } from '../../core/math.js';
import { DECLICK } from '../ramp.js';
import { fadeEnd, fadeGain } from '../score/fades.js';
import type { PlaybackPlan, SectionSource } from '../score/section-source.js';
import type { TimeRange } from '../score/song-types.js';
import { type ClipOutput, type Pace, positionAt, timeOf } from '../stems/output.js';
import { type Beats, EPSILON, type Harmony, type MusicInputs, type Span } from '../transport/types.js';
import { type Channels, Feed, JOIN } from './feed.js';
import type { Percussion } from './percussion.js';
import { ownBpm, type Route, type RouteBar } from './route.js';
import { toneAt } from './tone.js';

export const SONG_LAYER = 'song';
export const PERCUSSION_LAYER = 'percussion';

/** Far enough ahead that the audio thread has not been there yet. */
const LEAD: Seconds = 0.02;
/** A bar cannot be chosen again once it is this near, since the stretcher reads ahead. */
const SETTLED: Seconds = 0.18;
const LEVEL_GLIDE: Seconds = 0.15;
const LIFT_PER_SECOND = 2;

export interface SongClock {
  readonly context: BaseAudioContext;
  /** The earliest time at which a sound can still start. In a render that is ahead of the context. */
  now(): Seconds;
}

/** What an arranged song has beside its route. */
export interface Arranging {
  /** Brings it to level 3. */
  readonly gain: number;
  /** How many decibels a quiet passage is brought up by. */
  readonly liftOf: (passage: TimeRange) => number;
  readonly percussion: Percussion;
}

/** The sound of one playing of a song. */
export class SongSource implements SectionSource {
  readonly #clock: SongClock;
  readonly #route: Route;
  readonly #output: ClipOutput<Channels>;
  readonly #arranging: Arranging | undefined;
  readonly #feed: Feed;
  #plan: PlaybackPlan | undefined;
  #pace!: Pace;
  #level = 1;
  #isMuted = false;
  /** In decibels. */
  #lift = 0;
  #gains: { values: readonly number[]; time: Seconds } = { values: [], time: 0 };

  constructor(clock: SongClock, route: Route, output: ClipOutput<Channels>, arranging?: Arranging) {
    this.#clock = clock;
    this.#route = route;
    this.#output = output;
    this.#arranging = arranging;
    this.#feed = new Feed(clock.context.sampleRate, route, output, !!arranging);
  }

  setPlan(plan: PlaybackPlan, now: Seconds): void {
    const isFirst = !this.#plan;
    this.#plan = plan;
    this.#feed.setFades(plan.fades, now);
    if (!isFirst) return;
    const route = this.#route;
    // The plan's tempo is that of the bar with which the route would have opened.
    const rate = plan.bpm / ownBpm(route.barAt(plan.from + EPSILON));
    route.begin(plan.from);
    this.#liftFor(route.barAt(plan.from + EPSILON), Infinity);
    this.#setPace(plan.start, plan.from, rate * ownBpm(route.barAt(plan.from + EPSILON)));
    const isAtStart = plan.from === 0 && route.barAt(0).number === 0;
    const due = isAtStart ? timeOf(this.#pace, route.firstPosition) : plan.start - JOIN;
    if (isAtStart && due > now - EPSILON) this.#feed.startAt(route.firstPosition);
    else this.#feed.joinAt(due > now - JOIN - EPSILON ? due : now + LEAD, this.#pace, now);
    this.#feed.fill(this.#pace, Math.max(now, due));
  }

  play(span: Span): Harmony | null {
    const route = this.#route;
    const { fades } = this.#plan!;
    // The crossfade into a landing's bar begins a little before its first span.
    if (this.#arranging && span.inputs.level !== route.level)
      this.#chooseAgain(span.time - 0.1, span.inputs.level);
    if (span.from > -EPSILON) this.#setPace(span.time, span.from, span.bpm);
    // After a stall that outlasted the clips, it picks up where the beat has got to.
    if (this.#feed.position < this.#pace.position) this.#feed.joinAt(span.time + LEAD, this.#pace, span.time);
    if (route.isOutdated) this.#chooseAgain(span.time + span.duration);
    if (this.soundsAt(span.time)) this.#feed.fill(this.#pace, span.time);
    const bar = route.barAt(span.from + EPSILON);
    if (span.from >= 0) this.#arranging?.percussion.play(span, bar, fades);
    this.#liftFor(bar, span.duration);
    return bar.edition.harmony;
  }

  follow(inputs: MusicInputs, isMuted: (layer: string) => boolean, time: Seconds): void {
    const level = toLevel(inputs.value);
    // A leap is a landing, which has to be there on its downbeat.
    const seconds = Math.abs(level - this.#level) > 0.5 ? DECLICK : LEVEL_GLIDE;
    this.#level = level;
    this.#isMuted = isMuted(SONG_LAYER);
    this.#setGains(time, seconds);
    this.#arranging?.percussion.follow(inputs, isMuted(PERCUSSION_LAYER), time);
    if (!this.#plan) this.#route.level = inputs.level;
  }

  /** The song itself is placed by the beat, and the next span replaces the pace. */
  rewind(time: Seconds): void {
    this.#arranging?.percussion.rewind(time);
  }

  soundsAt(time: Seconds): boolean {
    return !!this.#plan && this.#plan.fades.every((fade) => fade.rising || time < fadeEnd(fade));
  }

  meters(now: Seconds): Record<string, number> {
    const fade = fadeGain(this.#plan?.fades ?? [], now);
    const [song = 0, dull = 0] = this.#gains.values;
    const meters = { [SONG_LAYER]: clamp(((song + dull) * fade) / (this.#arranging?.gain ?? 1)) };
    return this.#arranging
      ? { ...meters, [PERCUSSION_LAYER]: this.#arranging.percussion.gain * fade }
      : meters;
  }

  dispose(time: Seconds): void {
    this.#output.dispose(time);
    this.#arranging?.percussion.dispose(time);
  }

  #setPace(time: Seconds, beat: Beats, bpm: number): void {
    const { sampleRate } = this.#clock.context;
    const position = this.#route.positionAt(beat);
    const rate = bpm / ownBpm(this.#route.barAt(beat + EPSILON));
    // At its own speed it is tied to a whole sample, so that no clip is rounded another way than its neighbour.
    this.#pace =
      Math.abs(rate - 1) < EPSILON
        ? { time, position: time - Math.round((time - position) * sampleRate) / sampleRate, rate: 1 }
        : { time, position, rate };
    this.#output.setPace(this.#pace);
  }

  #setGains(time: Seconds, seconds: Seconds): void {
    const gain = this.#isMuted ? 0 : (this.#arranging?.gain ?? 1);
    const values = (this.#arranging ? toneAt(this.#level, this.#lift) : [1]).map((share) => gain * share);
    if (time >= this.#gains.time && values.every((value, layer) => value === this.#gains.values[layer]))
      return;
    values.forEach((value, layer) => this.#output.setGain(layer, value, time, seconds));
    this.#gains = { values, time };
  }

  /** The lift rises slowly. It falls at once, which is shortly before a louder passage is heard. */
  #liftFor({ edition, number }: RouteBar, seconds: Seconds): void {
    const { passage } = edition.layout.bars[number]!;
    if (!this.#arranging || !passage) return;
    this.#lift = Math.min(this.#arranging.liftOf(passage), this.#lift + LIFT_PER_SECOND * seconds);
    const now = this.#clock.now();
    // A move that is planned for a landing must stay.
    if (this.#gains.time <= now) this.#setGains(now, LEVEL_GLIDE);
  }

  #chooseAgain(from: Seconds, level?: number): void {
    const now = this.#clock.now();
    if (!this.#route.chooseAgain(positionAt(this.#pace, Math.max(from, now + SETTLED)), level)) return;
    const time = Math.max(now + LEAD, timeOf(this.#pace, this.#route.firstPosition), this.#plan!.start);
    this.#feed.joinAt(time, this.#pace, now);
    this.#feed.fill(this.#pace, time);
  }
}
