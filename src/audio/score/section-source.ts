// What a score needs of a section that is in memory, whatever its kind.
import type { Seconds } from '../../core/math.js';
import type { Beats, Harmony, MusicInputs, Span, Timing } from '../transport/types.js';
import type { Fade } from './fades.js';

/** A section's bars and tempo. Beat 0 is its first downbeat, and beats count on through its loops. */
export interface SectionForm extends Timing {
  /** Where it ends, and goes back to `loopStart`. Both are on bar lines. */
  readonly beats: Beats;
  readonly loopStart: Beats;
  /** How much of it sounds before beat 0. */
  readonly pickup: Beats;
  /** True if `tempoAt` is one number whatever the beat and the bus. */
  readonly fixedTempo: boolean;
  /** `leadBpm` is the tempo of the section that it is fading out under. */
  tempoAt(beat: Beats, busBpm: number, leadBpm?: number): number;
}

/** A section that is in memory. */
export interface SectionMusic {
  readonly form: SectionForm;
  /** The names of its layers, for `mute`, `solo` and `meters()`. */
  readonly layers: readonly string[];
  /** Called for each playback. Two playbacks of one section can sound at once. */
  open(): SectionSource;
  /** For a section whose bars differ from one playback to the next: gives one of them a form and a sound of its own. */
  begin?(): Pick<SectionMusic, 'form' | 'open'>;
  /** For a section that plays a style's instruments: gets them ready, and lets go of those of every other style. */
  prepare?(style: string): Promise<void>;
  keep?(styles: readonly string[]): void;
}

/** What is known of a playback of a section. Any part of it can change until it has been played. */
export interface PlaybackPlan {
  /** The beat at which it is entered, and the time and tempo of that beat. A pickup is played only when `from` is 0. */
  readonly from: Beats;
  readonly start: Seconds;
  readonly bpm: number;
  /** No note or loop begins at or after this beat, nor does the pickup of a loop that would. */
  readonly until: Beats;
  readonly fades: readonly Fade[];
}

/** The sound of one playback. */
export interface SectionSource {
  /** Called before the first span, and again whenever the plan changes. It holds from `now` on. */
  setPlan(plan: PlaybackPlan, now: Seconds): void;
  /** Spans come one after another: below beat 0 for a pickup, and on while the playback fades out. */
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
