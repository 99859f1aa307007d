import { expectThat } from '../../core/errors.js';

type Predicate = (object: object) => unknown;

/** Which objects the game keeps out of the lighting. It holds none of them alive. */
export class UnlitObjects {
  /** False until the game has named any, so that an adapter need not look. */
  used = false;
  readonly #isObject: (target: object) => boolean;
  readonly #report: (error: Error) => void;
  /** How many calls hold each object, so that undoing one leaves the others in force. */
  readonly #holds = new WeakMap<object, number>();
  #predicates: readonly { readonly test: Predicate }[] = [];

  constructor(isObject: (target: object) => boolean, report: (error: Error) => void) {
    this.#isObject = isObject;
    this.#report = report;
  }

  add(target: object): () => void {
    const usable = typeof target === 'function' || (Object(target) === target && this.#isObject(target));
    expectThat(usable, 'unlit: target', 'an object of the engine, or a function that picks some', target);
    this.used = true;
    if (typeof target === 'function') {
      const entry = { test: target as Predicate };
      this.#predicates = [...this.#predicates, entry];
      return () => void (this.#predicates = this.#predicates.filter((other) => other !== entry));
    }
    let held = true;
    this.#count(target, 1);
    return () => {
      if (held) this.#count(target, -1);
      held = false;
    };
  }

  has(object: object): boolean {
    if (this.#holds.get(object)) return true;
    for (const { test } of this.#predicates) {
      try {
        if (test(object)) return true;
      } catch (cause) {
        // Thrown in the middle of the engine's drawing, it would stop the game.
        this.#report(new Error('unlit: the function threw, so that object stays lit.', { cause }));
      }
    }
    return false;
  }

  #count(object: object, change: number): void {
    this.#holds.set(object, (this.#holds.get(object) ?? 0) + change);
  }
}
