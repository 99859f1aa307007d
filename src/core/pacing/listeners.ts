import { expectThat, messageOf } from '../errors.js';
import type { Follower } from './follower.js';

type Listener = (...values: never[]) => void;

/** The listeners of one pacing object. As on the bus, one that throws is reported and the rest still run. */
export class Listeners<Events extends { [Type in keyof Events]: Listener }> {
  /** True while a listener runs. */
  busy = false;
  readonly #types: readonly (keyof Events & string)[];
  readonly #follower: Follower;
  // Replaced, never edited, so that subscribing during an event is safe.
  #entries: { type: keyof Events; listener?: Listener }[] = [];

  constructor(types: readonly (keyof Events & string)[], follower: Follower) {
    this.#types = types;
    this.#follower = follower;
  }

  on<Type extends keyof Events & string>(type: Type, listener: Events[Type]): () => void {
    expectThat(this.#types.includes(type), 'on: type', `one of ${this.#types.join(', ')}`, type);
    expectThat(typeof listener === 'function', 'on: listener', 'a function', listener);
    const entry: { type: keyof Events; listener?: Listener } = { type, listener };
    this.#entries = [...this.#entries, entry];
    return () => {
      entry.listener = undefined;
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  }

  emit<Type extends keyof Events & string>(type: Type, ...values: Parameters<Events[Type]>): void {
    const wasBusy = this.busy;
    this.busy = true;
    for (const entry of this.#entries) {
      if (entry.type !== type || this.#follower.disposed) continue;
      try {
        entry.listener?.(...values);
      } catch (cause) {
        const error = new Error(`A listener to ${type} threw: ${messageOf(cause)}`, { cause });
        this.#follower.report(`${type} listener`, error);
      }
    }
    this.busy = wasBusy;
  }
}
