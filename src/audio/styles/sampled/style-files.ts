import type { SampledInstrument, Zone } from '../../sampler/types.js';
import { AssetStore } from '../../assets/store.js';
import type { Assets } from '../../assets/types.js';
import type { FullStyle, Instrument } from '../types.js';
import { parseNote } from './notes.js';
import { loadProgram } from './programs.js';
import { loadSampled } from './sampled.js';
import type { ProgramRequest } from './soundfont/types.js';

/** Whom a style's files are loaded for. */
export interface StyleHost {
  readonly signal: AbortSignal;
  report?: (error: Error) => void;
}

/** A style's instruments load one after another, so a SoundFont stays open this long after each. */
const KEEP_OPEN_MS = 5000;
const SAMPLE_RATE = 48000;
/** A style's notes all take a SoundFont's sound at this velocity. */
const VELOCITY = 100 / 127;

/** A style releases only the notes of an instrument with `loop` or `release`, so any other must end by itself. */
function forStyle({ atVelocity, ...given }: Zone, { loop, release, duration }: Instrument): Zone {
  const zone = { ...given, ...atVelocity?.(VELOCITY) };
  if (loop || release || zone.sample.loopStart === undefined) return zone;
  const fadesAlone = zone.sustain! < 0.01;
  return { ...zone, sustain: 0, ...(!fadesAlone && { hold: duration, decay: zone.release }) };
}

/** Loads the instruments of a style that come from sound files or from its SoundFont. */
export class StyleFiles {
  readonly #style: FullStyle;
  readonly #store: AssetStore;
  readonly #assets: Assets;
  #loads = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(style: FullStyle, host: StyleHost, onProgress: (share: number) => void) {
    this.#style = style;
    this.#store = new AssetStore({
      context: new OfflineAudioContext(1, 1, SAMPLE_RATE),
      signal: host.signal,
    });
    this.#assets = this.#store.open({ onProgress, warn: (problem) => host.report?.(new Error(problem)) });
  }

  /** An instrument with `urls`, a `program` or a `drum`, for the pitches given or else the two octaves from its `note`. */
  async load(instrument: Instrument, given: Iterable<number> | undefined): Promise<SampledInstrument> {
    const { note, urls, program = 0, bank, drum } = instrument;
    // Stingers reach a little beyond the two octaves.
    const own = Array.from({ length: 36 }, (_, i) => Math.min(127, Math.ceil(note ?? 0) - 4 + i));
    const drumKey = drum ?? parseNote(Object.keys(urls ?? {})[0] ?? 'C4')!;
    const pitches = note ? [...(given ?? own)].map(Math.round) : [drumKey];
    const notes = pitches.map((pitch) => ({ pitch, velocity: VELOCITY }));
    const { zones } = await (urls
      ? this.#keepingOpen(loadSampled({ ...instrument, urls }, pitches, this.#assets))
      : this.loadProgram({ program, bank, isDrums: drum !== undefined, notes }));
    const [lowest, highest] = [Math.min(...pitches), Math.max(...pitches)];
    return {
      zones: zones
        .map((zone) => forStyle(zone, instrument))
        .map(({ keys, root, ...zone }) => ({
          ...zone,
          // The style plays a drum at pitch 0, and a soft note is a quiet one of the same sample.
          root: note ? root : root - drumKey,
          keys: note
            ? [keys![0] <= lowest ? -Infinity : keys![0], keys![1] >= highest ? Infinity : keys![1]]
            : undefined,
          velocities: undefined,
          release: note ? zone.release : instrument.release,
          reverb: instrument.reverb ?? zone.reverb,
        })),
    };
  }

  loadProgram(request: ProgramRequest): Promise<SampledInstrument> {
    return this.#keepingOpen(loadProgram(this.#style.soundFont!, request, this.#assets));
  }

  async #keepingOpen(loading: Promise<SampledInstrument>): Promise<SampledInstrument> {
    clearTimeout(this.#timer);
    this.#loads++;
    try {
      return await loading;
    } finally {
      if (--this.#loads === 0) this.#timer = setTimeout(() => this.#store.tidy(), KEEP_OPEN_MS);
    }
  }
}
