import { clamp, type Seconds } from '../../../core/math.js';
import type { Group } from '../../sampler/group.js';
import type { Sampler } from '../../sampler/sampler.js';
import { type Beats, type Span, timeIn } from '../../transport/types.js';
import type { Part } from '../piece.js';
import { AT_REST } from '../sequence.js';
import { rowAt, rowsBetween } from '../table.js';
import type { PlayedNote } from './performance.js';
import type { Sound } from './sounds.js';

/** Each of a track's controllers: what it moves, and how long a change takes. */
const CONTROLLERS = [
  { points: 'volume', param: 'gain', seconds: 0.015 },
  { points: 'pan', param: 'pan', seconds: 0.015 },
  { points: 'bend', param: 'bend', seconds: 0.008 },
  { points: 'vibrato', param: 'vibrato', seconds: 0.03 },
] as const;

const SHORTEST_NOTE: Seconds = 0.03;
/** A note that is joined part-way is not worth striking for less than this. */
const WORTH_JOINING: Beats = 0.5;
/** Longer than the look-ahead, which is as far back as `rewind` can go. */
const REMEMBERED: Seconds = 1;

interface SentNote {
  readonly id: number;
  readonly time: Seconds;
  /** In beats that count on through loops. Undefined once its end has been sent. */
  end: Beats | undefined;
}

/** Sends one part's notes and controllers to the sampler, for one visit to a section. */
export class PartSender {
  readonly part: Part;
  /** By level, mood and mute. */
  gain = 0;
  /** False until it has played the span before the next one. */
  isPlaying = false;
  readonly #fader: Group;
  readonly #channel: Group;
  #faderGain: number | undefined;
  #sent: SentNote[] = [];

  constructor(part: Part, sampler: Sampler, section: Group) {
    this.part = part;
    this.#fader = sampler.createGroup(section);
    this.#channel = sampler.createGroup(this.#fader);
  }

  get isHolding(): boolean {
    return this.#sent.some((note) => note.end !== undefined);
  }

  setGain(gain: number, balance: number, time: Seconds, seconds: Seconds): void {
    this.gain = gain;
    if (gain * balance === this.#faderGain) return;
    this.#fader.set('gain', gain * balance, time, this.#faderGain === undefined ? 0 : seconds);
    this.#faderGain = gain * balance;
  }

  /** `offset` is how far the span's beats run ahead of the sequence's. With `resets`, they start from a new place. */
  moveControllers(span: Span, offset: Beats, resets: boolean): void {
    const { controls } = this.part;
    const from = span.from - offset;
    for (const { points, param, seconds } of CONTROLLERS) {
      const table = controls[points];
      if (table.beats.length === 0) continue;
      if (resets)
        this.#channel.set(
          param,
          rowAt(table, from)?.value ?? AT_REST[points],
          span.time,
          this.isPlaying ? seconds : 0,
        );
      for (const { beat, value } of rowsBetween(table, from, span.to - offset))
        if (!resets || beat > from) this.#channel.set(param, value, timeIn(span, beat + offset), seconds);
    }
  }

  play(note: PlayedNote, sound: Sound, span: Span, offset: Beats): void {
    const [start, end] = [note.beat + offset, note.beat + note.held + offset];
    const isJoined = start < span.from - 1e-4;
    if (isJoined && (end - span.from < WORTH_JOINING || sound.retune || this.part.role === 'drums')) return;
    const time = Math.max(span.time, timeIn(span, start));
    const seconds = Math.max(SHORTEST_NOTE, timeIn(span, end) - time);
    // A drum rings for as long as it will, however short its note, unless its sample loops.
    const rings = this.part.isDrums;
    const ends = end < span.to || seconds === SHORTEST_NOTE;
    const id = this.#channel.play({
      instrument: sound.instrument,
      pitch: sound.retune?.(note.pitch) ?? note.pitch,
      velocity: note.velocity,
      gain: note.gain * sound.gain,
      pan: sound.pan,
      time,
      duration: rings || ends ? seconds : undefined,
      rings,
      envelopeScale: clamp(seconds / (3 * sound.attack), 0.1),
    });
    this.#sent.push({ id, time, end: rings || ends ? undefined : end });
  }

  /** Spans end the notes, not times worked out ahead, so that a change of tempo cannot smear two chords. */
  endNotes(span: Span): void {
    this.#sent = this.#sent.filter((note) => {
      if (note.end !== undefined && note.end <= span.to) {
        this.#channel.release(note.id, Math.max(timeIn(span, note.end), note.time + SHORTEST_NOTE));
        note.end = undefined;
      }
      return note.end !== undefined || note.time > span.time - REMEMBERED;
    });
  }

  /** Ends the notes that are held, and takes back those that begin at `time` or later. */
  stop(time: Seconds, fade?: Seconds): void {
    for (const { id, end, time: start } of this.#sent.splice(0))
      if (end !== undefined || start >= time) this.#channel.release(id, time, fade);
    this.isPlaying = false;
  }

  /** Takes back the notes that begin at `time` or later. Those that are held by then go on. */
  rewind(time: Seconds): void {
    this.#sent = this.#sent.filter((note) => {
      if (note.time >= time) this.#channel.release(note.id, time);
      return note.time < time;
    });
  }
}
