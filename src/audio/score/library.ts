import { expectNumber, messageOf } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { clips, cutClip, mp3Delay } from '../stems/clip.js';
import { download, type FileOptions, fileReader, type ReadFile } from './files.js';
import { parseScore } from './schema.js';
import { type Layer, type Section, Sections } from './sections.js';
import type { Score, ScoreSource } from './types.js';

/** Where `loadScore` finds its files, and how much of them it keeps. */
export interface LoadScoreOptions extends FileOptions {
  /** Called with 0..1. */
  onProgress?: (progress: number) => void;
  signal?: AbortSignal;
  /** Bytes of decoded sections to keep. Those that do not fit load when they are called for. Default 256 MB. */
  memoryBudget?: number;
}

const RETRY: Seconds = 10;

/** A score's sound in memory: as many sections as the budget allows, and always those in use. */
export class Library {
  readonly sections: Sections;
  readonly stingers: Map<string, AudioBuffer> = new Map();
  /** Hears of what goes wrong, and of what only looks wrong. */
  report: (problem: Error) => void = () => {};
  readonly #context: BaseAudioContext;
  readonly #read: ReadFile;
  readonly #budget: number;
  readonly #signal: AbortSignal;
  /** Loaded or loading, the longest unused first. */
  readonly #held = new Set<Section>();
  readonly #retryAt = new Map<Section, Seconds>();
  #progress: number[] = [];
  #onProgress: (() => void) | undefined;

  /** `signal` ends the library, with any loads that are under way. */
  static async open(
    context: BaseAudioContext,
    source: Score | string | URL,
    options: LoadScoreOptions,
    signal: AbortSignal,
  ): Promise<Library> {
    if (typeof source !== 'string' && !(source instanceof URL)) {
      return new Library(context, parseScore(source) as Score, options, signal);
    }
    try {
      const response = await download(new URL(source, document.baseURI), signal);
      const baseUrl = options.baseUrl ?? response.url;
      return new Library(
        context,
        parseScore(await response.text()) as Score,
        { ...options, baseUrl },
        signal,
      );
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`Could not load ${String(source)}: ${messageOf(cause)}`, { cause });
    }
  }

  constructor(context: BaseAudioContext, score: Score, options: LoadScoreOptions, signal: AbortSignal) {
    const { memoryBudget = 256e6 } = options;
    this.#budget = memoryBudget === Infinity ? Infinity : expectNumber(memoryBudget, 'memoryBudget', 0);
    this.#context = context;
    this.#read = fileReader(options);
    this.#signal = signal;
    this.sections = new Sections(score);
  }

  /** Loads the stingers, `first`, and as many more sections as fit. Resolves to the warnings. */
  async preload(first: Section, onProgress?: (progress: number) => void): Promise<string[]> {
    const warnings = new Set<string>();
    this.report = (problem) => warnings.add(problem.message);
    this.#onProgress = () => onProgress?.(this.#progress.reduce((a, b) => a + b) / this.#progress.length);
    const loads = Object.entries(this.sections.score.stingers ?? {}).map(async ([cue, { src }]) => {
      this.stingers.set(cue, await this.#decode(src));
    });
    for (const section of new Set([first, ...this.sections.named.values()])) {
      if (section === first || this.#bytes([...this.#held, section]) <= this.#budget)
        loads.push(this.#load(section));
    }
    try {
      await Promise.all(loads);
    } finally {
      this.#onProgress = undefined;
    }
    onProgress?.(1);
    return [...warnings];
  }

  /** True if all of `wanted` can play. If not, it starts loading them, and frees sections that are not `inUse`. */
  need(wanted: readonly Section[], inUse: readonly Section[], now: Seconds): boolean {
    for (const section of wanted) {
      if (this.#held.delete(section)) this.#held.add(section);
      else if (!isLoaded(section) && now >= (this.#retryAt.get(section) ?? 0)) {
        this.#retryAt.set(section, now + RETRY);
        this.#load(section).catch((error: Error) => this.#signal.aborted || this.report(error));
      }
    }
    for (const section of this.#held) {
      if (this.#bytes([...this.#held]) <= this.#budget) break;
      if (wanted.includes(section) || inUse.includes(section) || !isLoaded(section)) continue;
      this.#held.delete(section);
      for (const layer of section.layers) layer.clips = undefined;
    }
    return wanted.every(isLoaded);
  }

  /** Until a layer is decoded, it is taken to be stereo and as long as its bars. */
  #bytes(sections: Section[]): number {
    let samples = 0;
    for (const layer of sections.flatMap((section) => section.layers)) {
      const takes = 1 + (layer.variations?.length ?? 0);
      const guess = takes * 2 * (layer.pickup + layer.loop) * this.#context.sampleRate;
      samples += layer.clips?.reduce((sum, clip) => sum + clip.length * clip.numberOfChannels, 0) ?? guess;
    }
    return samples * 4;
  }

  async #load(section: Section): Promise<void> {
    this.#held.add(section);
    try {
      const loaded = await Promise.all(
        section.layers.map((layer) =>
          Promise.all([layer.src, ...(layer.variations ?? [])].map((src) => this.#decode(src, layer))),
        ),
      );
      section.layers.forEach((layer, i) => (layer.clips = loaded[i]));
      this.#retryAt.delete(section);
    } catch (error) {
      this.#held.delete(section);
      throw error;
    }
    if (this.#bytes([section]) > this.#budget) {
      this.report(new Error(`Section ${section.name} is larger than memoryBudget.`));
    }
  }

  async #decode(src: ScoreSource, layer?: Layer): Promise<AudioBuffer> {
    const slot = this.#onProgress ? this.#progress.push(0) - 1 : -1;
    const advance = (share: number): void => {
      if (slot < 0 || this.#signal.aborted) return;
      this.#progress[slot] = Math.max(this.#progress[slot]!, share);
      this.#onProgress?.();
    };
    const causes: string[] = [];
    for (const path of [src].flat()) {
      const warn = (problem: string): void => this.report(new Error(`${path} ${problem}`));
      let step = '';
      try {
        const bytes = await this.#read(path, this.#signal, (share) => advance(share * 0.8));
        const delay = mp3Delay(new Uint8Array(bytes));
        // Many servers answer a wrong path with their front page.
        step = new Uint8Array(bytes)[0] === 60 ? 'got HTML: ' : 'could not decode: ';
        const file = await this.#context.decodeAudioData(bytes);
        this.#signal.throwIfAborted();
        if (clips(file)) warn('clips. Export it at a lower volume.');
        const clip = layer ? cutClip(this.#context, file, layer, delay, warn) : file;
        advance(1);
        return clip;
      } catch (cause) {
        this.#signal.throwIfAborted();
        causes.push(`${path} (${step}${messageOf(cause)})`);
      }
    }
    throw new Error(`Could not load ${causes.join(' or ')}`);
  }
}

function isLoaded(section: Section): boolean {
  return section.layers.every((layer) => layer.clips);
}
