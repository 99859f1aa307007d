import { toLevel } from '../../core/levels.js';
import { clamp, type Seconds } from '../../core/math.js';
import { DECLICK } from '../ramp.js';
import { type Fade, fadeEnd, fadeGain, layerGain } from '../score/fades.js';
import type { SectionSource, PlaybackPlan } from '../score/section-source.js';
import type { ScoreLayer } from '../score/types.js';
import type { Loop } from '../theory/loops.js';
import { type Beats, EPSILON, type Harmony, type MusicInputs, type Span } from '../transport/types.js';
import type { Clip } from './clip.js';
import type { LayerForm } from './form.js';
import { type ClipOutput, type Pace, positionAt, timeOf, type Voice } from './output.js';
import { type Repeat, repeatOf } from './repeats.js';
import type { Variations } from './variations.js';

/** Loops are handed over this early, so that even a long stall leaves no gap in them. */
const PLAN_AHEAD: Seconds = 2;
/** Far enough ahead that the audio thread has not been there yet. */
const LEAD: Seconds = 0.02;
/** The fade into the middle of a file. It ends on the beat of entry, so that an attack there is whole. */
const JOIN: Seconds = 0.005;
/** The fade of a layer that stops within its file. It is over before the bar line, and so before the next hit. */
const STOP: Seconds = 0.015;
const LEVEL_GLIDE: Seconds = 0.15;
/** The fade of a pickup whose loop will not come. */
const WITHDRAW: Seconds = 0.25;

/** A layer that is in memory. */
export interface StemLayer<Sound> extends LayerForm {
  readonly name: string;
  readonly spec: ScoreLayer;
  /** For each variation, the clip that loops, after the clip of its intro if it has one. */
  readonly clips: readonly (readonly Clip<Sound>[])[];
}

export interface StemSection<Sound> {
  readonly bpm: number;
  readonly loop: Loop;
  readonly layers: readonly StemLayer<Sound>[];
  readonly harmonyAt: (beat: Beats) => Harmony | null;
  readonly variations: Variations;
}

/** One playing of one clip. */
interface Take extends Repeat {
  readonly layer: number;
  /** Which repeat it is, or -1 for the intro. */
  readonly repeat: number;
  readonly variation: number;
  /** Where its sound begins and ends, in seconds of the recording. */
  readonly start: Seconds;
  readonly end: Seconds;
  /** Those of its own, beside the playback's. */
  readonly fades: Fade[];
  withdrawn?: boolean;
}

/** One playback of a section of stems. It works out which clips play where, and an output makes the sound. */
export class StemSource<Sound> implements SectionSource {
  readonly #section: StemSection<Sound>;
  readonly #output: ClipOutput<Sound>;
  readonly #secondsPerBeat: Seconds;
  readonly #takes = new Map<Take, Voice>();
  /** For each layer: the repeat to schedule next, and the variation of the one before it. */
  #next: { repeat: number; variation?: number }[] = [];
  readonly #gains: { gain: number; time: Seconds }[] = [];
  #level = 1;
  #plan!: PlaybackPlan;
  #pace!: Pace;

  constructor(section: StemSection<Sound>, output: ClipOutput<Sound>) {
    this.#section = section;
    this.#output = output;
    this.#secondsPerBeat = 60 / section.bpm;
  }

