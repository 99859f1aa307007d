import { clamp, type Seconds } from '../../core/math.js';

/** Times closer than this are the same time. */
export const EPSILON = 1e-6;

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
}

/**
 * Lays steps end to end, each as long as the tempo says when its turn comes. Nothing is ever derived from a tempo
 * curve afterwards, so no change of tempo can lose a step or count one twice.
 */
export class Grid {
  /** The step that has not been laid yet. */
  time: Seconds = 0;
  bar = 0;
  beat = 0;
  step = 0;
  /** From the one being heard to the latest. */
  laid: StepEvent[] = [];

  /** Continues from a count that stands at `time`. The next step is the one which that count falls in. */
  join(time: Seconds, bar: number, beat: number, duration: Seconds, beatsPerBar: number): void {
    this.bar = Math.floor(bar + EPSILON);
    const steps = Math.max(0, bar - this.bar) * beatsPerBar * 4;
    this.step = Math.floor(steps + EPSILON);
    this.beat = Math.ceil(beat - (steps - this.step + (this.step % 4)) / 4 - 0.01) + 0;
    this.time = time - (steps - this.step) * duration;
    this.laid = [];
  }

  /** Makes the next step a downbeat at `time`. The counts jump forward to whole numbers. */
  restart(time: Seconds): void {
    if (this.step % 4) this.beat++;
    if (this.step) this.bar++;
    this.step = 0;
    this.time = time;
  }

  lay(duration: Seconds, beatsPerBar: number, section: string | null): StepEvent {
    const { time, bar, beat, step } = this;
    const laid = Object.freeze({ time, duration, bpm: 15 / duration, bar, beat, step, beatsPerBar, section });
    this.laid.push(laid);
    this.time += duration;
    this.step = (step + 1) % (beatsPerBar * 4);
    if (this.step % 4 === 0) this.beat++;
    if (this.step === 0) this.bar++;
    return laid;
  }

  /** The step that sounds at `time`, and the fractional counts then. Earlier steps are forgotten. */
  at(time: Seconds): { laid: StepEvent; beat: number; bar: number } | undefined {
    while (this.laid[1] && this.laid[1].time <= time) this.laid.shift();
    const laid = this.laid[0];
    if (!laid) return undefined;
    const share = clamp((time - laid.time) / laid.duration);
    return {
      laid,
      beat: laid.beat + ((laid.step % 4) + share) / 4,
      bar: laid.bar + (laid.step + share) / (laid.beatsPerBar * 4),
    };
  }
}
