import type { BaseContext } from 'tone';
import type { Emitter } from '../../core/emitter.js';
import { expectThat } from '../../core/errors.js';
import { EPSILON, type StepEvent } from '../transport/types.js';
import type { AudioEvents } from './events.js';

/** The Transport of a Tone context. */
export type ToneTransport = BaseContext['transport'];

/** Rounding can lose the tick on which a Transport starts, so it starts just before the one that matters. */
const RUN_IN_TICKS = 2;

/**
 * Makes a Tone Transport follow our steps. Its tempo is set once a step and never ramped: under a ramp it skips and
 * doubles ticks. It then counts the very same time as we do, so its position is set only where our own count jumps.
 */
export class TransportFollower {
  readonly #transport: ToneTransport;
  #last: StepEvent | undefined;
  /** The bar from which the present metre holds, and its place on the Transport in beats. */
  #origin = { bar: 0, beats: 0, beatsPerBar: 0 };
  /** Where the latest step ends, in beats. */
  #end = 0;

  constructor(transport: ToneTransport) {
    this.#transport = transport;
  }

  step(step: StepEvent): void {
    const transport = this.#transport;
    const { time, bpm, bar, beatsPerBar } = step;
    const last = this.#last;
    if (beatsPerBar !== this.#origin.beatsPerBar) {
      // Tone counts all bars in the present metre. After a change, going back would play Parts again, so go forward.
      const bars = this.#origin.beatsPerBar ? Math.ceil(this.#end / beatsPerBar - EPSILON) : bar;
      this.#origin = { bar, beats: bars * beatsPerBar, beatsPerBar };
      transport.timeSignature = beatsPerBar;
    }
    const beats = this.#origin.beats + (bar - this.#origin.bar) * beatsPerBar + step.step / 4;
    const follows =
      last && Math.abs(last.time + last.duration - time) < EPSILON && Math.abs(beats - this.#end) < EPSILON;
    if (!follows) this.#moveTo(beats, step);
    else if (bpm !== last.bpm) transport.bpm.setValueAtTime(bpm, time);
    this.#last = step;
    this.#end = beats + (step.duration * bpm) / 60;
  }

  stop(): void {
    // At Tone's own idea of now, the stop could fall after a start that follows at once.
    if (this.#last) this.#transport.stop(this.#transport.immediate());
    this.#last = undefined;
  }

  #moveTo(beats: number, { time, bpm }: StepEvent): void {
    const transport = this.#transport;
    const ticks = Math.round(beats * transport.PPQ);
    const runIn = Math.min(RUN_IN_TICKS, ticks);
    const start = Math.max(0, time - (runIn * 60) / (bpm * transport.PPQ));
    transport.bpm.cancelScheduledValues(start).setValueAtTime(bpm, start);
    // After a long stall it must not play the gap, in which it would have counted at the old tempo.
    const last = this.#last;
    transport
      .pause(Math.min(start, last ? last.time + last.duration : start))
      .start(start, `${ticks - runIn}i`);
  }
}

/** Has a Transport follow the steps, and stand still while there are none. Returns the function that ends it. */
export function followWithTransport(
  transport: ToneTransport | undefined,
  context: AudioContext,
  events: Emitter<AudioEvents>,
): () => void {
  const accepted = 'a Tone Transport on the same context (pass context: Tone.getContext() to TensionAudio)';
  expectThat(transport?.context?.rawContext === context, 'syncTransport', accepted, transport);
  const follower = new TransportFollower(transport);
  const subscriptions = [
    events.on('step', (step) => follower.step(step)),
    events.on('state', (state) => state === 'running' || follower.stop()),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    follower.stop();
  };
}
