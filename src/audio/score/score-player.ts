import { expectName, expectOptions, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { Stems, type StemsOptions } from '../stems/stems.js';
import type { Library, SectionLoaders } from './library.js';
import { type LoadScoreOptions, ScoreLoader } from './loader.js';
import type { LoadMidiSection } from './music.js';
import { type EmitSectionEvent, ScorePlanner } from './planner.js';
import type { Conditions } from './sections.js';
import type { AnyScore } from './types.js';

export interface ScorePlayerOptions extends StemsOptions {
  readonly emit: EmitSectionEvent;
  readonly loadMidi?: LoadMidiSection;
}

/** All that plays a score on one context: its loading, the choice of section, and the sections' sound. */
export class ScorePlayer {
  readonly planner: ScorePlanner;
  readonly #stems: Stems;
  readonly #loader: ScoreLoader;
  #library: Library | undefined;

  constructor(options: ScorePlayerOptions) {
    const { context, loadMidi, emit, report } = options;
    const stems = (this.#stems = new Stems(options));
    const loaders: SectionLoaders = {
      context,
      loadSection: ({ spec, ends }, score, files) =>
        'midi' in spec! ? loadMidi!(spec, score, files) : stems.load(spec!, !!ends, files),
      makeStinger: (spec, file) => stems.stinger(spec, file),
    };
    this.planner = new ScorePlanner(emit);
    this.#loader = new ScoreLoader(loaders, (library) => this.planner.use((this.#library = library)), report);
  }

  /** Resolves to the warnings. */
  async load(
    source: AnyScore | string | URL | null,
    options: LoadScoreOptions,
    conditions: Conditions,
  ): Promise<string[]> {
    expectOptions(options, 'loadScore', [
      'files',
      'baseUrl',
      'onProgress',
      'signal',
      'memoryBudget',
      'timeout',
    ]);
    return this.#loader.load(source, options, conditions);
  }

  mute(layer: string, on: boolean, now: Seconds): void {
    this.#setMute('mute', layer, on, now);
  }

  solo(layer: string, on: boolean, now: Seconds): void {
    this.#setMute('solo', layer, on, now);
  }

  meters(now: Seconds): Record<string, number> {
    return this.planner.meters(now);
  }

  /** Resolves once the audio thread has all that was scheduled. An offline render must wait for it before running on. */
  flush(): Promise<void> {
    return this.#stems.flush();
  }

  dispose(): void {
    this.#loader.dispose();
    this.#stems.dispose();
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
    this.planner.setMute(kind, layer, on, now);
  }
}
