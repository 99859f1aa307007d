import type { Seconds } from '../../core/math.js';
import {
  type Beats,
  type Entry,
  EPSILON,
  type Harmony,
  type MusicInputs,
  type Span,
} from '../transport/types.js';
import { type Fade, fadeEnd } from './fades.js';
import type { SectionForm, SectionMusic, SectionSource } from './section-source.js';
import type { Section } from './section-graph.js';

/** Without a rule, the old section is gone in this long. */
export const DEFAULT_FADE: Seconds = 0.25;

/** How a playback begins: the time and tempo of its first beat, and its fade in. */
export interface Arrival {
  readonly from: Beats;
  readonly start: Seconds;
  readonly bpm: number;
  readonly fade?: Fade;
}

/** What a change of section does to those that sound before it. */
export interface Departure {
  readonly fade: Fade;
  /** For the playback that it ends: the beat from which nothing new begins, and what is left to ring. */
  readonly until?: Beats;
  readonly spares?: Beats;
}

/** One stay in a section, from its pickup to the end of its fade out. */
export class SectionPlayback {
  readonly section: Section;
  readonly form: SectionForm | undefined;
  readonly entry: Entry;
  /** On a bridge, the section before it. Otherwise its own. */
  readonly origin: Section;
  /** When it began, for `minStay`. */
  since: Seconds = 0;
  loops = 0;
  readonly #music: SectionMusic | undefined;
  readonly #own: Pick<SectionMusic, 'form' | 'open'> | undefined;
  #source: SectionSource | undefined;
  #arrival: Arrival | undefined;
  /** By the playback that each leads to. The first ends this one, and later ones cut its fade short. */
  readonly #departures = new Map<SectionPlayback, Departure>();
  /** How far it has been played. */
  #played = { beat: 0, time: 0, bpm: 0, joins: true };

  constructor(section: Section, beat: Beats, fade: Seconds, origin: Section, busBpm: number) {
    this.#own = section.music?.begin?.();
    const form = (this.form = this.#own?.form ?? section.form);
    const pickup = form && beat === 0 ? (form.pickup * 60) / form.tempoAt(0, busBpm) : 0;
    this.section = section;
    this.#music = section.music;
    this.origin = section.ends === 'bridge' ? origin : section;
    this.entry = { section: section.name, timing: form ?? null, beat, pickup, parts: section.parts, fade };
  }

  /** True if its section has been loaded again since it began. */
  get isOutdated(): boolean {
    return this.section.music !== undefined && this.section.music !== this.#music;
  }

  get isOpen(): boolean {
    return this.#arrival !== undefined;
  }

  /** Fixes its time and lets it sound. `follow` is called in between, so that it begins at the right gains. */
  open(arrival: Arrival, now: Seconds, follow: (playback: SectionPlayback) => void): void {
    const { from, start, bpm } = (this.#arrival = arrival);
    const pickup = from === 0 ? (this.form?.pickup ?? 0) : 0;
    this.#played = { beat: from - pickup, time: start - (pickup * 60) / bpm, bpm, joins: true };
    this.since = start - ((from - this.entry.beat) * 60) / bpm;
    this.#source = (this.#own ?? this.section.music)?.open();
    follow(this);
    this.#sendPlan(now);
  }

  /** Adds what the change to `next` does to it, or with undefined takes that back. */
  depart(next: SectionPlayback, departure: Departure | undefined, now: Seconds): void {
    if (departure) this.#departures.set(next, departure);
    else if (!this.#departures.delete(next)) return;
    this.#sendPlan(now);
  }

  /** Fades out a pickup that will lead nowhere. */
  abandon(now: Seconds): void {
    const fade = { time: now, seconds: DEFAULT_FADE, rising: false };
    if (this.#arrival && this.#arrival.start - this.entry.pickup < now) this.depart(this, { fade }, now);
    else this.close(now);
  }

  follow(inputs: MusicInputs, isMuted: (layer: string) => boolean, time: Seconds): void {
    this.#source?.follow(inputs, isMuted, time);
  }

  play(span: Span): Harmony | null {
    this.#played = { beat: span.to, time: span.time + span.duration, bpm: span.bpm, joins: false };
    return this.#source?.play(span) ?? null;
  }

  /** Plays as much of its pickup as comes before `time`. */
  leadIn(time: Seconds, inputs: MusicInputs, now: Seconds): void {
    if (this.#arrival) this.#playOn(time, this.#arrival.from, this.#arrival.bpm, inputs, now);
  }

  /** Plays on under a span of a later section. If it follows the tempo, it keeps as near to that span's as it can. */
  playUnder({ time, duration, bpm, inputs }: Span, busBpm: number, now: Seconds): void {
    if (!this.form || this.#departures.has(this)) return;
    const own = this.form.tempoAt(this.#played.beat, busBpm, bpm);
    this.#playOn(Math.min(time + duration, this.#silentFrom()), Infinity, own, inputs, now);
  }

  rewind(time: Seconds): void {
    const { beat, bpm, time: reached } = this.#played;
    if (reached > time) this.#played = { beat: beat - ((reached - time) * bpm) / 60, time, bpm, joins: true };
    this.#source?.rewind(time);
  }

  soundsAt(time: Seconds): boolean {
    return !!this.#source && (time < this.#silentFrom() || this.#source.soundsAt(time));
  }

  meters(now: Seconds): Record<string, number> {
    return this.#source?.meters(now) ?? {};
  }

  /** Goes silent. It can be opened again. */
  close(time: Seconds): void {
    this.#source?.dispose(time);
    this.#source = this.#arrival = undefined;
    this.#departures.clear();
  }

  /** When only tails are left. */
  #silentFrom(): Seconds {
    return Math.min(...Array.from(this.#departures.values(), ({ fade }) => fadeEnd(fade)));
  }

  #playOn(time: Seconds, limit: Beats, bpm: number, inputs: MusicInputs, now: Seconds): void {
    while (this.form && this.#played.time < time - EPSILON && this.#played.beat < limit - EPSILON) {
      const { beat: from, time: start, joins } = this.#played;
      const bar = this.form.barAt(from + EPSILON);
      // What was missed in a stall is skipped.
      const missed = start < now - EPSILON;
      const end = missed ? Math.min(now, time) : time;
      const to = Math.min(limit, bar.start + bar.beats, from + ((end - start) * bpm) / 60);
      const duration = ((to - from) * 60) / bpm;
      if (missed) this.#played = { beat: to, time: start + duration, bpm, joins: true };
      else this.play({ from, to, time: start, duration, bpm, bar, inputs, joins });
    }
  }

  #sendPlan(now: Seconds): void {
    if (!this.#arrival) return;
    const { fade: fadeIn, ...arrival } = this.#arrival;
    const departures = [...this.#departures.values()];
    const end = this.section.ends ? this.form?.beats : undefined;
    const until = Math.min(end ?? Infinity, departures[0]?.until ?? Infinity);
    const fades = departures.map(({ fade, spares }): Fade => ({ ...fade, spares }));
    this.#source?.setPlan({ ...arrival, until, fades: fadeIn ? [fadeIn, ...fades] : fades }, now);
  }
}