  setPlan(plan: PlaybackPlan, now: Seconds): void {
    if (!this.#plan) {
      this.#next = this.#section.layers.map(({ intro }) => ({ repeat: intro > 0 ? -1 : 0 }));
      this.#setPace(plan.start, plan.from, plan.bpm);
    }
    this.#plan = plan;
    for (const [take, voice] of [...this.#takes].reverse()) {
      if (take.from > plan.until - EPSILON && !take.withdrawn) this.#withdraw(take, voice, now);
      else voice.setFades(this.#fadesOf(take), now);
    }
    this.#schedule(now);
  }

  play(span: Span): Harmony | null {
    const { rate } = this.#pace;
    this.#setPace(span.time, span.from, span.bpm);
    for (const [take, voice] of this.#takes)
      if (take.isCut && rate !== this.#pace.rate) voice.setFades(this.#fadesOf(take), span.time);
    this.#schedule(span.time, span.joins ? span.time : -Infinity);
    // Steps are scheduled less than a second ahead, so what ended before that has been heard.
    for (const take of this.#takes.keys()) if (this.#endOf(take) < span.time - 1) this.#takes.delete(take);
    return this.#section.harmonyAt(span.from);
  }

  follow(inputs: MusicInputs, isMuted: (layer: string) => boolean, time: Seconds): void {
    const level = toLevel(inputs.value);
    // A leap is a landing, which has to be there on its downbeat.
    const seconds = Math.abs(level - this.#level) > 0.5 ? DECLICK : LEVEL_GLIDE;
    this.#level = level;
    this.#section.layers.forEach(({ name, spec }, layer) => {
      const gain = isMuted(name) ? 0 : layerGain(spec, inputs);
      const last = this.#gains[layer];
      if (last?.gain === gain && last.time <= time) return;
      this.#gains[layer] = { gain, time };
      this.#output.setGain(layer, gain, time, seconds);
    });
  }

  /** There is nothing to take back: clips are placed by the beat, and the next span replaces the pace. */
  rewind(): void {}

  soundsAt(time: Seconds): boolean {
    return [...this.#takes.keys()].some((take) => this.#endOf(take) > time);
  }

  meters(now: Seconds): Record<string, number> {
    const meters = new Map<string, number>();
    for (const take of this.#takes.keys()) {
      if (timeOf(this.#pace, take.start) > now || this.#endOf(take) < now) continue;
      const { name } = this.#section.layers[take.layer]!;
      const gain = clamp(this.#gains[take.layer]!.gain * fadeGain(this.#fadesOf(take), now));
      meters.set(name, Math.max(meters.get(name) ?? 0, gain));
    }
    return Object.fromEntries(meters);
  }

  dispose(time: Seconds): void {
    for (const take of [...this.#takes.keys()].reverse()) {
      if (!take.withdrawn && timeOf(this.#pace, take.start) > time) this.#unpick(take);
    }
    this.#takes.clear();
    this.#output.dispose(time);
  }

  #setPace(time: Seconds, beat: Beats, bpm: number): void {
    this.#pace = { time, position: beat * this.#secondsPerBeat, rate: bpm / this.#section.bpm };
    this.#output.setPace(this.#pace);
  }

  /** Schedules every take that begins soon after `time`. One that should have begun before `now` joins part-way. */
  #schedule(time: Seconds, now = time): void {
    const { from: entry, start: entryTime, until } = this.#plan;
    const horizon = positionAt(this.#pace, Math.max(time, entryTime) + PLAN_AHEAD) / this.#secondsPerBeat;
    const reached = Math.max(entry, positionAt(this.#pace, now) / this.#secondsPerBeat);
    this.#section.layers.forEach((layer, index) => {
      const next = this.#next[index]!;
      for (; ; next.repeat++) {
        const place = repeatOf(layer, this.#section.loop, next.repeat);
        if (place.from > until - EPSILON || place.from - layer.pickup > horizon) break;
        if (place.to < reached + EPSILON) continue;
        // The loop carries on from its intro in the same file.
        const carriesOn = layer.intro > 0 && next.repeat === 0 && next.variation !== undefined;
        if (!carriesOn) next.variation = this.#section.variations.pick(layer.spec, layer.clips.length);
        this.#start(index, next.repeat, next.variation!, place, now);
      }
    });
  }

  #start(layer: number, repeat: number, variation: number, place: Repeat, now: Seconds): void {
    const { clips } = this.#section.layers[layer]!;
    const clip = clips[variation]!.at(repeat < 0 ? 0 : -1)!;
    const start = place.from * this.#secondsPerBeat - clip.lead;
    const take: Take = { ...place, layer, repeat, variation, start, end: start + clip.duration, fades: [] };
    const due = timeOf(this.#pace, start);
    let earliest = this.#plan.from > 0 ? this.#plan.start - JOIN : -Infinity;
    if (Math.max(due, earliest) < now - JOIN - EPSILON) earliest = now + LEAD;
    else if (due > earliest) earliest = due < now - EPSILON ? now : -Infinity;
    if (earliest > due) take.fades.push({ time: earliest, seconds: JOIN, rising: true, curve: 'linear' });
    this.#takes.set(take, this.#output.play(clip, layer, start, this.#fadesOf(take), earliest));
  }

  #withdraw(take: Take, voice: Voice, now: Seconds): void {
    const hasBegun = timeOf(this.#pace, take.start) < now + LEAD;
    const fade = { time: now, seconds: hasBegun ? WITHDRAW : 0, rising: false };
    take.withdrawn = true;
    take.fades.push(fade);
    voice.setFades(this.#fadesOf(take), now);
    voice.stop(fadeEnd(fade));
    this.#next[take.layer]!.repeat = take.repeat;
    this.#unpick(take);
  }

  #unpick({ layer, repeat, variation }: Take): void {
    const { spec, intro } = this.#section.layers[layer]!;
    if (intro === 0 || repeat !== 0) this.#section.variations.unpick(spec, variation);
    else this.#next[layer]!.variation = variation;
  }

  /** A take whose bars end just where the section is left is not faded, so that its tail rings. */
  #fadesOf({ fades, to, isCut }: Take): Fade[] {
    const ofPlan = this.#plan.fades.filter(({ spares = NaN }) => !(Math.abs(spares - to) < 1e-4));
    const time = timeOf(this.#pace, to * this.#secondsPerBeat) - STOP;
    return [...fades, ...ofPlan, ...(isCut ? [{ time, seconds: STOP, rising: false }] : [])];
  }

  /** When it is over or has been faded out. */
  #endOf(take: Take): Seconds {
    const fadesOut = this.#fadesOf(take).filter(({ rising }) => !rising);
    return Math.min(timeOf(this.#pace, take.end), ...fadesOut.map(fadeEnd));
  }
}
