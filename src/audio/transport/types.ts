import type { Seconds } from '../../core/math.js';
import type { SoundProfile } from '../../core/profile/sound.js';
import type { Harmony } from '../theory/harmony.js';

/** Times or beats closer than this are the same. */
export const EPSILON = 1e-6;

/** Quarter notes. */
export type Beats = number;

/** Takes a sound back from a context time on. One that has not begun by then never sounds. */
export type Cancel = (time: Seconds) => void;

export type { Harmony };

/** A quarter of a beat, announced shortly before it sounds. */
export interface StepEvent {
  /** When it sounds, on the audio context's clock. */
  readonly time: Seconds;
  /** The length of one step. */
  readonly duration: Seconds;
  readonly bpm: number;
  /** What `bus.bar()` and `bus.beat()` will have counted, rounded down, when it is heard. */
  readonly bar: number;
  readonly beat: number;
  /** Its place in the bar: 0 is the downbeat, and every fourth is a beat. */
  readonly step: number;
  readonly beatsPerBar: number;
  /** The recorded section that it belongs to. */
  readonly section: string | null;
  /** Null in a section of stems that gives no `key`. */
  readonly harmony: Harmony | null;
}

/** What the music follows: the bus's frame, or its forecast from a landing on. The same object until it changes. */
export interface MusicInputs {
  readonly value: number;
  /** The bus's whole level, 1..5. */
  readonly level: number;
  /** The value that the tension is heading for. */
  readonly target: number;
  /** In upper case. */
  readonly roomType: string;
  /** Weights by name. A mood that is off may be missing. */
  readonly moods: Readonly<Record<string, number>>;
  /** The moods that count as on. Unlike a test of the weights, it does not flap. */
  readonly activeMoods: readonly string[];
  /** The profile's `audio`, with the moods blended in. */
  readonly sound: SoundProfile;
}

/** A bar of a source. It may have any length: 3.5 beats in 7/8, or 1 for a pickup. */
export interface Bar {
  /** Counts on through loops. */
  readonly index: number;
  readonly start: Beats;
  readonly beats: Beats;
  /** True if it is only counted, in music with no known beat. Nothing rhythmic may join it. */
  readonly isFree?: boolean;
}

/**
 * A stretch of a source to be played at one tempo. The transport asks for one step at a time, about 0.35 s ahead, and
 * never across a bar line. Beat `b` within it sounds at `timeIn(span, b)`.
 */
export interface Span {
  /** In the source's own beats, which count on through loops. `to` belongs to the next span. */
  readonly from: Beats;
  readonly to: Beats;
  /** The context time of `from`. */
  readonly time: Seconds;
  readonly duration: Seconds;
  readonly bpm: number;
  readonly bar: Bar;
  readonly inputs: MusicInputs;
  /** True if the span before it was not played (a start, a new section, a long stall): pick up what should be sounding. */
  readonly joins: boolean;
}

/** The context time of a beat, at the span's tempo. */
export function timeIn(span: Span, beat: Beats): Seconds {
  return span.time + ((beat - span.from) * 60) / span.bpm;
}

/** The metre and tempo of a piece of music. Both are pure, and are also asked about beats that lie ahead. */
export interface Timing {
  /** True if the music must play on undisturbed, even through a landing that falls inside a bar. */
  readonly keepsBars?: boolean;
  /** The bar that a beat falls in. The transport adds `EPSILON` to a beat that is on a bar line. */
  barAt(beat: Beats): Bar;
  /** Its own tempo, the bus's, the bus's within `follow`, or the bus's times a ratio that the file gives. */
  tempoAt(beat: Beats, busBpm: number): number;
}

/** Turns beats into notes or clips: the composer, a MIDI section, a section of stems. It has no clock. */
export interface Source extends Timing {
  /** Schedules all that begins in the span, and returns the span's harmony (the same object while it lasts). */
  play(span: Span): Harmony | null;
  /** Moves the layers' gains from `time` on. A later call may name an earlier time, and then replaces this one. */
  follow(inputs: MusicInputs, time: Seconds): void;
  /** Drops what would begin at or after `time`, and lets go of what is held. The next span `joins`. */
  stop(time: Seconds): void;
}

