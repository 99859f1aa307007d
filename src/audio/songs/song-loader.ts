import { messageOf } from '../../core/errors.js';
import { hashSeed } from '../../core/random.js';
import { LONGEST_SONG } from '../assets/decode.js';
import { importScript } from '../assets/scripts.js';
import type { Assets, DecodedFile } from '../assets/types.js';
import type { Sampler } from '../sampler/sampler.js';
import type { SectionLoader, SectionOrder } from '../score/section-kind.js';
import type { SectionMusic } from '../score/section-source.js';
import type { SongDescription } from '../score/song-types.js';
import type { ScoreSongSection, ScoreSource } from '../score/types.js';
import type { StemsHost } from '../stems/stem-loader.js';
import { StretcherKeeper } from '../stems/stretcher-keeper.js';
import type { StyleLibrary } from '../styles/index.js';
import { inSlices } from '../worker/slices.js';
import {
  editionOf,
  mayStretch,
  mismatchIn,
  needsAnalysis,
  type SongFile,
  type SongOrder,
  statedIn,
} from './edition.js';
import { SHORTEST_LOOP } from './schema.js';
import { measureLoudness } from './loudness.js';
import { plainOutput, stretchedOutput } from './outputs.js';
import { Kits, Percussion } from './percussion.js';
import { recordingOf } from './recording.js';
import { type Edition, Route } from './route.js';
import { type Arranging, PERCUSSION_LAYER, SONG_LAYER, type SongClock, SongSource } from './source.js';
import { gainFor, liftFor } from './tone.js';

export interface SongHost extends StemsHost, SongClock {
  readonly sampler: Sampler;
  readonly styles: StyleLibrary;
  /** The name of the style that is asked for now. */
  style(): string;
}

function loadFile(src: ScoreSource, assets: Assets): Promise<SongFile> {
  const convert = async (file: DecodedFile): Promise<SongFile> => {
    const { path, loop, padding, duration } = file;
    if (duration < SHORTEST_LOOP)
      throw new RangeError(`${path} lasts ${duration.toFixed(3)} s, which is too short for a song`);
    return { path, loop, isPadded: padding > 0, recording: await inSlices(recordingOf(file), assets) };
  };
  const keeps = (seconds: number, channels: number): number =>
    seconds * assets.context.sampleRate * Math.min(2, channels) * Int16Array.BYTES_PER_ELEMENT;
  return assets.share(
    JSON.stringify(['song', [src].flat()]),
    () => assets.decode(src, convert, { longest: LONGEST_SONG, keeps }),
    ({ recording }) => recording.channels.length * recording.channels[0]!.byteLength,
  );
}

async function analyse(order: SongOrder, { signal }: Assets): Promise<SongDescription> {
  const { describeRecording } = await importScript(() => import('./analyser.js'));
  return describeRecording(order.file.recording, statedIn(order), { signal });
}

async function levelsOf({ recording }: SongFile, assets: Assets): Promise<Omit<Arranging, 'percussion'>> {
  const loudnessOf = await inSlices(measureLoudness(recording), assets);
  const whole = loudnessOf();
  // Silence has no loudness to compare.
  return { gain: gainFor(whole), liftOf: (passage) => liftFor(whole - loudnessOf(passage) || 0) };
}

/** Tells one analysis from another. Two files of one name differ in their length or their peak. */
function keyOf(order: SongOrder): string {
  const { path, recording } = order.file;
  return JSON.stringify([path, recording.channels[0]!.length, recording.scale, statedIn(order)]);
}

/** Loads songs for one context. */
export class SongLoader implements SectionLoader<ScoreSongSection> {
  readonly #host: SongHost;
  readonly #stretchers: StretcherKeeper;
  /** A song that is played again is not analysed again. */
  readonly #found = new Map<string, SongDescription>();
  #playings = 0;

  constructor(host: SongHost) {
    this.#host = host;
    this.#stretchers = new StretcherKeeper(host);
  }

  async load(section: SectionOrder<ScoreSongSection>): Promise<SectionMusic> {
    const { spec, playsOnce, assets } = section;
    const host = this.#host;
    const kits = spec.arrange ? new Kits(host.styles) : undefined;
    const [file, stretcher] = await Promise.all([
      loadFile(spec.song, assets),
      mayStretch(spec) ? this.#stretchers.get(section) : undefined,
      // Whoever plays the built-in sounds reports a style that fails, and the song can begin without drums.
      kits?.prepare(host.style()).catch(() => {}),
    ]);
    const levels = kits && (await levelsOf(file, assets));
    const order = { spec, file, playsOnce };
    const mismatch = mismatchIn(order);
    if (mismatch) assets.warn(mismatch);
    const latest = await this.#publish(order, !!stretcher, assets);
    const layers = kits ? 2 : 1;
    const begin = (): Pick<SectionMusic, 'form' | 'open'> => {
      const route = new Route(latest, hashSeed(host.seed) + this.#playings++);
      return {
        form: route,
        open() {
          // Once it is known to have no beat, it has no need of the stretcher.
          const output =
            stretcher && (latest().tempo.changesSpeed || !latest().isComplete)
              ? stretchedOutput(stretcher, layers)
              : plainOutput(host.channels.music, layers);
          return new SongSource(
            host,
            route,
            output,
            kits && levels && { ...levels, percussion: new Percussion(host.sampler, kits) },
          );
        },
      };
    };
    return {
      form: new Route(latest, 0),
      layers: kits ? [SONG_LAYER, PERCUSSION_LAYER] : [SONG_LAYER],
      open: () => begin().open(),
      begin,
      prepare: async (style) => kits?.prepare(style),
      keep: (styles) => kits?.keep(styles),
    };
  }

  flush(): Promise<void> {
    return this.#stretchers.flush();
  }

  dispose(): void {
    this.#stretchers.dispose();
  }

  /** Gives the function that has the song's latest edition. A second one follows if it has to be analysed. */
  async #publish(order: SongOrder, canStretch: boolean, assets: Assets): Promise<() => Edition> {
    const key = keyOf(order);
    let edition = editionOf(order, canStretch, needsAnalysis(order) ? this.#found.get(key) : undefined);
    if (edition.isComplete) return () => edition;
    const analysing = analyse(order, assets).then(
      (found) => {
        this.#found.set(key, found);
        edition = editionOf(order, canStretch, found);
      },
      (error: unknown) => {
        if (!assets.signal.aborted)
          assets.warn(`${order.file.path} plays as it is, since its analysis failed: ${messageOf(error)}`);
      },
    );
    // A render has to come out the same each time, and the end of what plays once has to be known.
    if (order.playsOnce || this.#host.context instanceof OfflineAudioContext) await analysing;
    return () => edition;
  }
}
