import { Retry } from './assets/failures.js';
import type { MusicInputs, Parts } from './transport/types.js';

/** What the first notes need. */
interface Needs {
  readonly inputs: MusicInputs;
  readonly parts: Parts;
}

/** What renders the styles' instruments. */
export interface StyleRenderer {
  /** With `needs`, it resolves as soon as what they call for is there, and renders the rest in the background. */
  prepare(style: string, needs?: Needs): Promise<unknown>;
  /** Frees the styles that are not named, once they have stopped sounding. */
  keep(styles: readonly string[]): void;
}

/**
 * Has the style in use rendered first, then those that a mood or the game may switch to. All others are freed. Whatever
 * fails is tried again until it is there.
 */
export class Preparation {
  /** False while the style in use is being given what its first notes need. */
  isReady = false;
  readonly #renderer: StyleRenderer;
  readonly #onSettled: (error?: Error) => void;
  readonly #requested = new Set<string>();
  readonly #retry = new Retry();
  #needs: Needs | undefined;
  #ofMoods: readonly string[] = [];
  /** Undefined after a failure. */
  #opening: Promise<unknown> | undefined;
  #disposed = false;

  constructor(renderer: StyleRenderer, onSettled: (error?: Error) => void) {
    this.#renderer = renderer;
    this.#onSettled = onSettled;
  }

  /** Cheap while nothing changes: `parts` and `ofMoods` are compared by identity. */
  follow(inputs: MusicInputs, parts: Parts, ofMoods: readonly string[]): void {
    const isNew = inputs.sound.style !== this.#needs?.inputs.sound.style || parts !== this.#needs.parts;
    if (this.#disposed || (!isNew && ofMoods === this.#ofMoods)) return;
    this.#needs = { inputs, parts };
    this.#ofMoods = ofMoods;
    this.#keep();
    if (isNew) {
      this.isReady = false;
      this.#opening = undefined;
    }
    const ahead = (): void => void this.#prepareAhead(ofMoods);
    this.whenReady().then(ahead, ahead);
  }

  /** Resolves when the style in use can begin. If the last try has failed, this makes another. */
  whenReady(): Promise<unknown> {
    if (this.#opening || !this.#needs) return this.#opening ?? Promise.resolve();
    const opening = (this.#opening = this.#renderer.prepare(this.#needs.inputs.sound.style, this.#needs));
    const settle = (error?: Error): void => {
      if (this.#opening === opening) {
        this.isReady = true;
        if (error) this.#opening = undefined;
      }
      if (error) this.failed(error);
      else this.#onSettled();
    };
    opening.then(() => settle(), settle);
    return opening;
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

  /** Hears of a style or an instrument that could not be loaded. */
  failed(error: Error): void {
    if (this.#disposed) return;
    this.#retry.after(error, () => void this.#tryAgain());
    this.#onSettled(error);
  }

  dispose(): void {
    this.#disposed = true;
    this.#retry.reset();
  }

  async #tryAgain(): Promise<void> {
    const style = this.#needs?.inputs.sound.style;
    if (style === undefined) return;
    await this.whenReady().catch(() => {});
    if (!this.#opening) return;
    for (const each of [style, ...this.#ofMoods]) await this.#prepareWhole(each);
    if (!this.#retry.isWaiting) this.#retry.reset();
  }

  async #prepareAhead(styles: readonly string[]): Promise<void> {
    for (const style of styles) if (styles === this.#ofMoods) await this.#prepareWhole(style);
  }

  async #prepareWhole(style: string): Promise<void> {
    await this.#renderer.prepare(style).catch((error: Error) => this.failed(error));
  }

  #keep(): void {
    const inUse = this.#needs ? [this.#needs.inputs.sound.style] : [];
    this.#renderer.keep([...inUse, ...this.#ofMoods, ...this.#requested]);
  }
}
