import { toLevel } from '../../../core/levels.js';
import type { Seconds } from '../../../core/math.js';
import { DECLICK } from '../../ramp.js';
import type { Group } from '../../sampler/group.js';
import type { Sampler } from '../../sampler/sampler.js';
import { type Fade, fadeGain, fadePoints } from '../../score/fades.js';
import type { SectionSource, PlaybackPlan } from '../../score/section-source.js';
import { type Loop, loopOffset, loopsBy } from '../../theory/loops.js';
import { type Beats, EPSILON, type Harmony, type MusicInputs, type Span } from '../../transport/types.js';
import type { Piece } from '../piece.js';
import { latest } from '../sorted.js';
import type { StyleBand } from './band.js';
import { balanceOf, partGain } from './part-gain.js';
import { PartSender } from './part-sender.js';
import type { Performance } from './performance.js';

export interface MidiSourceOptions {
  readonly sampler: Sampler;
  readonly piece: Piece;
  readonly loop: Loop;
  readonly performance: Performance;
  /** How often earlier visits have played the piece. */
  readonly firstPass: number;
  /** Hears of the pass that each span is in. */
  onPass(pass: number): void;
  /** The band of the style of that name or, until it is ready, the one that played last. */
  bandFor(style: string): StyleBand;
}

const LEVEL_GLIDE: Seconds = 0.15;
/** How long a note may ring after its end. */
const TAIL: Seconds = 3;

/** One visit to a MIDI section. */
export class MidiSource implements SectionSource {
  readonly #options: MidiSourceOptions;
  readonly #group: Group;
  readonly #loudness: Group;
  readonly #senders: PartSender[];
  #plan: PlaybackPlan = { from: 0, start: 0, bpm: 60, until: Infinity, fades: [] };
  #level: number | undefined;
  #band: StyleBand | undefined;
  #gain: number | undefined;
  /** The last span's offset, or undefined if the controllers have to be set anew. */
  #offset: Beats | undefined;
  #playedUntil: Seconds = -Infinity;

