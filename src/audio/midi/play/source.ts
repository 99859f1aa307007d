import { toLevel } from '../../../core/levels.js';
import type { Seconds } from '../../../core/math.js';
import { DECLICK } from '../../ramp.js';
import type { Group } from '../../sampler/group.js';
import type { Sampler } from '../../sampler/sampler.js';
import { type Fade, fadeGain, fadePoints, layerGain } from '../../score/fades.js';
import type { SectionSource, PlaybackPlan } from '../../score/section-source.js';
import type { FullStyle } from '../../styles/index.js';
import { type Beats, EPSILON, type Harmony, type MusicInputs, type Span } from '../../transport/types.js';
import { dynamicsAt } from '../arrange/balance.js';
import type { Piece } from '../piece.js';
import { latest } from '../sorted.js';
import type { Notes } from './notes.js';
import { PartSender } from './part-sender.js';
import type { Sounds } from './sounds.js';
import { loopOffset } from './timing.js';

/** A style, and a piece's sounds in it. */
export interface StyleSounds {
  readonly style: FullStyle;
  readonly sounds: Sounds;
}

export interface MidiSourceOptions {
  readonly sampler: Sampler;
  readonly piece: Piece;
  readonly notes: Notes;
  /** The sounds in the style of that name or, until they are ready, those that played last. */
  soundsFor(style: string): StyleSounds;
}

const LEVEL_GLIDE: Seconds = 0.15;
/** How long a note may ring after its end. */
const TAIL: Seconds = 3;

/** One visit to a MIDI section. */
export class MidiSource implements SectionSource {
  readonly #options: MidiSourceOptions;
  readonly #group: Group;
  readonly #senders: PartSender[];
  #plan: PlaybackPlan = { from: 0, start: 0, bpm: 60, until: Infinity, fades: [] };
  #level: number | undefined;
  #style: FullStyle | undefined;
  /** The last span's offset, or undefined if the controllers have to be set anew. */
  #offset: Beats | undefined;
  #playedUntil: Seconds = -Infinity;

  constructor(options: MidiSourceOptions) {
    const { sampler, piece } = (this.#options = options);
    this.#group = sampler.createGroup('music');
    this.#senders = piece.parts.map((part) => new PartSender(part, sampler, this.#group));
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
    const { sequence, changes } = this.#options.piece;
    const sounds = this.#options.soundsFor(span.inputs.sound.style);
    if (sounds.style !== this.#style) this.#group.set('reverb', sounds.style.reverb, span.time);
    const offset = loopOffset(sequence, span.from + EPSILON);
    const isOver = span.from > this.#plan.until - EPSILON;
    for (const sender of this.#senders) {
      if (span.joins) sender.stop(span.time);
      // A part that cannot be heard costs nothing. It picks up its held notes when it returns.
      const isHeard = sender.gain > 0 || (sender.isPlaying && layerGain(sender.part, span.inputs) > 0);
      if (isHeard && !isOver) this.#playPart(sender, span, offset, sounds);
      sender.isPlaying = isHeard && !isOver;
      sender.endNotes(span);
    }
    this.#style = sounds.style;
    this.#offset = offset;
    this.#playedUntil = span.time + span.duration;
    this.#letGoIfLeft();
    return (latest(changes, span.from - offset + EPSILON) ?? changes[0]!).harmony;
  }

  follow(inputs: MusicInputs, isMuted: (layer: string) => boolean, time: Seconds): void {
    const { piece } = this.#options;
    const level = toLevel(inputs.value);
    // A leap is a landing, which has to be there on its downbeat.
    const seconds = Math.abs(level - (this.#level ?? level)) > 0.5 ? DECLICK : LEVEL_GLIDE;
    const dynamics = piece.isArranged ? dynamicsAt(level) : 1;
    this.#level = level;
    for (const sender of this.#senders) {
      const { part } = sender;
      const gain = isMuted(part.name) ? 0 : layerGain(part, inputs);
      sender.setGain(gain, dynamics * piece.balance.get(part)!, time, seconds);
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

  #playPart(sender: PartSender, span: Span, offset: Beats, { style, sounds }: StyleSounds): void {
    const { notes, piece } = this.#options;
    const { loopStart, end, pickup, repeatsPickup } = piece.sequence;
    const { part } = sender;
    const { until } = this.#plan;
    const picksUp = !sender.isPlaying && !sender.isHolding;
    const play = (shift: Beats): void => {
      const [from, to] = [span.from - shift, Math.min(span.to, until) - shift];
      for (const note of notes.of(part, from, to, style, span.inputs.level, picksUp))
        sender.play(note, sounds.get(part)!.get(note.key)!, span, shift);
    };
    sender.moveControllers(span, offset, !sender.isPlaying || offset !== this.#offset);
    play(offset);
    const nextLoop = offset + end - loopStart;
    if (repeatsPickup && span.to > nextLoop - pickup && nextLoop < until - EPSILON) play(nextLoop);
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
