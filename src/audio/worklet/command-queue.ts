/** What every worklet understands. It answers a `sync` once it has all that came before. */
type Control = { type: 'sync' } | { type: 'dispose' };

/** Collects what is asked of a worklet in one task, and sends it as one message. */
export class CommandQueue<Command> {
  readonly #syncs: (() => void)[] = [];
  readonly #commands: (Command | Control)[] = [];
  #post: ((commands: (Command | Control)[]) => void) | undefined;
  #closed = false;

  get isClosed(): boolean {
    return this.#closed;
  }

  /** The latest command that has not been sent yet. */
  get last(): Command | Control | undefined {
    return this.#commands.at(-1);
  }

  /** Commands wait until this has been called. */
  connect(post: (commands: (Command | Control)[]) => void): void {
    this.#post = post;
    this.#send();
  }

  add(command: Command | Control): void {
    if (!this.#closed && this.#commands.push(command) === 1) queueMicrotask(() => this.#send());
  }

  /** Resolves once the worklet has all that was added, or the queue is closed. */
  flush(): Promise<void> {
    if (this.#closed) return Promise.resolve();
    this.add({ type: 'sync' });
    return new Promise((resolve) => this.#syncs.push(resolve));
  }

  /** Call it with each answer to a `sync`. */
  synced(): void {
    this.#syncs.shift()?.();
  }

  /** Tells the worklet to end. Later commands are dropped. */
  close(): void {
    this.add({ type: 'dispose' });
    this.#closed = true;
    for (const resolve of this.#syncs.splice(0)) resolve();
  }

  #send(): void {
    if (this.#post && this.#commands.length > 0) this.#post(this.#commands.splice(0));
  }
}
