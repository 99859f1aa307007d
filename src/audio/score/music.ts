// The seam between a score and the kinds of section that it can hold: stems and MIDI.
import type { Seconds } from '../../core/math.js';
import type { Beats, Harmony, MusicInputs, Span, Timing } from '../transport/types.js';
import type { Fade } from './fades.js';
import type { Score, ScoreMidiSection, ScoreSource } from './types.js';

/** What a kind of section loads its files through. It sees to progress, time-outs, aborting and the memory budget. */
export interface SectionFiles {
  readonly context: BaseAudioContext;
  readonly signal: AbortSignal;
  /** Opens the first path of `src` that downloads and that `open` accepts. The error names each path and its cause. */
  read<Value>(
    src: ScoreSource,
    open: (bytes: ArrayBuffer, path: string) => Value | Promise<Value>,
    advance?: (share: number) => void,
  ): Promise<Value>;
  /** Counts some work in the progress like one more file. Call the result with 0..1. `read` does this by default. */
  track(): (share: number) => void;
  /** Reads and decodes a sound file, once for all the sections that are loading. Do not write to the result. */
  decode(src: ScoreSource): Promise<DecodedFile>;
  /**
   * Makes a value once for all sections that ask by the same key. With `bytesOf` it counts against the budget, and is
   * kept while one of them is in memory. Without, it is kept only while sections are loading. A value's `dispose`, if it has one, is called when it is dropped.
   */
  share<Value extends object>(
    key: string,
    make: () => Promise<Value>,
    bytesOf?: (value: Value) => number,
  ): Promise<Value>;
  /** For what only looks wrong. Begin with the file's path. */
  warn(problem: string): void;
}

export interface DecodedFile {
  readonly path: string;
  readonly buffer: AudioBuffer;
  /** The encoder's padding that this browser left at the start. */
  readonly padding: Seconds;
}

/** A section's bars and tempo. Beat 0 is its first downbeat, and beats count on through its loops. */
export interface SectionForm extends Timing {
  /** Where it ends, and goes back to `loopStart`. Both are on bar lines. */
  readonly beats: Beats;
  readonly loopStart: Beats;
  /** How much of it sounds before beat 0. */
  readonly pickup: Beats;
  /** True if `tempoAt` is one number whatever the beat and the bus. */
  readonly fixedTempo: boolean;
}

/** A section that is in memory. */
export interface SectionMusic {
  readonly form: SectionForm;
  /** The names of its layers, for `mute`, `solo` and `meters()`. */
  readonly layers: readonly string[];
  /** Called for each visit. Two visits to one section can sound at once. */
  open(): SectionSource;
}

/** What is known of a visit to a section. Any part of it can change until it has been played. */
export interface PlaybackPlan {
  /** The beat at which it is entered, and the time and tempo of that beat. A pickup is played only when `from` is 0. */
  readonly from: Beats;
  readonly start: Seconds;
  readonly bpm: number;
  /** No note or loop begins at or after this beat, nor does the pickup of a loop that would. */
  readonly until: Beats;
  readonly fades: readonly Fade[];
}

/** The sound of one visit. */
export interface SectionSource {
  /** Called before the first span, and again whenever the plan changes. It holds from `now` on. */
  setPlan(plan: PlaybackPlan, now: Seconds): void;
  /** Spans come one after another: below beat 0 for a pickup, and on while the visit fades out. */
  play(span: Span): Harmony | null;
  /**
   * Moves the layers' gains from `time` on: `layerGain`, or 0 for a layer that is muted. Called before the first span.
   * A later call may name an earlier time, and then replaces this one.
   */
  follow(inputs: MusicInputs, isMuted: (layer: string) => boolean, time: Seconds): void;
  /** Takes back the spans from `time` on. They will be asked for again. */
  rewind(time: Seconds): void;
  /** Whether anything of it can still be heard at `time`, were no more spans to come. */
  soundsAt(time: Seconds): boolean;
  /** The gain of each layer that is playing, by name. */
  meters(now: Seconds): Record<string, number>;
  /** Goes silent from `time` without a click, and frees everything. */
  dispose(time: Seconds): void;
}

export type LoadMidiSection = (
  section: ScoreMidiSection,
  score: Score,
  files: SectionFiles,
) => Promise<SectionMusic>;
