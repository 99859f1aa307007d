import { expectThat, messageOf } from '../../core/errors.js';
import type { StepEvent } from '../transport/grid.js';

/** `locked` waits for a click, tap or key, also after an interruption. `preparing` is rendering its instruments. */
export type AudioState = 'locked' | 'preparing' | 'running' | 'paused' | 'stopped' | 'disposed';

/** Each event and its listener. Steps, beats and bars are announced about 0.35 s before they sound. */
export interface AudioEvents {
  step: (step: StepEvent) => void;
  beat: (step: StepEvent) => void;
  bar: (step: StepEvent) => void;
  state: (state: AudioState) => void;
}

const TYPES = ['step', 'beat', 'bar', 'state'];

/** A listener that throws is reported, and stops neither the music nor the other listeners. */
export class Listeners {
  readonly #entries = new Set<{ type: string; listener: (event: never) => void }>();
  readonly #report: (error: Error) => void;

  constructor(report: (error: Error) => void) {
    this.#report = report;
  }

  on<Type extends keyof AudioEvents>(type: Type, listener: AudioEvents[Type]): () => void {
    expectThat(TYPES.includes(type), 'on: type', `one of ${TYPES.join(', ')}`, type);
    expectThat(typeof listener === 'function', 'on: listener', 'a function', listener);
    const entry = { type, listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  emit<Type extends keyof AudioEvents>(type: Type, event: Parameters<AudioEvents[Type]>[0]): void {
    // A copy, so that a listener added by a listener waits for the next event.
    for (const entry of Array.from(this.#entries)) {
      try {
        if (entry.type === type && this.#entries.has(entry)) entry.listener(event as never);
      } catch (cause) {
        this.#report(new Error(`A listener to ${type} threw: ${messageOf(cause)}`, { cause }));
      }
    }
  }

  emitStep(step: StepEvent): void {
    if (step.step === 0) this.emit('bar', step);
    if (step.step % 4 === 0) this.emit('beat', step);
    this.emit('step', step);
  }

  clear(): void {
    this.#entries.clear();
  }
}
