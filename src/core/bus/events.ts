import { expectThat, messageOf } from '../errors.js';
import type { BusEvents } from './types.js';

type Listener = (first: never, second: never) => void;

/** Bounds the memory of causes, and the console's noise, in a game that makes up names as it goes. */
const MAX_CAUSES = 200;

/** The bus's listeners and error reports. Nothing that a listener does can escape into the game's loop. */
export class Events {
  // Each list is replaced, never edited, so that subscribing during an event is safe.
  readonly #lists: Record<keyof BusEvents, { listener?: Listener }[]> = {
    frame: [],
    level: [],
    phase: [],
    room: [],
    cue: [],
    error: [],
  };
  readonly #reported = new Set<string>();
  #reporting = false;
  /** True while a listener runs. */
  busy = false;

  on<Type extends keyof BusEvents>(type: Type, listener: BusEvents[Type]): () => void {
    const lists = this.#lists;
    const known = Object.keys(lists);
    expectThat(known.includes(type), 'on: type', `one of ${known.join(', ')}`, type);
    expectThat(typeof listener === 'function', 'on: listener', 'a function', listener);
    const entry: { listener?: Listener } = { listener };
    lists[type] = [...lists[type], entry];
    return () => {
      entry.listener = undefined;
      lists[type] = lists[type].filter((other) => other !== entry);
    };
  }

  emit<Type extends keyof BusEvents>(
    type: Type,
    first: Parameters<BusEvents[Type]>[0],
    second?: Parameters<BusEvents[Type]>[1],
  ): void {
    for (const { listener } of this.#lists[type]) this.call(type, listener, first, second);
  }

  call(name: string, listener: Listener | undefined, first: unknown, second?: unknown): void {
    const wasBusy = this.busy;
    this.busy = true;
    try {
      listener?.(first as never, second as never);
    } catch (cause) {
      this.report(
        `${name} listener`,
        new Error(`A listener to ${name} threw: ${messageOf(cause)}`, { cause }),
      );
    }
    this.busy = wasBusy;
  }

  isNews(cause: string): boolean {
    return !this.#reported.has(cause) && this.#reported.size < MAX_CAUSES;
  }

  /** Listeners hear each error. The console gets only the first of its cause. */
  report(cause: string, error: Error): void {
    const first = this.isNews(cause);
    if (first) this.#reported.add(cause);

    if (this.#lists.error.length > 0 && !this.#reporting) {
      this.#reporting = true;
      this.emit('error', error);
      this.#reporting = false;
    } else if (first) {
      console.warn('[tension-engine]', error);
    }
  }

  clear(): void {
    for (const list of Object.values(this.#lists)) for (const entry of list) entry.listener = undefined;
  }
}
