import { DEFAULT_SOUND } from '../../../core/profile/sound.js';
import { hashSeed, type Seed } from '../../../core/random.js';
import type { Sampler } from '../../sampler/sampler.js';
import type { Assets } from '../../assets/types.js';
import type { SectionMusic } from '../../score/section-source.js';
import type { Score, ScoreMidiSection } from '../../score/types.js';
import type { StyleLibrary } from '../../styles/index.js';
import { inSlices } from '../../worker/slices.js';
import { midiJobs } from '../jobs.js';
import type { Piece } from '../piece.js';
import { formBand, type StyleBand } from './band.js';
import { Performance } from './performance.js';
import { loadScoreSounds, loadStyleSounds, type Sounds } from './sounds.js';
import { MidiSource } from './source.js';
import { formOf } from './timing.js';

/** What MIDI sections play on. */
export interface MidiHost {
  readonly sampler: Sampler;
  readonly styles: StyleLibrary;
  readonly seed: Seed;
  /** The name of the style that is asked for now. */
  style(): string;
  /** Hears of a style that could not be made ready while the music plays. */
  styleFailed(error: Error): void;
}

/** A MIDI section in memory, with its sounds in each style that has been asked for. */
export class MidiSection implements SectionMusic {
  readonly form: SectionMusic['form'];
  readonly layers: readonly string[];
  readonly #host: MidiHost;
  readonly #piece: Piece;
  readonly #scoreSounds: Sounds;
  readonly #styles = new Map<string, { loading?: Promise<void>; ready?: StyleBand }>();
  #playing: StyleBand | undefined;
  /** How often the piece has been begun, over all visits. */
  #passes = 0;

  static async load(
    host: MidiHost,
    section: ScoreMidiSection,
    score: Score,
    files: Assets,
  ): Promise<MidiSection> {
    const { arrange, layers } = section;
    const open = async (bytes: ArrayBuffer, path: string): Promise<Piece> => {
      const piece = await midiJobs.run('readPiece', { bytes, arrange, layers }, { signal: files.signal });
      for (const { harmony } of piece.chords) [harmony, harmony.scale, harmony.chord].forEach(Object.freeze);
      for (const warning of piece.warnings) files.warn(`${path} ${warning}`);
      return piece;
    };
    // The file is small beside its instruments, which are known only once it is read, so the progress counts those.
    const advance = files.track();
    // The worker starts while the file downloads.
    const release = midiJobs.hold();
    const piece = await files.read(section.midi, open, () => {}).finally(release);
    const music = new MidiSection(
      host,
      section,
      piece,
      await loadScoreSounds(piece.parts, score, files, advance),
    );
    // An unknown style is reported by whoever plays the built-in sounds, and must not keep the music from loading.
    await music.prepare(host.styles.has(host.style()) ? host.style() : DEFAULT_SOUND.style);
    advance(1);
    return music;
  }

  constructor(host: MidiHost, section: ScoreMidiSection, piece: Piece, scoreSounds: Sounds) {
    this.form = formOf(piece.sequence, section);
    this.layers = [...new Set(piece.parts.map(({ name }) => name))];
    this.#host = host;
    this.#piece = piece;
    this.#scoreSounds = scoreSounds;
  }

  /** Renders the instruments that the piece needs of a style. */
  prepare(name: string): Promise<void> {
    const known = this.#styles.get(name)?.loading;
    if (known) return known;
    const load = async (): Promise<void> => {
      const instruments = await this.#host.styles.load(name);
      const sounds = await loadStyleSounds(this.#piece.parts, instruments, this.#scoreSounds);
      entry.ready = await inSlices(formBand(this.#piece, this.form, instruments.style, sounds));
      this.#playing ??= entry.ready;
    };
    const entry: { loading?: Promise<void>; ready?: StyleBand } = { loading: load() };
    this.#styles.set(name, entry);
    // The entry stays, so that it is the next `prepare` that tries again, and not each span.
    entry.loading!.catch(() => (entry.loading = undefined));
    return entry.loading!;
  }

  /** Lets go of the sounds of every other style, but for the one that is playing. */
  keep(names: readonly string[]): void {
    for (const [name, { ready }] of this.#styles)
      if (!names.includes(name) && ready !== this.#playing) this.#styles.delete(name);
  }

  open(): MidiSource {
    const { sampler, seed } = this.#host;
    return new MidiSource({
      sampler,
      piece: this.#piece,
      loop: this.form,
      performance: new Performance(this.#piece, hashSeed(seed)),
      firstPass: this.#passes,
      onPass: (pass) => (this.#passes = Math.max(this.#passes, pass + 1)),
      bandFor: (name) => this.#bandFor(name),
    });
  }

  #bandFor(name: string): StyleBand {
    if (!this.#styles.has(name) && this.#host.styles.has(name))
      this.prepare(name).catch((error: Error) => this.#host.styleFailed(error));
    return (this.#playing = this.#styles.get(name)?.ready ?? this.#playing)!;
  }
}
