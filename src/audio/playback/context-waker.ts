import type { LiveOutput } from './output.js';

/** Wakes and suspends a context, but never against the will of the game or library that owns it. */
export class ContextWaker {
  readonly #output: LiveOutput;
  #hasRun = false;
  /** Whether it is we or the system that stopped it since it last ran. */
  #isOursToWake = false;

  constructor(output: LiveOutput) {
    this.#output = output;
  }

  /** A context that has never run is only waiting for a gesture. One that has run, and then stopped, was told to. */
  get isHeldByOwner(): boolean {
    const { context, isOwn } = this.#output;
    const hasRun = this.#hasRun || context.currentTime > 0;
    return !isOwn && context.state === 'suspended' && hasRun && !this.#isOursToWake;
  }

  /** Call it at the start, and with each change of the context's state. */
  observe(): void {
    const state: string = this.#output.context.state;
    if (state === 'running') [this.#hasRun, this.#isOursToWake] = [true, false];
    // After a phone call, iOS can leave it suspended.
    else if (state === 'interrupted') this.#isOursToWake = true;
  }

  wake(): void {
    const { context } = this.#output;
    // Without a gesture the promise never settles, so it is the state change that is acted on.
    if (context.state !== 'running' && !this.isHeldByOwner) context.resume().catch(() => {});
  }

  async suspend(): Promise<void> {
    this.#isOursToWake = true;
    await this.#output.context.suspend().catch(() => {});
  }
}
