import { hashSeed, type Seed } from '../../core/random.js';
import { harmonyOf } from '../score/chord-chart.js';
import type { SectionLoader, SectionOrder } from '../score/section-kind.js';
import type { SectionMusic } from '../score/section-source.js';
import { sectionTempo } from '../score/tempo.js';
import type { ScoreLayer, ScoreSection } from '../score/types.js';
import { bufferHome, type ClipHome, cutJobs, stretcherHome } from './clip-homes.js';
import { loopsByFile, withFileLoops } from './file-loop.js';
import { layerForm, stemForm } from './form.js';
import { loadClips } from './load-clips.js';
import { type StemLayer, StemSource } from './source.js';
import type { StretcherOptions } from './stretch/stretcher.js';
import { StretcherKeeper } from './stretcher-keeper.js';
import { Variations } from './variations.js';

export interface StemsHost extends StretcherOptions {
  readonly seed: Seed;
}

/** A file's name tells a layer from the others. Where it does not, its folders or a number do. */
function layerNames(layers: readonly ScoreLayer[]): string[] {
  const paths = layers.map(({ src }) => [src].flat()[0]!.replace(/\.\w+$/, ''));
  const short = layers.map(({ name }, i) => name ?? paths[i]!.replace(/^.*[/\\]/, ''));
  const isShared = (name: string): boolean => short.indexOf(name) !== short.lastIndexOf(name);
  const names = short.map((name, i) => layers[i]!.name ?? (isShared(name) ? paths[i]! : name));
  return names.map((name, i) => (layers[i]!.name || names.indexOf(name) === i ? name : `${name} ${i + 1}`));
}

async function loadLayer<Sound>(
  home: ClipHome<Sound>,
  spec: ScoreLayer,
  name: string,
  { spec: section, playsOnce, assets }: SectionOrder<ScoreSection>,
): Promise<StemLayer<Sound>> {
  const { src, variations = [], offset, tail, short } = spec;
  const byFile = loopsByFile(section, spec, playsOnce);
  const cut = { form: layerForm(section, spec), bpm: section.bpm, offset, tail, short, byFile };
  const sources = [src, ...variations];
  const takes = await Promise.all(sources.map((take) => loadClips(home, take, cut, assets)));
  const form = { ...cut.form, ...takes[0]!.form };
  // Every variation loops where the first does, whatever its own file says.
  const alike = takes.map(async (take, i) =>
    take.form.intro === form.intro && take.form.loop === form.loop
      ? take
      : loadClips(home, sources[i]!, { ...cut, form, byFile: false }, assets),
  );
  return { ...form, name, spec, clips: (await Promise.all(alike)).map(({ clips }) => clips) };
}

/** Loads sections of stems for one context. */
export class StemLoader implements SectionLoader<ScoreSection> {
  readonly #host: StemsHost;
  readonly #variations: Variations;
  readonly #stretchers: StretcherKeeper;

  constructor(host: StemsHost) {
    this.#host = host;
    this.#variations = new Variations(hashSeed(host.seed));
    this.#stretchers = new StretcherKeeper(host);
  }

  async load(order: SectionOrder<ScoreSection>): Promise<SectionMusic> {
    const { spec } = order;
    // The worker starts while the files download.
    const release = cutJobs.hold();
    try {
      const stretcher = sectionTempo(spec.bpm, spec).changesSpeed && (await this.#stretchers.get(order));
      if (stretcher) return await this.#loadInto(stretcherHome(stretcher), order);
      const asWritten = { ...spec, tempo: undefined, follow: undefined };
      return await this.#loadInto(bufferHome(this.#host.context, this.#host.channels), {
        ...order,
        spec: asWritten,
      });
    } finally {
      release();
    }
  }

  flush(): Promise<void> {
    return this.#stretchers.flush();
  }

  dispose(): void {
    this.#stretchers.dispose();
  }

  async #loadInto<Sound>(home: ClipHome<Sound>, order: SectionOrder<ScoreSection>): Promise<SectionMusic> {
    const { spec: section, playsOnce } = order;
    const names = layerNames(section.layers);
    const layers = await Promise.all(
      section.layers.map((spec, i) => loadLayer(home, spec, names[i]!, order)),
    );
    const form = stemForm(section.introBars ? section : withFileLoops(section, layers), playsOnce);
    const harmonyAt = harmonyOf(section, form);
    const loaded = { bpm: section.bpm, loop: form, layers, harmonyAt, variations: this.#variations };
    const sounds = layers.flatMap(({ clips }) => clips.flat().map(({ sound }) => sound));
    const channels = section.layers.map(({ channel = 'music' }) => channel);
    return { form, layers: names, open: () => new StemSource(loaded, home.open(channels, sounds)) };
  }
}
