import { DEFAULT_SOUND } from '../../../core/profile/sound.js';
import type { Sampler } from '../../sampler/sampler.js';
import type { Assets } from '../../assets/types.js';
import type { SectionMusic } from '../../score/section-source.js';
import type { Score, ScoreMidiSection } from '../../score/types.js';
import type { StyleLibrary } from '../../styles/index.js';
import { type Piece, readPiece } from '../piece.js';
import { Notes } from './notes.js';
import { loadScoreSounds, loadStyleSounds, type Sounds } from './sounds.js';
import { MidiSource, type StyleSounds } from './source.js';
import { formOf } from './timing.js';

/** What MIDI sections play on. */
export interface MidiHost {
  readonly sampler: Sampler;
  readonly styles: StyleLibrary;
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
  readonly #notes: Notes;
  readonly #scoreSounds: Sounds;
  readonly #styles = new Map<string, { loading?: Promise<void>; ready?: StyleSounds }>();
  #playing: StyleSounds | undefined;

  static async load(
    host: MidiHost,
    section: ScoreMidiSection,
    score: Score,
    files: Assets,
  ): Promise<MidiSection> {
    const open = (bytes: ArrayBuffer, path: string): Piece => {
      const piece = readPiece(bytes, section);
      for (const warning of piece.warnings) files.warn(`${path} ${warning}`);
      return piece;
    };
    // The file is small beside its instruments, which are known only once it is read, so the progress counts those.
    const advance = files.track();
    const piece = await files.read(section.midi, open, () => {});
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
    this.#notes = new Notes(piece);
    this.#scoreSounds = scoreSounds;
  }

  /** Renders the instruments that the piece needs of a style. */
  prepare(name: string): Promise<void> {
    const known = this.#styles.get(name)?.loading;
    if (known) return known;
    const load = async (): Promise<void> => {
      const instruments = await this.#host.styles.load(name);
      const sounds = await loadStyleSounds(this.#piece.parts, instruments, this.#scoreSounds);
      entry.ready = { style: instruments.style, sounds };
      this.#playing ??= entry.ready;
    };
    const entry: { loading?: Promise<void>; ready?: StyleSounds } = { loading: load() };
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
    const { sampler } = this.#host;
    return new MidiSource({
      sampler,
      piece: this.#piece,
      notes: this.#notes,
      soundsFor: (name) => this.#soundsFor(name),
    });
  }

  #soundsFor(name: string): StyleSounds {
    if (!this.#styles.has(name) && this.#host.styles.has(name))
      this.prepare(name).catch((error: Error) => this.#host.styleFailed(error));
    return (this.#playing = this.#styles.get(name)?.ready ?? this.#playing)!;
  }
}
