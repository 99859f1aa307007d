import type { TensionBus } from '../../core/bus/bus.js';
import { Library, type LoadScoreOptions } from './library.js';
import { BUILT_IN } from './sections.js';
import type { Score } from './types.js';

/** Lets one score at a time be in use, and only the latest request replace it. */
export class ScoreLoader {
  readonly #bus: TensionBus;
  readonly #context: BaseAudioContext;
  readonly #use: (library: Library | undefined) => void;
  #loading: AbortController | undefined;
  #inUse: AbortController | undefined;

  constructor(bus: TensionBus, context: BaseAudioContext, use: (library: Library | undefined) => void) {
    this.#bus = bus;
    this.#context = context;
    this.#use = use;
  }

  async load(source: Score | string | URL | null, options: LoadScoreOptions): Promise<string[]> {
    const { signal } = options;
    signal?.throwIfAborted();
    this.#loading?.abort();
    const request = (this.#loading = new AbortController());
    const abort = (): void => request.abort(signal!.reason);
    signal?.addEventListener('abort', abort);
    try {
      const library =
        source === null ? undefined : await Library.open(this.#context, source, options, request.signal);
      const { level, room } = this.#bus.frame;
      const first = library?.sections.choose(level, room.type, BUILT_IN);
      const warnings = library ? await library.preload(first!, options.onProgress) : [];
      request.signal.throwIfAborted();
      this.#inUse?.abort();
      this.#inUse = request;
      this.#loading = undefined;
      this.#use(library);
      return warnings;
    } catch (error) {
      // The other files are of no use now.
      request.abort();
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  dispose(): void {
    this.#loading?.abort();
    this.#inUse?.abort();
    this.#use(undefined);
  }
}
