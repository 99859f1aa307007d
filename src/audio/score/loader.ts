import { describe, expectNumber, messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { Stems, type StemsOptions } from '../stems/stems.js';
import type { MusicInputs } from '../transport/types.js';
import { Chooser } from './chooser.js';
import { Downloader, toUrl } from './download.js';
import type { FileOptions } from './files.js';
import { Library, type SectionLoaders } from './library.js';
import type { LoadMidiSection } from './music.js';
import { guardProgress } from './progress.js';
import { SourceReader, whatArrived } from './reader.js';
import { parseScore } from './schema.js';
import { BUILT_IN, type Section } from './section.js';
import type { Sections } from './sections.js';
import type { Score } from './types.js';

// Downloaded together with the loader.
export { ScorePlanner } from './planner.js';

/** Where `loadScore` finds its files, and how much of them it keeps. */
export interface LoadScoreOptions extends FileOptions {
  /** Called with 0..1. */
  onProgress?: (progress: number) => void;
  signal?: AbortSignal;
  /** Bytes of decoded sections to keep. Those that do not fit load when they are called for. Default 256 MB. */
  memoryBudget?: number;
  /** A download is tried once more after nothing has arrived for this long, and then fails. Default 10. */
  timeout?: Seconds;
}

export interface ScoreLoaderOptions extends StemsOptions {
  readonly loadMidi: LoadMidiSection;
}

function limit(value: number, name: string, min: number, max = Infinity): number {
  return value === Infinity ? value : expectNumber(value, `loadScore: ${name}`, min, max);
}

/** The section that the music will start with, and the bridge on the way to it. */
function firstSections(sections: Sections, inputs: MusicInputs): Section[] {
  const goal = new Chooser(sections).choose(inputs, BUILT_IN);
  return [sections.named.get(sections.transition(BUILT_IN, goal).bridge) ?? goal, goal];
}

/** A misspelt mood would keep its section or layer silent without a word. */
function unknownMoods({ sections }: Score, { moods }: MusicInputs): string[] {
  const named = Object.values(sections).flatMap((section) => [
    ...(section.moods ?? []),
    ...(section.layers ?? []).flatMap((layer) => ('mood' in layer && layer.mood) || []),
  ]);
  return [...new Set(named)]
    .filter((mood) => !Object.hasOwn(moods, mood))
    .map(
      (mood) =>
        `The score names the mood ${describe(mood)}, but the profile has only ${Object.keys(moods).join(', ')}.`,
    );
}

/** Lets one score at a time be in use, and only the latest request replace it. */
export class ScoreLoader {
  readonly #stems: Stems;
  readonly #loaders: SectionLoaders;
  readonly #use: (library: Library | undefined) => void;
  readonly #report: (error: Error) => void;
  #loading: AbortController | undefined;
  #inUse: AbortController | undefined;

  constructor(options: ScoreLoaderOptions, use: (library: Library | undefined) => void) {
    const { context, loadMidi, report } = options;
    const stems = (this.#stems = new Stems(options));
    this.#loaders = {
      context,
      loadSection: ({ spec, ends }, score, files) =>
        'midi' in spec! ? loadMidi(spec, score, files) : stems.load(spec!, !!ends, files),
      makeStinger: (spec, file) => stems.stinger(spec, file),
    };
    this.#use = use;
    this.#report = report;
  }

  /** Resolves to the warnings. The section that `inputs` calls for is loaded whatever the budget. */
  async load(
    source: Score | string | URL | null,
    options: LoadScoreOptions,
    inputs: MusicInputs,
  ): Promise<string[]> {
    const { signal } = options;
    signal?.throwIfAborted();
    this.#loading?.abort();
    const request = (this.#loading = new AbortController());
    const abort = (): void => request.abort(signal!.reason);
    signal?.addEventListener('abort', abort);
    try {
      const loaded = source === null ? undefined : await this.#open(source, options, inputs, request.signal);
      request.signal.throwIfAborted();
      this.#inUse?.abort();
      this.#inUse = request;
      this.#loading = undefined;
      this.#use(loaded?.library);
      return loaded?.warnings ?? [];
    } catch (error) {
      // The other files are of no use now.
      request.abort();
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  flush(): Promise<void> {
    return this.#stems.flush();
  }

  dispose(): void {
    this.#loading?.abort();
    this.#inUse?.abort();
    this.#use(undefined);
    this.#stems.dispose();
  }

  async #open(
    source: Score | string | URL,
    options: LoadScoreOptions,
    inputs: MusicInputs,
    signal: AbortSignal,
  ): Promise<{ library: Library; warnings: string[] }> {
    const { memoryBudget = 256e6, timeout = 10 } = options;
    const budget = limit(memoryBudget, 'memoryBudget', 0);
    const progress = guardProgress(options.onProgress, 'loadScore', this.#report);
    const downloader = new Downloader(limit(timeout, 'timeout', 0.01, 3600), signal);
    const isUrl = typeof source === 'string' || source instanceof URL;
    const { score, url } = isUrl
      ? await fetchScore(source, downloader, signal)
      : { score: parseScore(source) };
    const reader = new SourceReader({ ...options, baseUrl: options.baseUrl ?? url }, downloader, signal);
    const library = new Library(score, this.#loaders, reader, budget, signal);
    // The files that a MIDI section needs are known only when it has been read, so 1 waits for the very end.
    reader.onProgress = (share) => progress(share * 0.99);
    const warnings = await library.preload(firstSections(library.sections, inputs));
    reader.onProgress = undefined;
    library.report = this.#report;
    progress(1);
    return { library, warnings: [...unknownMoods(score, inputs), ...warnings] };
  }
}

async function fetchScore(
  source: string | URL,
  downloader: Downloader,
  signal: AbortSignal,
): Promise<{ score: Score; url?: string }> {
  try {
    const { bytes, url } = await downloader.get(toUrl(source, document.baseURI));
    const problem = whatArrived(bytes);
    if (problem) throw new TypeError(problem);
    if (new TextDecoder().decode(bytes.slice(0, 4)) === 'MThd')
      throw new TypeError(
        'got a MIDI file, not a score. Pass { version: 1, sections: { theme: { midi: path } } }',
      );
    return { score: parseScore(bytes), url };
  } catch (cause) {
    signal.throwIfAborted();
    throw new Error(`Could not load ${String(source)}: ${messageOf(cause)}`, { cause });
  }
}
