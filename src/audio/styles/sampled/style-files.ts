import type { SampledInstrument } from '../../sampler/types.js';
import { Downloader } from '../../score/download.js';
import { decodeFile, SourceReader } from '../../score/reader.js';
import { SharedValues } from '../../score/shared.js';
import type { FullStyle, Instrument } from '../types.js';
import { parseNote } from './notes.js';
import { loadProgram } from './programs.js';
import { type InstrumentLoader, loadSampled } from './sampled.js';
import type { ProgramRequest } from './soundfont.js';

/** As for a score, unless `loadScore` is told otherwise. */
const MEMORY_BUDGET = 256e6;
const TIMEOUT = 10;
/** A style's instruments load one after another, so a SoundFont stays open this long after each. */
const KEEP_OPEN_MS = 5000;
const SAMPLE_RATE = 48000;

/** Loads the instruments of a style that come from sound files or from its SoundFont. */
export class StyleFiles {
  readonly #style: FullStyle;
  readonly #shared = new SharedValues();
  readonly #loader: InstrumentLoader;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(style: FullStyle, onProgress: (share: number) => void) {
    const { signal } = new AbortController();
    const reader = new SourceReader({}, new Downloader(TIMEOUT, signal), signal);
    const context = new OfflineAudioContext(1, 1, SAMPLE_RATE);
    // A style has no list of warnings. Each is about something that still plays.
    const warn = (): void => {};
    reader.onProgress = onProgress;
    this.#style = style;
    this.#loader = {
      signal,
      warn,
      read: (src, open) => reader.read(src, open),
      decode: (src) => reader.read(src, (bytes, path) => decodeFile(context, bytes, path, warn)),
      share: (key, make, bytesOf) => this.#shared.get(this, key, make, bytesOf),
    };
  }

  /** An instrument with `urls`, a `program` or a `drum`, for the pitches given or else the two octaves from its `note`. */
  async load(instrument: Instrument, given: Iterable<number> | undefined): Promise<SampledInstrument> {
    const { note, urls, program = 0, bank, drum } = instrument;
    // Stingers reach a little beyond the two octaves.
    const own = Array.from({ length: 36 }, (_, i) => Math.min(127, Math.ceil(note ?? 0) - 4 + i));
    const drumKey = drum ?? parseNote(Object.keys(urls ?? {})[0] ?? 'C4')!;
    const pitches = note ? [...(given ?? own)].map(Math.round) : [drumKey];
    const notes = pitches.map((pitch) => ({ pitch, velocity: 100 / 127 }));
    const { zones } = await (urls
      ? this.#withinBudget(loadSampled({ ...instrument, urls }, pitches, this.#loader))
      : this.loadProgram({ program, bank, isDrums: drum !== undefined, notes }));
    const [lowest, highest] = [Math.min(...pitches), Math.max(...pitches)];
    return {
      zones: zones.map(({ keys, root, ...zone }) => ({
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
    return this.#withinBudget(loadProgram(this.#style.soundFont!, request, this.#loader));
  }

  async #withinBudget(loading: Promise<SampledInstrument>): Promise<SampledInstrument> {
    try {
      const instrument = await loading;
      if (this.#shared.bytes <= MEMORY_BUDGET) return instrument;
      this.#shared.clear();
      throw new RangeError(`the style's samples take more than ${MEMORY_BUDGET / 1e6} MB`);
    } finally {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#shared.tidy(), KEEP_OPEN_MS);
    }
  }
}
