import type { LoadMidiSection } from '../score/music.js';
import type { MidiHost, MidiSection } from './play/section.js';

/** Loads a score's MIDI sections, and the code that reads and plays them only once there is one. */
export class MidiSections {
  readonly #host: MidiHost;
  /** Weak, since the score decides how long a section stays in memory. */
  #loaded: WeakRef<MidiSection>[] = [];

  constructor(host: MidiHost) {
    this.#host = host;
  }

  readonly load: LoadMidiSection = async (section, score, files) => {
    const { MidiSection } = await import('./play/section.js');
    const music = await MidiSection.load(this.#host, section, score, files);
    this.#loaded = [...this.#sections, music].map((it) => new WeakRef(it));
    return music;
  };

  /** Gets a style ready for every section in memory. */
  async prepare(style: string): Promise<void> {
    await Promise.all(this.#sections.map((section) => section.prepare(style)));
  }

  /** Lets go of the sounds of every other style. */
  keep(styles: readonly string[]): void {
    for (const section of this.#sections) section.keep(styles);
  }

  get #sections(): MidiSection[] {
    return this.#loaded.flatMap((section) => section.deref() ?? []);
  }
}
