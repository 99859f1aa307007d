import { computed, signal } from '@preact/signals';

const MOST_STEPS = 200;

interface Steps<State> {
  past: readonly State[];
  present: State;
  future: readonly State[];
}

/** Undo and redo over immutable states. */
export class History<State> {
  readonly #steps = signal<Steps<State>>(undefined!);
  #gesture: string | undefined;

  readonly present = computed(() => this.#steps.value.present);
  readonly canUndo = computed(() => this.#steps.value.past.length > 0);
  readonly canRedo = computed(() => this.#steps.value.future.length > 0);

  constructor(first: State) {
    this.#steps.value = { past: [], present: first, future: [] };
  }

  /** States pushed in a row under one gesture's name, such as the moves of a drag, undo as one. */
  push(state: State, gesture?: string): void {
    const { past, present } = this.#steps.peek();
    const continues = gesture !== undefined && gesture === this.#gesture;
    this.#gesture = gesture;
    this.#steps.value = {
      past: continues ? past : [...past, present].slice(-MOST_STEPS),
      present: state,
      future: [],
    };
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): void {
    const { past, present, future } = this.#steps.peek();
    if (past.length === 0) return;
    this.endGesture();
    this.#steps.value = { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] };
  }

  redo(): void {
    const { past, present, future } = this.#steps.peek();
    if (future.length === 0) return;
    this.endGesture();
    this.#steps.value = { past: [...past, present], present: future[0]!, future: future.slice(1) };
  }
}
