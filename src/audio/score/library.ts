import type { Seconds } from '../../core/math.js';
import type { Stinger } from '../transport/types.js';
import type { DecodedFile, SectionFiles, SectionMusic } from './music.js';
import type { PlayableScore } from './planner.js';
import { decodeFile, type SourceReader } from './reader.js';
import type { Section } from './section.js';
import { Sections } from './sections.js';
import { SharedValues } from './shared.js';
import type { Score, ScoreStinger } from './types.js';

const RETRY: Seconds = 10;

/** Turns the parts of a score into sound. */
export interface SectionLoaders {
  readonly context: BaseAudioContext;
  loadSection(section: Section, score: Score, files: SectionFiles): Promise<SectionMusic>;
  makeStinger(spec: ScoreStinger, file: DecodedFile): Stinger;
}

/** A score's sound in memory: as many sections as the budget allows, and always those in use. */
export class Library implements PlayableScore {
  readonly sections: Sections;
  /** Hears of what goes wrong, and of what only looks wrong. */
  report: (problem: Error) => void = () => {};
  readonly #loaders: SectionLoaders;
  readonly #reader: SourceReader;
  readonly #budget: number;
  readonly #signal: AbortSignal;
  readonly #stingers = new Map<string, Stinger>();
  readonly #shared = new SharedValues();
  /** In memory or loading, the longest unused first. */
  readonly #held = new Set<Section>();
  readonly #retryAt = new Map<Section, Seconds>();
  #loading = 0;
  /** What `#shared` came to when it last changed. */
  #bytes = 0;

  /** `signal` ends the library, with any loads that are under way. */
  constructor(
    score: Score,
    loaders: SectionLoaders,
    reader: SourceReader,
    budget: number,
    signal: AbortSignal,
  ) {
    this.sections = new Sections(score);
    this.#loaders = loaders;
    this.#reader = reader;
    this.#budget = budget;
    this.#signal = signal;
    signal.addEventListener('abort', () => {
      for (const section of this.#held) section.music = undefined;
      this.#shared.clear();
    });
  }

  /** Loads the stingers, the sections that play `first`, and as many more as fit. Resolves to the warnings. */
  async preload(first: readonly Section[]): Promise<string[]> {
    const warnings = new Set<string>();
    this.report = (problem) => warnings.add(problem.message);
    const chosen = new Set(first.filter((section) => section.spec));
    for (const section of this.sections.named.values()) {
      if (this.#guessBytes([...chosen, section]) <= this.#budget) chosen.add(section);
    }
    const stingers = Object.entries(this.sections.score.stingers ?? {}).map(async ([cue, spec]) => {
      const file = await this.#filesFor(this).decode(spec.src);
      this.#stingers.set(cue, this.#loaders.makeStinger(spec, file));
    });
    await Promise.all([...stingers, ...Array.from(chosen, (section) => this.#load(section))]);
    this.#shared.tidy();
    return [...warnings];
  }

  stinger(cue: string): Stinger | undefined {
    return this.#stingers.get(cue);
  }

  need(wanted: readonly Section[], inUse: readonly Section[], now: Seconds): boolean {
    const own = wanted.filter((section) => this.sections.named.get(section.name ?? undefined) === section);
    for (const section of own) {
      if (this.#held.delete(section)) this.#held.add(section);
      else if (now >= (this.#retryAt.get(section) ?? -Infinity)) {
        this.#retryAt.set(section, now + RETRY);
        this.#load(section).catch((error: Error) => this.#signal.aborted || this.report(error));
      }
    }
    for (const section of this.#held) {
      if (this.#bytes <= this.#budget) break;
      if (section.music && !own.includes(section) && !inUse.includes(section)) this.#free(section);
    }
    return own.every((section) => section.music);
  }

  /** Until a file is decoded, it is taken to be stereo and as long as its bars. MIDI is taken to be small. */
  #guessBytes(sections: readonly Section[]): number {
    const secondsByFile = new Map<string, Seconds>();
    for (const { spec } of sections) {
      if (!spec || 'midi' in spec) continue;
      for (const { src, variations = [], bars, pickupBeats = 0 } of spec.layers) {
        const seconds = ((pickupBeats + bars * (spec.beatsPerBar ?? 4)) * 60) / spec.bpm;
        for (const take of [src, ...variations]) secondsByFile.set(JSON.stringify(take), seconds);
      }
    }
    const seconds = [...secondsByFile.values()].reduce((a, b) => a + b, 0);
    return seconds * this.#loaders.context.sampleRate * 2 * Float32Array.BYTES_PER_ELEMENT;
  }

  async #load(section: Section): Promise<void> {
    this.#held.add(section);
    this.#loading++;
    try {
      const music = await this.#loaders.loadSection(section, this.sections.score, this.#filesFor(section));
      this.#signal.throwIfAborted();
      section.music = music;
      section.form = music.form;
      this.#retryAt.delete(section);
    } catch (error) {
      this.#free(section);
      throw error;
    } finally {
      if (--this.#loading === 0) this.#shared.tidy();
      this.#bytes = this.#shared.bytes;
    }
    if (this.#shared.bytesOf(section) > this.#budget) {
      this.report(new Error(`Section ${section.name} is larger than memoryBudget.`));
    }
  }

  #free(section: Section): void {
    this.#held.delete(section);
    section.music = undefined;
    this.#shared.release(section);
    this.#bytes = this.#shared.bytes;
  }

  #filesFor(user: object): SectionFiles {
    const { context } = this.#loaders;
    const files: SectionFiles = {
      context,
      signal: this.#signal,
      read: (src, open, advance) => this.#reader.read(src, open, advance),
      track: () => this.#reader.track(),
      decode: (src) =>
        files.share(`decoded ${JSON.stringify([src].flat())}`, () =>
          files.read(src, (bytes, path) =>
            decodeFile(context, bytes, path, (problem) => files.warn(problem)),
          ),
        ),
      share: (key, make, bytesOf) => this.#shared.get(user, key, make, bytesOf),
      warn: (problem) => this.report(new Error(problem)),
    };
    return files;
  }
}
