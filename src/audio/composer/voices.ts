import type { Seconds } from '../../core/math.js';
import type { Group } from '../sampler/group.js';
import type { Sampler } from '../sampler/sampler.js';
import type { Layer, StyleInstruments } from '../styles/index.js';
import { STEPS_PER_BAR, swung } from '../theory/patterns.js';
import { EPSILON } from '../transport/types.js';
import type { BarPlan } from './bar-plan.js';
import type { Note } from './compose.js';
import { eachLayer } from './layers.js';
import { humanize, noteEvent, swellOf } from './note-event.js';

/** A stretch of one bar, in sixteenths from its bar line. */
export interface Steps {
  from: number;
  to: number;
  time: Seconds;
  /** The length of one sixteenth. */
  stepDuration: Seconds;
  newBar: boolean;
  playing: Record<Layer, boolean>;
}

/** A sixteenth at 60 BPM, the tempo for which instruments' swells are written. */
const SLOW_STEP: Seconds = 0.25;
/** The swell that suits a chord would swallow a tune's short notes, and blur each into the next. */
const TUNE_ENVELOPE = 0.4;

/** Two strengths whose logarithms are this close, which is half a decibel, may be tied. A crescendo is bowed afresh. */
const SAME_STRENGTH = 0.058;

/** The notes of one style in one key. A change of either fades these out under a new `Voices`. */
export class Voices {
  readonly instruments: StyleInstruments;
  readonly key: number;
  readonly #groups: Record<Layer, Group>;
  readonly #onMissing: (instrument: string) => void;
  /** Steps end these notes, not times worked out ahead, so that a change of tempo cannot smear two chords. */
  #held: { id: number; note: Note; layer: Layer }[] = [];
  /** The instruments that could play in the last steps. */
  #heard = new Set<string>();

  constructor(
    sampler: Sampler,
    layers: Record<Layer, Group>,
    instruments: StyleInstruments,
    key: number,
    onMissing: (instrument: string) => void,
  ) {
    this.instruments = instruments;
    this.key = key;
    this.#onMissing = onMissing;
    this.#groups = eachLayer((layer) => {
      const group = sampler.createGroup(layers[layer]);
      group.set('reverb', instruments.style.reverb, 0, 0);
      return group;
    });
  }

  play(plan: BarPlan, steps: Steps): void {
    const { from, to, playing, stepDuration } = steps;
    const timeOf = (step: number): Seconds =>
      steps.time + Math.max(0, swung(step, plan.swing) - from) * stepDuration;
    const tied = this.#releaseEnded(plan, steps, timeOf);
    const heard = new Set<string>();
    plan.notes.forEach((note) => {
      const { layer, loop, attack, release } = this.instruments.describe(note.instrument);
      if (!playing[layer]) return;
      if (!this.instruments.get(note.instrument)) return this.#onMissing(note.instrument);
      heard.add(note.instrument);
      const due = note.step > from - EPSILON && note.step < to - EPSILON;
      // An instrument that comes in mid-bar picks up its held notes at once.
      const pickedUp =
        loop && !this.#heard.has(note.instrument) && note.step < from && note.step + note.length > to;
      if ((!due && !pickedUp) || tied.has(note)) return;
      const event = humanize(noteEvent(this.instruments, note, timeOf(note.step)), note, plan);
      if (attack)
        event.envelopeScale = (stepDuration / SLOW_STEP) * (note.role === 'tune' ? TUNE_ENVELOPE : 1);
      const swell =
        loop && swellOf(note, (note.step + note.length - Math.max(note.step, from)) * stepDuration, plan);
      const id = this.#groups[layer].play(swell ? { ...event, swell } : event);
      if (loop || release) this.#held.push({ id, note, layer });
    });
    this.#heard = heard;
  }

  /** A lub on the beat, and a higher, softer dub a third of the way to the next. */
  playHeartbeat(time: Seconds, beatDuration: Seconds): void {
    if (!this.instruments.get('heart')) return this.#onMissing('heart');
    for (const dub of [0, 1]) {
      const note = { instrument: 'heart', pitch: 2 * dub, velocity: 1 - 0.3 * dub };
      const event = noteEvent(this.instruments, note, time + (dub * beatDuration) / 3);
      this.#groups.heartbeat.play({ ...event, duration: beatDuration / 4 });
    }
  }

  /** Drops what would begin from `time` on, and lets go of what is held. */
  stop(time: Seconds): void {
    for (const group of Object.values(this.#groups)) group.stop(time);
    this.#held = [];
    this.#heard.clear();
  }

  /** Fades all of it out, for good. */
  fadeOut(time: Seconds, seconds: Seconds): void {
    for (const group of Object.values(this.#groups)) {
      group.set('fade', 0, time, seconds);
      group.dispose(time + seconds, 0);
    }
  }

  /** Returns the new bar's notes that need no playing, since the same pitch is held over from the last bar. */
  #releaseEnded(
    { notes }: BarPlan,
    { from, to, time, newBar, playing }: Steps,
    timeOf: (step: number) => Seconds,
  ): Set<Note> {
    const tied = new Set<Note>();
    this.#held = this.#held.filter((held) => {
      const { id, note, layer } = held;
      const end = note.step + note.length;
      // A note that reaches the end of its pattern's bar lasts to the real bar line, whatever the metre.
      const goesOn = playing[layer] && !newBar;
      if (goesOn && end > Math.min(to, STEPS_PER_BAR) - EPSILON) return true;
      const next = playing[layer] && newBar && from < EPSILON ? this.#tieFor(note, notes, tied) : undefined;
      if (next) tied.add(next);
      else this.#groups[layer].release(id, goesOn ? timeOf(end) : time);
      return next !== undefined;
    });
    return tied;
  }

  /** Only a whole-bar tone of a chord is tied: a string section holds it, and moves the other voices. */
  #tieFor(note: Note, notes: Note[], taken: Set<Note>): Note | undefined {
    const { loop, attack, note: pitched } = this.instruments.describe(note.instrument);
    if (!loop || !attack || !pitched || note.role === 'tune' || note.length < STEPS_PER_BAR) return undefined;
    return notes.find(
      (next) =>
        next.instrument === note.instrument &&
        next.pitch === note.pitch &&
        next.length === note.length &&
        Math.abs(Math.log((next.velocity * next.growth) / (note.velocity * note.growth))) < SAME_STRENGTH &&
        !taken.has(next),
    );
  }
}
