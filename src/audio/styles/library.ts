import { expectThat } from '../../core/errors.js';
import { StyleInstruments } from './instruments.js';
import { resolveStyles } from './resolve.js';
import type { FullStyle, Style } from './types.js';

/** Recordings outlive their last user by this long, so that a new `TensionAudio` or render finds them ready. */
const GRACE_MS = 5000;

let recent:
  | Map<FullStyle, { instruments: StyleInstruments; timer: ReturnType<typeof setTimeout> }>
  | undefined;

function holdBriefly(instruments: StyleInstruments): void {
  const held = (recent ??= new Map());
  const { style } = instruments;
  clearTimeout(held.get(style)?.timer);
  held.set(style, { instruments, timer: setTimeout(() => held.delete(style), GRACE_MS) });
}

/** The built-in styles and the user's own, by name, with the instruments of those in use. */
export class StyleLibrary {
  readonly #styles: Map<string, FullStyle>;
  readonly #inUse = new Map<string, StyleInstruments>();

  /** Throws on a mistake in a style, with the path to it. */
  constructor(own?: Record<string, Style>) {
    this.#styles = resolveStyles(own);
  }

  /** A style's description, if there is one of that name. */
  find(name: string): FullStyle | undefined {
    return this.#styles.get(name);
  }

  /** Throws on an unknown name. Nothing is rendered until it is loaded. */
  get(name: string): StyleInstruments {
    let instruments = this.#inUse.get(name);
    if (!instruments) {
      const style = this.#styles.get(name);
      expectThat(style, 'profile.audio.style', `one of ${[...this.#styles.keys()].join(', ')}`, name);
      const held = recent?.get(style)?.instruments;
      this.#inUse.set(name, (instruments = held?.name === name ? held : new StyleInstruments(name, style)));
    }
    return instruments;
  }

  /** Lets go of the recordings of every other style. */
  keep(names: readonly string[]): void {
    for (const [name, instruments] of this.#inUse) {
      if (!names.includes(name) && this.#inUse.delete(name)) holdBriefly(instruments);
    }
  }

  dispose(): void {
    this.keep([]);
  }
}
