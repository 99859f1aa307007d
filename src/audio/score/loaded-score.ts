import type { Seconds } from '../../core/math.js';
import { Retry } from '../assets/failures.js';
import type { AssetStore, AssetUser } from '../assets/store.js';
import type { Assets } from '../assets/types.js';
import type { Stinger } from '../transport/types.js';
import type { PlayableScore } from './planner.js';
import type { Section, SectionGraph } from './section-graph.js';
import type { SectionOrder, SectionSpec } from './section-kind.js';
import type { SectionMusic } from './section-source.js';
import type { ScoreStinger } from './types.js';

/** A section that is held only while in use stays this much longer, in case the game turns back. */
const GRACE: Seconds = 10;

/** Turns the parts of a score into sound. */
export interface PartLoaders {
  readonly sampleRate: number;
  loadSection(order: SectionOrder<SectionSpec>): Promise<SectionMusic>;
  loadStinger(spec: ScoreStinger, assets: Assets): Promise<Stinger>;
}

/** A section that is in memory or loading. */
interface Held {
  loading?: Promise<void>;
  assets?: Assets;
  /** False while it is only loaded ahead. Then it takes no other's room. */
  isWanted: boolean;
  usedAt?: Seconds;
}

/** A score's sound in memory: as many sections as the budget allows, and always those in use. */
export class LoadedScore implements PlayableScore {
  readonly sections: SectionGraph;
  /** Hears of what only looks wrong. */
  warn: (problem: string) => void = () => {};
  /** Hears of a load that fails with no caller waiting. */
  report: (error: Error) => void = () => {};
  /** Hears how far the sections and stingers that load ahead have come, as 0..1. */
  onProgress: ((share: number) => void) | undefined;
  readonly #loaders: PartLoaders;
  readonly #store: AssetStore;
  readonly #signal: AbortSignal;
  readonly #stingers = new Map<string, Stinger>();
  /** The longest unused first. */
  readonly #held = new Map<Section, Held>();
  readonly #retries = new Map<Section | string, Retry>();
  /** The sections and cues that load ahead, and how far each has come. */
  readonly #ahead = new Map<Section | string, number>();
  #inUse: readonly Section[] = [];
  #isLoadingAhead = true;
  #loads = 0;