/** Which of the built-in sounds play. */
export interface Parts {
  readonly music: boolean;
  readonly ambient: boolean;
  readonly heartbeat: boolean;
}

/** The composer. It gets every span, also under a score's section, whose beats and bars the span then counts. */
export interface BuiltInSource extends Pick<Source, 'play' | 'follow' | 'stop'> {
  /** The style of the latest span. A prepared style takes over, crossfaded, on the first beat that asks for it. */
  readonly style: string | null;
  /** Called before the first span of each entry. Music that is turned off fades over `fade`. */
  setParts(parts: Parts, time: Seconds, fade: Seconds): void;
  hasStinger(name: string): boolean;
  /** `harmony` is what sounds at `time`. With null, use the profile's key. */
  playStinger(name: string, time: Seconds, gain: number, harmony: Harmony | null): Cancel;
  playRiser(from: Seconds, to: Seconds, harmony: Harmony | null): Cancel;
}

/** One stay in a section. The transport knows a change of section by the change of this object. */
export interface Entry {
  /** Null where no section of a score plays. */
  readonly section: string | null;
  /** Null for the built-in timing: 4/4 at the bus's tempo. */
  readonly timing: Timing | null;
  /** The beat of the section at which it is entered, on a step. */
  readonly beat: Beats;
  /** How long before that beat its sound begins. */
  readonly pickup: Seconds;
  /** The built-in sounds that play with it, and how fast the built-in music leaves. */
  readonly parts: Parts;
  readonly fade: Seconds;
}

/** Where the transport stands: at the start of the step that it is about to schedule. */
export interface Position {
  readonly time: Seconds;
  /** In the beats of the entry that is playing. */
  readonly beat: Beats;
  readonly busBpm: number;
  /** When a later beat of that entry will sound. Exact while a `nextChange` is planned, since the tempo is then held. */
  timeAt(beat: Beats): Seconds;
}

/** What a section is chosen by. */
export interface Request {
  /** The earliest context time at which a sound can still start. */
  readonly now: Seconds;
  readonly present: MusicInputs;
  /** What an anticipation will land on. Its section should be loaded ahead. */
  readonly coming?: MusicInputs;
  /**
   * When it lands, which overrules a transition's own timing. Infinity while the build-up has begun but the time is not
   * known. A replay's landing may fall off the bar line.
   */
  readonly deadline?: Seconds;
}

/** Decides which section plays when, and drives the sections' sources. The transport drives only this and the composer. */
export interface SectionPlanner {
  /** The time of the change of entry that is planned, a bridge's end included, or Infinity. */
  readonly nextChange: Seconds;
  /** False if the score turns the built-in riser off. */
  readonly riser: boolean;
  /**
   * Begins after silence. With `resumes`, returning the entry that was playing carries on from the bar where it stopped.
   * Either way the first span `joins`, and tells where in the section the music is.
   */
  start(request: Request, resumes: boolean): Entry;
  /** Called before each step. Returns the entry that the step belongs to: a new one begins at `position.time`. */
  plan(position: Position, request: Request): Entry;
  /** Plays a span of the present entry, and whatever fades out under it or leads in to the next. */
  play(span: Span): Harmony | null;
  follow(inputs: MusicInputs, time: Seconds): void;
  /**
   * Takes back all from `time` on, which is less than the look-ahead away, because a landing was called off. An entry
   * that began at or after `time` is undone, and `plan` is asked again from there.
   */
  rewind(time: Seconds): void;
  /** Goes silent. */
  stop(time: Seconds): void;
  /** The timing of the section that the inputs call for. It keeps the bus's beat while the sound is off. */
  timingFor(inputs: MusicInputs): Timing | null;
  /** The built-in sounds that play with that section. */
  partsFor(inputs: MusicInputs): Parts;
  /** The score's own stinger for a cue. */
  stinger(cue: string): Stinger | undefined;
}

/** A sound that a cue plays. */
export interface Stinger {
  readonly quantize?: 'now' | 'beat' | 'bar';
  readonly cooldown?: Seconds;
  play(time: Seconds, harmony: Harmony | null): Cancel;
}
