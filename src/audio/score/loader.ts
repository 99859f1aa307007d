import { describe, expectNumber, messageOf } from '../../core/errors.js';
import { serverFaultOf } from '../assets/failures.js';
import { readHeader } from '../assets/formats/header.js';
import { guardProgress } from '../assets/progress.js';
import { FileSource, type ReaderOptions } from '../assets/reader.js';
import { AssetStore } from '../assets/store.js';
import type { MusicInputs } from '../transport/types.js';
import { Chooser } from './chooser.js';
import { LoadedScore, type PartLoaders } from './loaded-score.js';
import { fetchPiece } from './piece-score.js';
import { crossfade, type Piece } from './piece.js';
import { type EmitSectionEvent, ScorePlanner } from './planner.js';
import { loadStinger } from './recordings.js';
import { readScore } from './schema.js';
import { BUILT_IN, type Section, SectionGraph } from './section-graph.js';
import { kindOf, type SectionKind, type SectionLoader, type SectionSpec } from './section-kind.js';
import type { Score, ScoreTransition } from './types.js';

/** Where `loadScore` finds its files, and how much of them it keeps. */
export interface LoadScoreOptions extends ReaderOptions {
  /** Called with 0..1. */
  onProgress?: (progress: number) => void;
  signal?: AbortSignal;
  /** Bytes of decoded sections to keep. Those that do not fit load when they are called for. Default 256 MB. */
  memoryBudget?: number;
}

type Kind = SectionKind<SectionSpec, void>;

export interface ScoreHost {
  readonly context: BaseAudioContext;
  readonly channels: { readonly stingers: AudioNode };
  readonly report: (error: Error) => void;
}

/** One try at loading a score. */
export interface ScoreRequest {
  readonly options: LoadScoreOptions;
  /** Aborted by the caller's own signal, by a later call, or by `dispose`. */
  readonly signal: AbortSignal;
  readonly inputs: () => MusicInputs;
  /** Called when the music has been handed over, which may be long before the rest has loaded. */
  readonly onStart: () => void;
}

interface InUse {
  readonly loaded: LoadedScore;
  readonly life: AbortController;
}

/** How often the game may call for another section while the first loads, before the music starts regardless. */
const SECOND_THOUGHTS = 2;

/** The section that the music will start with, and the bridge on the way to it. */
function firstSections(sections: SectionGraph, inputs: MusicInputs): Section[] {
  const goal = new Chooser(sections).choose(inputs, BUILT_IN);
  return [sections.named.get(sections.transition(BUILT_IN, goal).bridge) ?? goal, goal];
}

/** A misspelt mood would keep its section or layer silent without a word. */
function unknownMoods({ sections }: Score, { moods }: MusicInputs): string[] {
  const named = Object.values(sections).flatMap((section) => [
    ...(section.moods ?? []),
    ...(('layers' in section && section.layers) || []).flatMap((layer) => layer.mood ?? []),
  ]);
  return [...new Set(named)]
    .filter((mood) => !Object.hasOwn(moods, mood))
    .map(
      (mood) =>
        `The score names the mood ${describe(mood)}, but the profile has only ${Object.keys(moods).join(', ')}.`,
    );
}

function rejectionOn(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
}

/** Loads scores for one context, and hands each to the planner as soon as its first section is there. */
export class ScoreLoader {
  readonly planner: ScorePlanner;
  readonly #host: ScoreHost;
  readonly #kinds: readonly Kind[];
  readonly #loaders: PartLoaders;
  readonly #opened = new Map<Kind, Promise<SectionLoader<SectionSpec>>>();
  #inUse: InUse | undefined;