  /** `signal` is the store's, and frees the score. */
  constructor(sections: SectionGraph, loaders: PartLoaders, store: AssetStore, signal: AbortSignal) {
    this.sections = sections;
    this.#loaders = loaders;
    this.#store = store;
    this.#signal = signal;
    signal.addEventListener('abort', () => {
      for (const section of this.#held.keys()) section.music = undefined;
      for (const retry of this.#retries.values()) retry.reset();
    });
  }

  /** Loads the sections that the music will start with, whatever the budget. */
  async loadFirst(first: readonly Section[]): Promise<void> {
    this.#inUse = first.filter((section) => section.spec);
    for (const section of this.#inUse) this.#advance(section, 0);
    for (const part of this.#chooseAhead()) this.#advance(part, 0);
    await Promise.all(this.#inUse.map((section) => this.#hold(section, true)));
  }

  /** Loads the stingers, and as many more sections as fit. */
  async loadRest(): Promise<void> {
    const loads = this.#chooseAhead().map((part) =>
      typeof part === 'string' ? this.#loadStinger(part) : this.#hold(part, false),
    );
    await Promise.all(loads).finally(() => {
      this.#isLoadingAhead = false;
      if (this.#loads === 0) this.#store.tidy();
    });
  }

  stinger(cue: string): Stinger | undefined {
    return this.#stingers.get(cue);
  }

  need(wanted: readonly Section[], inUse: readonly Section[], now: Seconds): boolean {
    const own = wanted.filter((section) => this.sections.named.get(section.name ?? undefined) === section);
    this.#inUse = [...own, ...inUse];
    for (const section of own) {
      const held = this.#held.get(section);
      if (held && this.#held.delete(section))
        this.#held.set(section, Object.assign(held, { isWanted: true }));
      else if (!this.#retries.get(section)?.isWaiting) this.#unawaited(this.#hold(section, true));
    }
    for (const [section, held] of this.#held) {
      if (this.#inUse.includes(section) || held.loading) held.usedAt = now;
      else if (!this.#staysUnused(section) && now > (held.usedAt ??= now) + GRACE) this.#free(section);
    }
    this.#freeUntilFits();
    return own.every((section) => section.music);
  }

  /** With no budget, as in a render, all is at hand from the start. */
  #staysUnused({ format }: Section): boolean {
    return !format?.heldOnlyInUse || this.#store.budget === Infinity;
  }

  #chooseAhead(): (Section | string)[] {
    const chosen = new Set([...this.#inUse, ...this.#held.keys()]);
    for (const section of this.sections.named.values()) {
      if (this.#staysUnused(section) && this.#guessBytes([...chosen, section]) <= this.#store.budget)
        chosen.add(section);
    }
    const own = [...this.sections.named.values()].filter((section) => chosen.has(section));
    return [...Object.keys(this.sections.score.stingers ?? {}), ...own];
  }

  #guessBytes(sections: readonly Section[]): number {
    const parts = sections.flatMap(
      ({ spec, format }) => format?.guessBytes?.(spec!, this.#loaders.sampleRate) ?? [],
    );
    return [...new Map(parts).values()].reduce((a, b) => a + b, 0);
  }

  #advance(part: Section | string, share: number): void {
    if (!this.onProgress) return;
    const shares = [...this.#ahead.set(part, Math.max(share, this.#ahead.get(part) ?? 0)).values()];
    if (share > 0) this.onProgress(shares.reduce((a, b) => a + b) / shares.length);
  }

  async #hold(section: Section, isWanted: boolean): Promise<void> {
    let held = this.#held.get(section);
    if (!held) {
      this.#held.set(section, (held = { isWanted }));
      this.#load(section, held);
    }
    await held.loading;
  }

  #load(section: Section, held: Held): void {
    let isLeftOut = false;
    const warnOfSize = (assets: Assets): void => {
      if (this.#store.bytesOf(assets) > this.#store.budget)
        this.warn(`Section ${section.name} is larger than memoryBudget.`);
    };
    const makeRoom = (assets: Assets): boolean => {
      if (!held.isWanted) return !(isLeftOut = true);
      this.#freeUntilFits();
      warnOfSize(assets);
      return true;
    };
    const reload = (): void => {
      if (this.#held.get(section) !== held || this.#signal.aborted) return;
      if (held.loading) return void held.loading.then(reload, () => {});
      this.#load(section, held);
      this.#unawaited(held.loading!);
    };
    const load = async (assets: Assets): Promise<void> => {
      const { score } = this.sections;
      const order = { spec: section.spec!, playsOnce: !!section.ends, score, assets, reload };
      const music = await this.#loaders.loadSection(order);
      this.#signal.throwIfAborted();
      if (held.assets) this.#store.release(held.assets);
      held.assets = assets;
      section.music = music;
      section.form = music.form;
      warnOfSize(assets);
    };
    // A section that is not in memory is tried again by `need`, once its wait is over.
    held.loading = this.#try(section, makeRoom, load, reload)
      .finally(() => (held.loading = undefined))
      .catch((error: unknown) => {
        if (!held.assets) this.#free(section);
        if (!isLeftOut) throw error;
        this.#retries.get(section)?.reset();
      });
  }

  #loadStinger(cue: string): Promise<void> {
    const load = async (assets: Assets): Promise<void> =>
      void this.#stingers.set(
        cue,
        await this.#loaders.loadStinger(this.sections.score.stingers![cue]!, assets),
      );
    return this.#try(
      cue,
      () => true,
      load,
      () => this.#unawaited(this.#loadStinger(cue)),
    );
  }

  async #try(
    part: Section | string,
    makeRoom: (assets: Assets) => boolean,
    load: (assets: Assets) => Promise<void>,
    tryAgain: () => void,
  ): Promise<void> {
    const user: AssetUser = {
      warn: (problem) => this.warn(problem),
      onProgress: (share) => this.#advance(part, share),
      makeRoom: () => makeRoom(assets),
    };
    const assets = this.#store.open(user);
    const retry = this.#retries.get(part) ?? new Retry();
    this.#retries.set(part, retry);
    this.#loads++;
    try {
      await load(assets);
      retry.reset();
      this.#advance(part, 1);
    } catch (error) {
      this.#store.release(assets);
      if (!this.#signal.aborted) retry.after(error, tryAgain);
      throw error;
    } finally {
      if (--this.#loads === 0 && !this.#isLoadingAhead) this.#store.tidy();
    }
  }

  #unawaited(loading: Promise<void>): void {
    loading.catch((error: Error) => this.#signal.aborted || this.report(error));
  }

  #freeUntilFits(): void {
    for (const [section, { loading }] of this.#held) {
      if (!this.#store.isOverfull) break;
      if (!loading && !this.#inUse.includes(section)) this.#free(section);
    }
  }

  #free(section: Section): void {
    const { assets } = this.#held.get(section) ?? {};
    if (assets) this.#store.release(assets);
    this.#held.delete(section);
    section.music = undefined;
  }
}
