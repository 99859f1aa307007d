import { expectThat } from '../../core/errors.js';
import { StyleInstruments } from './instruments.js';
import type { StyleHost } from './sampled/style-files.js';
import { resolveStyles, type StyleSource } from './resolve.js';
import type { FullStyle, Style } from './types.js';

/** Recordings outlive their last user by this long, so that a new `TensionAudio` or render finds them ready. */
const GRACE_MS = 5000;

let recent:
  | Map<FullStyle, { instruments: StyleInstruments; timer: ReturnType<typeof setTimeout> }>
  | undefined;

function holdBriefly(instruments: StyleInstruments): void {
  const held = (recent ??= new Map());
  const { style } = instruments;
  clearTimeout(held.get(style)?.timer);
  held.set(style, { instruments, timer: setTimeout(() => held.delete(style), GRACE_MS) });
}

/** The built-in styles and the user's own, by name, with the instruments of those in use. */
export class StyleLibrary {
  readonly #sources: Map<string, StyleSource>;
  readonly #styles = new Map<string, FullStyle>();
  readonly #inUse = new Map<string, StyleInstruments>();
  readonly #life = new AbortController();
  readonly #host: StyleHost;

  /** Throws on a mistake in a style, with the path to it. `report` hears of what only looks wrong in a style's files. */
  constructor(own?: Record<string, Style>, report?: (error: Error) => void) {
    this.#host = { signal: this.#life.signal, report };
    this.#sources = resolveStyles(own);
  }

  has(name: string): boolean {
    return this.#sources.has(name);
  }

  /** Known before the style has loaded. Undefined if there is no style of that name. */
  instrumentNames(name: string): readonly string[] | undefined {
    return this.#sources.get(name)?.instrumentNames;
  }

  /** A style's description, once it has loaded. */
  find(name: string): FullStyle | undefined {
    return this.#styles.get(name);
  }

  /** Downloads a style if need be, and renders nothing yet. Rejects on an unknown name. */
  async load(name: string): Promise<StyleInstruments> {
    const source = this.#sources.get(name);
    expectThat(source, 'profile.audio.style', `one of ${[...this.#sources.keys()].join(', ')}`, name);
    const loaded = this.#styles.get(name) ?? (await source.load());
    // Another call may have finished in the meantime.
    const style = this.#styles.get(name) ?? loaded;
    this.#styles.set(name, style);
    const held = this.#inUse.get(name) ?? recent?.get(style)?.instruments;
    const instruments = held?.name === name ? held : new StyleInstruments(name, style, this.#host);
    this.#inUse.set(name, instruments);
    return instruments;
  }

  /** Lets go of the recordings of every other style. */
  keep(names: readonly string[]): void {
    for (const [name, instruments] of this.#inUse) {
      if (!names.includes(name) && this.#inUse.delete(name)) holdBriefly(instruments);
    }
  }

  abortDownloads(): void {
    this.#life.abort();
    // The recordings outlive the engine, and must not keep it in memory.
    this.#host.report = undefined;
  }

  dispose(): void {
    this.abortDownloads();
    this.keep([]);
  }
}
