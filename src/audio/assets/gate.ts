/** Lets work in, first come first served, while its sizes add up to no more than a limit. One is always let in. */
export class Gate {
  readonly #limit: number;
  readonly #waiting: { size: number; admit: () => void }[] = [];
  #inside = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Resolves to the function that leaves. */
  enter(wanted: number): Promise<() => void> {
    const size = Math.ceil(wanted);
    return new Promise((resolve) => {
      const leave = (): void => {
        this.#inside -= size;
        this.#admit();
      };
      this.#waiting.push({ size, admit: () => resolve(leave) });
      this.#admit();
    });
  }

  #admit(): void {
    while (this.#waiting[0] && (this.#inside === 0 || this.#inside + this.#waiting[0].size <= this.#limit)) {
      const { size, admit } = this.#waiting.shift()!;
      this.#inside += size;
      admit();
    }
  }
}