  constructor(options: MidiSourceOptions) {
    const { sampler, piece } = (this.#options = options);
    this.#group = sampler.createGroup('music');
    this.#loudness = sampler.createGroup(this.#group);
    this.#senders = piece.parts.map((part) => new PartSender(part, sampler, this.#loudness));
  }

  setPlan(plan: PlaybackPlan, now: Seconds): void {
    this.#plan = plan;
    const fades = plan.fades.filter((fade) => !this.#sparesAll(fade));
    // The sampler takes one straight line at a time, and each replaces all that was planned from its start on.
    this.#group.set('gain', fadeGain(fades, now), now - EPSILON, this.#playedUntil > now ? DECLICK : 0);
    let from = now;
    for (const [time, gain] of fadePoints(fades, now)) {
      this.#group.set('gain', gain, from, time - from);
      from = time;
    }
    this.#letGoIfLeft();
  }

  play(span: Span): Harmony {
    const { piece, loop } = this.#options;
    const { chords } = piece;
    const band = this.#options.bandFor(span.inputs.sound.style);
    if (band !== this.#band) {
      this.#group.set('reverb', band.style.reverb, span.time, this.#band ? LEVEL_GLIDE : 0);
      this.#band = band;
      if (this.#level !== undefined) this.#setLoudness(band, this.#level, span.time, LEVEL_GLIDE);
    }
    const offset = loopOffset(loop, span.from + EPSILON);
    const isOver = span.from > this.#plan.until - EPSILON;
    for (const sender of this.#senders) {
      if (span.joins) sender.stop(span.time);
      // A part that cannot be heard costs nothing. It picks up its held notes when it returns.
      const isHeard = sender.gain > 0 || (sender.isPlaying && partGain(sender.part, span.inputs) > 0);
      if (isHeard && !isOver) this.#playPart(sender, span, offset, band);
      sender.isPlaying = isHeard && !isOver;
      sender.endNotes(span);
    }
    if (!isOver) this.#options.onPass(this.#passAt(span));
    this.#offset = offset;
    this.#playedUntil = span.time + span.duration;
    this.#letGoIfLeft();
    return (latest(chords, span.from - offset + EPSILON) ?? chords[0]!).harmony;
  }

  follow(inputs: MusicInputs, isMuted: (layer: string) => boolean, time: Seconds): void {
    const level = toLevel(inputs.value);
    // A leap is a landing, which has to be there on its downbeat.
    const seconds = Math.abs(level - (this.#level ?? level)) > 0.5 ? DECLICK : LEVEL_GLIDE;
    this.#setLoudness(this.#band ?? this.#options.bandFor(inputs.sound.style), level, time, seconds);
    this.#level = level;
    for (const sender of this.#senders) {
      const { part } = sender;
      const gain = isMuted(part.name) ? 0 : partGain(part, inputs);
      sender.setGain(gain, balanceOf(part, inputs), time, seconds);
    }
  }

  rewind(time: Seconds): void {
    for (const sender of this.#senders) sender.rewind(time - EPSILON);
    this.#offset = undefined;
    this.#playedUntil = Math.min(this.#playedUntil, time);
  }

  soundsAt(time: Seconds): boolean {
    const fades = this.#plan.fades.filter((fade) => !fade.rising && !this.#sparesAll(fade));
    const isRinging = time < this.#playedUntil + TAIL || this.#senders.some((sender) => sender.isHolding);
    return isRinging && fadeGain(fades, time) > 0;
  }

  meters(now: Seconds): Record<string, number> {
    const fade = fadeGain(this.#plan.fades, now);
    const meters = new Map<string, number>();
    for (const { part, gain } of this.#senders)
      meters.set(part.name, Math.min(1, Math.max(gain * fade, meters.get(part.name) ?? 0)));
    return Object.fromEntries(meters);
  }

  dispose(time: Seconds): void {
    this.#group.dispose(time, DECLICK);
  }

  #passAt({ from }: Span): number {
    const { firstPass, loop } = this.#options;
    return firstPass + loopsBy(loop, from + EPSILON);
  }

  #setLoudness(band: StyleBand, level: number, time: Seconds, seconds: Seconds): void {
    const gain = band.gainAt(level);
    if (gain !== this.#gain) this.#loudness.set('gain', gain, time, this.#gain === undefined ? 0 : seconds);
    this.#gain = gain;
  }

  #playPart(sender: PartSender, span: Span, offset: Beats, band: StyleBand): void {
    const { performance, piece } = this.#options;
    const { loopStart, end, pickup, repeatsPickup } = piece.sequence;
    const { part } = sender;
    const { until } = this.#plan;
    const picksUp = !sender.isPlaying && !sender.isHolding;
    const play = (shift: Beats, pass: number): void => {
      const [from, to] = [span.from - shift, Math.min(span.to, until) - shift];
      const stretch = { from, to, pass, level: span.inputs.level, orHeld: picksUp };
      for (const note of performance.notesOf(part, stretch, band))
        sender.play(note, band.sounds.get(part)!.get(note.key)!, span, shift);
    };
    sender.moveControllers(span, offset, !sender.isPlaying || offset !== this.#offset);
    play(offset, this.#passAt(span));
    const nextLoop = offset + end - loopStart;
    if (repeatsPickup && span.to > nextLoop - pickup && nextLoop < until - EPSILON)
      play(nextLoop, this.#passAt(span) + 1);
  }

  /** True of a fade that comes where the notes stop anyway. It ends those that are held, and lets the others ring. */
  #sparesAll({ spares }: Fade): boolean {
    return spares !== undefined && Math.abs(this.#plan.until - spares) < EPSILON;
  }

  #letGoIfLeft(): void {
    const fade = this.#plan.fades.find((it) => this.#sparesAll(it) && it.time < this.#playedUntil + EPSILON);
    if (fade) for (const sender of this.#senders) sender.stop(fade.time, fade.seconds);
  }
}
