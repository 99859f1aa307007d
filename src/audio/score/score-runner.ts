import { expectName, expectOptions, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { MusicInputs } from '../transport/types.js';
import { DeferredPlanner } from './deferred-planner.js';
import type { Library } from './library.js';
import type { LoadScoreOptions, ScoreLoader, ScoreLoaderOptions } from './loader.js';
import type { EmitSectionEvent, ScorePlanner } from './planner.js';
import type { Score } from './types.js';

export interface ScoreRunnerOptions extends ScoreLoaderOptions {
  readonly emit: EmitSectionEvent;
}

/** All that plays a score on one context. The code that loads and sounds one is downloaded with the first. */
export class ScoreRunner {
  readonly planner: DeferredPlanner = new DeferredPlanner();
  readonly #options: ScoreRunnerOptions;
  #importing: Promise<typeof import('./loader.js')> | undefined;
  #loader: ScoreLoader | undefined;
  #planner: ScorePlanner | undefined;
  /** What was muted or soloed before there was a planner. */
  readonly #earlyMutes = new Map<string, Parameters<ScorePlanner['setMute']>>();
  #library: Library | undefined;
  #disposed = false;

  constructor(options: ScoreRunnerOptions) {
    this.#options = options;
  }

  /** Resolves to the warnings. */
  async load(
    source: Score | string | URL | null,
    options: LoadScoreOptions,
    inputs: MusicInputs,
  ): Promise<string[]> {
    expectOptions(options, 'loadScore', [
      'files',
      'baseUrl',
      'onProgress',
      'signal',
      'memoryBudget',
      'timeout',
    ]);
    if (this.#loader) return this.#loader.load(source, options, inputs);
    // The list of a file input or a drop may be emptied while the code downloads.
    const { files } = options;
    const kept = typeof files === 'object' && files && Symbol.iterator in files ? [...files] : files;
    // Calls that wait for one promise keep their order.
    const { ScoreLoader, ScorePlanner } = await (this.#importing ??= import('./loader.js').finally(
      () => (this.#importing = undefined),
    ));
    if (this.#disposed) throw new DOMException('The audio was disposed.', 'AbortError');
    if (!this.#loader) {
      const planner = (this.#planner = new ScorePlanner(this.#options.emit));
      for (const mute of this.#earlyMutes.values()) planner.setMute(...mute);
      this.planner.handOver(planner);
      this.#loader = new ScoreLoader(this.#options, (library) => planner.use((this.#library = library)));
    }
    return this.#loader.load(source, { ...options, files: kept }, inputs);
  }

  mute(layer: string, on: boolean, now: Seconds): void {
    this.#setMute('mute', layer, on, now);
  }

  solo(layer: string, on: boolean, now: Seconds): void {
    this.#setMute('solo', layer, on, now);
  }

  meters(now: Seconds): Record<string, number> {
    return this.#planner?.meters(now) ?? {};
  }

  /** Resolves once the audio thread has all that was scheduled. An offline render must wait for it before running on. */
  async flush(): Promise<void> {
    await this.#loader?.flush();
  }

  dispose(): void {
    this.#disposed = true;
    this.#loader?.dispose();
  }

  #setMute(kind: 'mute' | 'solo', layer: string, on: boolean, now: Seconds): void {
    expectName(layer, `${kind}: layer`);
    expectThat(typeof on === 'boolean', `${kind}: on`, 'true or false', on);
    // A name can be checked only when every section is in memory.
    const sections = [...(this.#library?.sections.named.values() ?? [])];
    if (on && sections.length > 0 && sections.every(({ music }) => music)) {
      const labels = sections.flatMap(({ name, music }) => music!.layers.map((each) => `${name}/${each}`));
      const isKnown = labels.includes(layer) || sections.some(({ music }) => music!.layers.includes(layer));
      expectThat(isKnown, `${kind}: layer`, `one of ${labels.join(', ')}`, layer);
    }
    if (this.#planner) this.#planner.setMute(kind, layer, on, now);
    else this.#earlyMutes.set(`${kind} ${layer}`, [kind, layer, on, now]);
  }
}