  constructor(host: ScoreHost, kinds: readonly Kind[], emit: EmitSectionEvent) {
    const { context, channels } = (this.#host = host);
    this.#kinds = kinds;
    this.planner = new ScorePlanner(emit);
    this.#loaders = {
      sampleRate: context.sampleRate,
      loadSection: async (order) => (await this.#open(kindOf(kinds, order.spec))).load(order),
      loadStinger: (spec, assets) => loadStinger(spec, assets, channels.stingers),
    };
  }

  /** Those of the score in use. */
  get sections(): Section[] {
    return [...(this.#inUse?.loaded.sections.named.values() ?? [])];
  }

  /** Resolves to the warnings. */
  async load(source: Score | string | URL, request: ScoreRequest): Promise<string[]> {
    const { options, signal } = request;
    if (typeof source !== 'string' && !(source instanceof URL))
      return this.#start(readScore(source, this.#kinds), request);
    const { score, url } = await this.#fetchScore(source, request);
    signal.throwIfAborted();
    return this.#start(score, { ...request, options: { ...options, baseUrl: options.baseUrl ?? url } });
  }

  async play(piece: Piece, request: ScoreRequest): Promise<string[]> {
    const { atHand, scoreWith } = await fetchPiece(piece, this.#kinds, request.options, request.signal);
    request.signal.throwIfAborted();
    const score = readScore(scoreWith(crossfade(piece, this.planner.isSilent)), this.#kinds);
    return this.#start(score, request, atHand);
  }

  /** Returns to the built-in music. */
  unload(rule?: ScoreTransition): void {
    this.#inUse?.life.abort();
    this.#inUse = undefined;
    this.planner.use(undefined, rule);
  }

  async flush(): Promise<void> {
    await Promise.allSettled(Array.from(this.#opened.values(), async (loader) => (await loader).flush?.()));
  }

  /** Call it after `unload`, when the sound has faded out. */
  dispose(): void {
    void Promise.allSettled(Array.from(this.#opened.values(), async (loader) => (await loader).dispose?.()));
  }

  #open(kind: Kind): Promise<SectionLoader<SectionSpec>> {
    let opening = this.#opened.get(kind);
    if (!opening) {
      this.#opened.set(kind, (opening = kind.open()));
      opening.catch(() => this.#opened.delete(kind));
    }
    return opening;
  }

  async #fetchScore(
    source: string | URL,
    { options: { timeout }, signal }: ScoreRequest,
  ): Promise<{ score: Score; url?: string }> {
    const files = new FileSource({ timeout }, signal);
    try {
      const { blob, head, url } = await files.get(source);
      if (this.#kinds.some((kind) => kind.recognises?.(head)) || readHeader(head, blob.size).channels)
        throw new TypeError('got a song or a MIDI file, not a score. Pass it to play()');
      return { score: readScore(await blob.arrayBuffer(), this.#kinds), url };
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`Could not load ${String(source)}: ${messageOf(cause)}`, { cause });
    }
  }

  async #start(score: Score, request: ScoreRequest, atHand?: Map<string, Blob>): Promise<string[]> {
    const { context, report } = this.#host;
    const { options, inputs } = request;
    const { memoryBudget = Infinity } = options;
    if (memoryBudget !== Infinity) expectNumber(memoryBudget, 'loadScore: memoryBudget', 0);
    const progress = guardProgress(options.onProgress, 'loadScore', report);
    const life = new AbortController();
    const store = new AssetStore({ ...options, atHand, context, signal: life.signal });
    const loaded = new LoadedScore(new SectionGraph(score, this.#kinds), this.#loaders, store, life.signal);
    const warnings = new Set(unknownMoods(score, inputs()));
    loaded.warn = (problem) => warnings.add(problem);
    loaded.report = report;
    // The files that a MIDI section needs are known only when it has been read, so 1 waits for the very end.
    loaded.onProgress = (share) => progress(share * 0.99);
    try {
      await this.#handOver({ loaded, life }, request);
    } finally {
      loaded.warn = (problem) => report(new Error(problem));
      loaded.onProgress = undefined;
    }
    progress(1);
    return [...warnings];
  }

  /** The score before it is kept until all has loaded, so that the music can go back to it. */
  async #handOver(next: InUse, { options, signal, inputs, onStart }: ScoreRequest): Promise<void> {
    const { loaded, life } = next;
    const aborted = rejectionOn(signal);
    try {
      for (let round = 0; round <= SECOND_THOUGHTS; round++)
        await Promise.race([loaded.loadFirst(firstSections(loaded.sections, inputs())), aborted]);
      signal.throwIfAborted();
    } catch (error) {
      life.abort();
      throw error;
    }
    let dropped = this.#use(next);
    onStart();
    try {
      await Promise.race([loaded.loadRest(), aborted]);
    } catch (error) {
      // What a server has failed to send is tried again, and a later call brings its own music.
      const staysOn = signal.aborted ? !options.signal?.aborted : serverFaultOf(error);
      if (!staysOn && this.#inUse === next) dropped = this.#use(dropped);
      throw error;
    } finally {
      dropped?.life.abort();
    }
  }

  /** Returns the score that it replaces. */
  #use(next: InUse | undefined): InUse | undefined {
    const before = this.#inUse;
    this.#inUse = next;
    this.planner.use(next?.loaded);
    return before;
  }
}
