import { expectThat, messageOf } from './errors.js';

export type Listener = (...values: never[]) => void;

/** Typed events. A listener that throws is reported, and stops neither the caller nor the other listeners. */
export class Emitter<Events extends { [Type in keyof Events]: Listener }> {
  /** True while a listener runs. */
  busy = false;
  // Each list is replaced, never edited, so that subscribing during an event is safe.
  readonly #lists: Map<string, { listener?: Listener }[]>;
  readonly #report: (cause: string, error: Error) => void;

  constructor(types: readonly (keyof Events & string)[], report: (cause: string, error: Error) => void) {
    this.#lists = new Map(types.map((type) => [type, []]));
    this.#report = report;
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof Events & string>(type: Type, listener: Events[Type]): () => void {
    const lists = this.#lists;
    expectThat(lists.has(type), 'on: type', `one of ${[...lists.keys()].join(', ')}`, type);
    expectThat(typeof listener === 'function', 'on: listener', 'a function', listener);
    const entry: { listener?: Listener } = { listener };
    lists.set(type, [...lists.get(type)!, entry]);
    return () => {
      entry.listener = undefined;
      const others = lists.get(type)!.filter((other) => other !== entry);
      lists.set(type, others);
    };
  }

  /** Whether anybody listens to an event. */
  has(type: keyof Events & string): boolean {
    return this.#lists.get(type)!.length > 0;
  }

  emit<Type extends keyof Events & string>(type: Type, ...values: Parameters<Events[Type]>): void {
    for (const { listener } of this.#lists.get(type)!) this.call(type, listener, values);
  }

  /** Runs a one-off callback under the same guard as a listener. `name` stands in the report if it throws. */
  call<Values extends unknown[]>(
    name: string,
    listener: Listener | ((...values: Values) => void) | undefined,
    values: Values,
  ): void {
    const wasBusy = this.busy;
    this.busy = true;
    try {
      (listener as ((...values: Values) => void) | undefined)?.(...values);
    } catch (cause) {
      const error = new Error(`A listener to ${name} threw: ${messageOf(cause)}`, { cause });
      this.#report(`${name} listener`, error);
    }
    this.busy = wasBusy;
  }

  /** Drops every listener, also those still to be called for an event that is being fired. */
  clear(): void {
    for (const [type, list] of this.#lists) {
      for (const entry of list) entry.listener = undefined;
      this.#lists.set(type, []);
    }
  }
}
