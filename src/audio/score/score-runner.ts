import { expectName, expectOptions, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { Retry, serverFaultOf } from '../assets/failures.js';
import type { MusicInputs } from '../transport/types.js';
import { DeferredPlanner } from './deferred-planner.js';
import type { LoadScoreOptions, ScoreLoader, ScoreRequest } from './loader.js';
import {
  crossfade,
  expectPlayOptions,
  isSameLoop,
  type Piece,
  type PieceSource,
  type PlayOptions,
  toPiece,
} from './piece.js';
import type { ScorePlanner } from './planner.js';
import type { SectionMusic } from './section-source.js';
import type { Score, ScoreTransition } from './types.js';

export interface ScoreRunnerOptions {
  /** Downloads the code that loads and plans a score. */
  readonly openLoader: () => Promise<ScoreLoader>;
  readonly inputs: () => MusicInputs;
  /** False if the music has played for so short a time, or not at all, that it had better wait for a score. */
  readonly isUnderWay: () => boolean;
  /** Called when the score in use or `isWaiting` may have changed. */
  readonly onChange: () => void;
  readonly report: (error: Error) => void;
}

type Load = (loader: ScoreLoader, request: ScoreRequest) => Promise<string[]>;

const OPTIONS = ['files', 'baseUrl', 'onProgress', 'signal', 'memoryBudget', 'timeout'] as const;

/** All that plays a score on one context. Only the latest call counts, and it is tried again while a server fails it. */
export class ScoreRunner {
  readonly planner: DeferredPlanner = new DeferredPlanner();
  /** True while the first score loads, and the built-in music must not play in its place. */
  isWaiting = false;
  readonly #options: ScoreRunnerOptions;
  readonly #retry = new Retry();
  /** What was muted or soloed before there was a planner. */
  readonly #earlyMutes = new Map<string, Parameters<ScorePlanner['setMute']>>();
  #opening: Promise<ScoreLoader> | undefined;
  #loader: ScoreLoader | undefined;
  #latest: AbortController | undefined;
  /** What `play` has put on, and what it is loading. */
  #playing: Piece | undefined;
  #coming: { piece: Piece; loaded: Promise<string[]> } | undefined;

  constructor(options: ScoreRunnerOptions) {
    this.#options = options;
  }

  /** The sections that are in memory. */
  get music(): SectionMusic[] {
    return this.#loader?.sections.flatMap(({ music }) => music ?? []) ?? [];
  }

  /** Resolves to the warnings. */
  async load(source: Score | string | URL | null, options: LoadScoreOptions): Promise<string[]> {
    expectOptions(options, 'loadScore', OPTIONS);
    options.signal?.throwIfAborted();
    if (source === null) return this.unload();
    // The list of a file input or a drop may be emptied while the code downloads.
    const { files } = options;
    const kept = typeof files === 'object' && files && Symbol.iterator in files ? [...files] : files;
    return this.#begin((loader, request) => loader.load(source, request), { ...options, files: kept });
  }

  /** Resolves to the warnings. A loop that is playing or loading already goes on undisturbed. */
  async play(
    source: PieceSource | null,
    options: PlayOptions,
    files: LoadScoreOptions = {},
  ): Promise<string[]> {
    expectPlayOptions(options);
    if (source === null) return this.unload(crossfade(options));
    const piece = toPiece(source, options);
    if (isSameLoop(this.#coming?.piece, piece)) return this.#coming!.loaded;
    if (isSameLoop(this.#playing, piece)) {
      this.#abort();
      return [];
    }
    const loaded = this.#begin((loader, request) => loader.play(piece, request), files, piece);
    this.#coming = { piece, loaded };
    return loaded.finally(() => {
      if (this.#coming?.loaded === loaded) this.#coming = undefined;
    });
  }

  /** Aborts what is loading, and returns to the built-in music. */
  unload(rule?: ScoreTransition): string[] {
    this.#abort();
    this.isWaiting = false;
    this.#playing = undefined;
    this.#loader?.unload(rule);
    return [];
  }

  mute(layer: string, on: boolean, now: Seconds): void {
    this.#setMute('mute', layer, on, now);
  }

  solo(layer: string, on: boolean, now: Seconds): void {
    this.#setMute('solo', layer, on, now);
  }

  meters(now: Seconds): Record<string, number> {
    return this.#loader?.planner.meters(now) ?? {};
  }

  /** Resolves once the audio thread has all that was scheduled. An offline render must wait for it before running on. */
  async flush(): Promise<void> {
    await this.#loader?.flush();
  }

  /** Call it after `unload`, when the sound has faded out. */
  dispose(): void {
    this.#loader?.dispose();
  }

  #abort(): void {
    this.#latest?.abort();
    this.#coming = undefined;
    this.#retry.reset();
  }

  #begin(load: Load, options: LoadScoreOptions, piece?: Piece): Promise<string[]> {
    this.#abort();
    this.isWaiting ||= !this.#loader?.planner.hasScore && !this.#options.isUnderWay();
    return this.#try(load, options, piece);
  }

  async #try(load: Load, options: LoadScoreOptions, piece: Piece | undefined): Promise<string[]> {
    const { inputs, onChange, report } = this.#options;
    const request = (this.#latest = new AbortController());
    const { signal } = request;
    const abort = (): void => request.abort(options.signal!.reason);
    let hasStarted = false;
    const onStart = (): void => {
      hasStarted = true;
      this.#playing = piece;
      this.isWaiting = false;
      onChange();
    };
    options.signal?.addEventListener('abort', abort);
    try {
      const loader = await (this.#opening ??= this.#openLoader());
      signal.throwIfAborted();
      if (this.isWaiting) loader.planner.waitForScore();
      return await load(loader, { options, signal, inputs, onStart });
    } catch (error) {
      if (this.#latest === request && this.isWaiting) {
        this.isWaiting = false;
        this.#loader?.unload();
      }
      if (!hasStarted && !signal.aborted && serverFaultOf(error)) {
        this.#retry.after(error, () => {
          if (options.signal?.aborted) return;
          this.#try(load, { ...options, onProgress: undefined }, piece).then(
            (warnings) => warnings.forEach((warning) => report(new Error(warning))),
            (cause: Error) => cause.name === 'AbortError' || serverFaultOf(cause) || report(cause),
          );
        });
      }
      throw error;
    } finally {
      options.signal?.removeEventListener('abort', abort);
      onChange();
    }
  }

  async #openLoader(): Promise<ScoreLoader> {
    try {
      const loader = (this.#loader = await this.#options.openLoader());
      for (const mute of this.#earlyMutes.values()) loader.planner.setMute(...mute);
      this.planner.handOver(loader.planner);
      return loader;
    } catch (error) {
      this.#opening = undefined;
      throw error;
    }
  }

  #setMute(kind: 'mute' | 'solo', layer: string, on: boolean, now: Seconds): void {
    expectName(layer, `${kind}: layer`);
    expectThat(typeof on === 'boolean', `${kind}: on`, 'true or false', on);
    // A name can be checked only when every section is in memory.
    const sections = this.#loader?.sections ?? [];
    if (on && sections.length > 0 && sections.every(({ music }) => music)) {
      const labels = sections.flatMap(({ name, music }) => music!.layers.map((each) => `${name}/${each}`));
      const isKnown = labels.includes(layer) || sections.some(({ music }) => music!.layers.includes(layer));
      expectThat(isKnown, `${kind}: layer`, `one of ${labels.join(', ')}`, layer);
    }
    if (this.#loader) this.#loader.planner.setMute(kind, layer, on, now);
    else this.#earlyMutes.set(`${kind} ${layer}`, [kind, layer, on, now]);
  }
}
