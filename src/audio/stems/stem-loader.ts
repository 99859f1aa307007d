import { messageOf } from '../../core/errors.js';
import { hashSeed, type Seed } from '../../core/random.js';
import { importScript } from '../assets/scripts.js';
import type { Assets } from '../assets/types.js';
import { harmonyOf } from '../score/chord-chart.js';
import { warnOfClipping } from '../score/recordings.js';
import type { SectionLoader, SectionOrder } from '../score/section-kind.js';
import type { SectionMusic } from '../score/section-source.js';
import type { ScoreLayer, ScoreSection } from '../score/types.js';
import type { WorkletHost } from '../worklet/load.js';
import { BufferOutput } from './buffer-output.js';
import { checkLength, type Clip, type Cut, cutClips } from './clip.js';
import { layerForm, stemForm } from './form.js';
import type { ClipOutput, StemChannel } from './output.js';
import { type StemLayer, StemSource } from './source.js';
import type { Stretcher } from './stretch/stretcher.js';
import { Variations } from './variations.js';

export interface StemsHost extends WorkletHost {
  readonly channels: Record<StemChannel | 'stingers', AudioNode>;
  readonly seed: Seed;
  readonly report: (error: Error) => void;
}

/** Where clips are kept, and what plays them. */
interface ClipHome<Sound> {
  readonly kind: string;
  keep(buffer: AudioBuffer): Sound;
  free(sound: Sound): void;
  /** Takes the channel of each layer, and all the clips that may be played. */
  open(channels: readonly StemChannel[], sounds: readonly Sound[]): ClipOutput<Sound>;
}

/** A file's name tells a layer from the others. Where it does not, its folders or a number do. */
function layerNames(layers: readonly ScoreLayer[]): string[] {
  const paths = layers.map(({ src }) => [src].flat()[0]!.replace(/\.\w+$/, ''));
  const short = layers.map(({ name }, i) => name ?? paths[i]!.replace(/^.*[/\\]/, ''));
  const isShared = (name: string): boolean => short.indexOf(name) !== short.lastIndexOf(name);
  const names = short.map((name, i) => layers[i]!.name ?? (isShared(name) ? paths[i]! : name));
  return names.map((name, i) => (layers[i]!.name || names.indexOf(name) === i ? name : `${name} ${i + 1}`));
}

/** Loads sections of stems for one context. */
export class StemLoader implements SectionLoader<ScoreSection> {
  readonly #options: StemsHost;
  readonly #variations: Variations;
  #opening: Promise<Stretcher | undefined> | undefined;
  #stretcher: Stretcher | undefined;
  #disposed = false;

  constructor(options: StemsHost) {
    this.#options = options;
    this.#variations = new Variations(hashSeed(options.seed));
  }

  async load({ spec: section, playsOnce, assets: files }: SectionOrder<ScoreSection>): Promise<SectionMusic> {
    const stretches = section.follow?.some((ratio) => ratio !== 1);
    const stretcher = stretches && (await (this.#opening ??= this.#openStretcher()));
    if (stretcher) return this.#loadInto(stretcher, section, playsOnce, files);
    const buffers: ClipHome<AudioBuffer> = {
      kind: 'buffer',
      keep: (buffer) => buffer,
      free: () => {},
      open: (channels) => new BufferOutput(channels.map((channel) => this.#options.channels[channel])),
    };
    return this.#loadInto(buffers, { ...section, follow: undefined }, playsOnce, files);
  }

  async flush(): Promise<void> {
    await this.#stretcher?.flush();
  }

  dispose(): void {
    this.#disposed = true;
    this.#stretcher?.dispose();
  }

  async #loadInto<Sound>(
    home: ClipHome<Sound>,
    section: ScoreSection,
    playsOnce: boolean,
    files: Assets,
  ): Promise<SectionMusic> {
    const { bpm } = section;
    const names = layerNames(section.layers);
    const layers = await Promise.all(
      section.layers.map(async (spec, i): Promise<StemLayer<Sound>> => {
        const form = layerForm(section, spec);
        const { src, variations = [], offset, tail = false, short = false } = spec;
        const [pickup, intro, loop] = [form.pickup, form.intro, form.loop].map(
          (beats) => (beats * 60) / bpm,
        ) as [number, number, number];
        const cut = { pickup, intro, loop, offset, tail, short };
        const clips = await Promise.all(
          [src, ...variations].map((take) => loadClips(home, take, cut, files)),
        );
        return { ...form, name: names[i]!, spec, clips };
      }),
    );
    const form = stemForm(section, playsOnce);
    const loaded = { bpm, layers, harmonyAt: harmonyOf(section, form), variations: this.#variations };
    const sounds = layers.flatMap(({ clips }) => clips.flat().map(({ sound }) => sound));
    const channels = section.layers.map(({ channel = 'music' }) => channel);
    return { form, layers: names, open: () => new StemSource(loaded, home.open(channels, sounds)) };
  }

  async #openStretcher(): Promise<Stretcher | undefined> {
    try {
      const { openStretcher } = await importScript(() => import('./stretch/stretcher.js'));
      this.#stretcher = await openStretcher(this.#options);
      if (this.#disposed) this.#stretcher.dispose();
    } catch (cause) {
      const message = `Stems cannot follow the tempo here, so they play at their own: ${messageOf(cause)}`;
      if (!this.#disposed) this.#options.report(new Error(message, { cause }));
    }
    return this.#stretcher;
  }
}

/** Sections that cut a file alike share the result. */
async function loadClips<Sound>(
  home: ClipHome<Sound>,
  src: ScoreLayer['src'],
  cut: Cut,
  files: Assets,
): Promise<Clip<Sound>[]> {
  const make = async (): Promise<{ clips: Clip<Sound>[]; bytes: number; dispose(): void }> => {
    const file = await files.decode(src, (decoded) => decoded);
    await warnOfClipping(file, files);
    const problem = checkLength(file, cut);
    if (problem) files.warn(problem);
    const buffers = cutClips(files.context, file, cut);
    const samples = buffers.reduce((sum, { sound }) => sum + sound.length * sound.numberOfChannels, 0);
    const clips = buffers.map((clip) => ({ ...clip, sound: home.keep(clip.sound) }));
    const dispose = (): void => clips.forEach(({ sound }) => home.free(sound));
    return { clips, bytes: samples * Float32Array.BYTES_PER_ELEMENT, dispose };
  };
  const key = JSON.stringify([home.kind, [src].flat(), cut]);
  return (await files.share(key, make, ({ bytes }) => bytes)).clips;
}
