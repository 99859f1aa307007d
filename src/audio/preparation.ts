import type { Parts, MusicInputs } from './transport/types.js';

/** What renders the styles' instruments. */
export interface StyleRenderer {
  /** With `needs`, it resolves as soon as what they call for is there, and renders the rest in the background. */
  prepare(style: string, needs?: { inputs: MusicInputs; parts: Parts }): Promise<unknown>;
  /** Frees the styles that are not named, once they have stopped sounding. */
  keep(styles: readonly string[]): void;
}

/** Has the style in use rendered first, then those that a mood or the game may switch to. All others are freed. */
export class Preparation {
  /** False while the style in use lacks what its first notes need. */
  isReady = false;
  /** Settles when `isReady` turns true. It rejects if the style could not be prepared. */
  ready: Promise<unknown> = Promise.resolve();
  readonly #renderer: StyleRenderer;
  readonly #onSettled: (error?: Error) => void;
  readonly #requested = new Set<string>();
  #inUse: { style: string; parts: Parts } | undefined;
  #ofMoods: readonly string[] = [];

  constructor(renderer: StyleRenderer, onSettled: (error?: Error) => void) {
    this.#renderer = renderer;
    this.#onSettled = onSettled;
  }

  /** Cheap while nothing changes: `parts` and `ofMoods` are compared by identity. */
  follow(inputs: MusicInputs, parts: Parts, ofMoods: readonly string[]): void {
    const { style } = inputs.sound;
    const isNew = style !== this.#inUse?.style || parts !== this.#inUse.parts;
    if (!isNew && ofMoods === this.#ofMoods) return;
    this.#inUse = { style, parts };
    this.#ofMoods = ofMoods;
    this.#keep();
    if (isNew) {
      this.isReady = false;
      const ready = (this.ready = this.#renderer.prepare(style, { inputs, parts }));
      const settle = (error?: Error): void => {
        if (this.ready === ready) this.isReady = true;
        this.#onSettled(error);
      };
      ready.then(() => settle(), settle);
    }
    const ahead = (): void => void this.#prepareAhead(ofMoods);
    this.ready.then(ahead, ahead);
  }

  /** Renders a whole style, and keeps it from now on. */
  async request(style: string): Promise<void> {
    this.#requested.add(style);
    this.#keep();
    try {
      await this.#renderer.prepare(style);
    } catch (error) {
      this.#requested.delete(style);
      throw error;
    }
  }

  async #prepareAhead(styles: readonly string[]): Promise<void> {
    for (const style of styles) {
      if (styles === this.#ofMoods) await this.#renderer.prepare(style).catch(this.#onSettled);
    }
  }

  #keep(): void {
    const inUse = this.#inUse ? [this.#inUse.style] : [];
    this.#renderer.keep([...inUse, ...this.#ofMoods, ...this.#requested]);
  }
}
