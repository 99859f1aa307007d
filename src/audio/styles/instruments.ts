import { expectThat, messageOf } from '../../core/errors.js';
import { clamp } from '../../core/math.js';
import { importScript } from '../assets/scripts.js';
import { isSampled } from './sampled/schema.js';
import type { StyleFiles, StyleHost } from './sampled/style-files.js';
import type { SampledInstrument, Zone } from '../sampler/types.js';
import { type PatchRecording, recordingOf } from './record.js';
import type { FullStyle, Instrument, Layer } from './types.js';

/** What goes to the reverb, for an instrument that does not say. Bass and drums keep their punch. */
const REVERB: Partial<Record<Layer, number>> = { pad: 0.8, motif: 0.7, arpeggio: 0.6, percussion: 0.15 };
/** An instrument with `touch` is low-passed here at full velocity, and up to this many octaves lower at none. */
const TOUCH_HZ = 14000;
const TOUCH_OCTAVES = 5;
/** Beyond these, the nearest recording is stretched. */
const LOWEST_RECORDED = 26;
const HIGHEST_RECORDED = 98;
/** A recording at this rate or less has nothing that mixing at half of 48 kHz would lose. */
const HALF_RATE = 24000;
/** Either hi-hat cuts the other off. */
const HI_HATS = ['hat', 'openHat'];

/** Which recording plays a pitch. 0 and 1 are the two octaves from the instrument's `note`. */
function octaveOf(pitch: number, note: number): number {
  return Math.floor((clamp(pitch, LOWEST_RECORDED, HIGHEST_RECORDED) - note) / 12);
}

/** A style's instruments, each rendered when it is first asked for. All are centred, and at one level. */
export class StyleInstruments {
  readonly name: string;
  readonly style: FullStyle;
  /** Hears how far its files have come, as 0..1. */
  onProgress: ((share: number) => void) | undefined;
  readonly #host: StyleHost;
  #files: StyleFiles | undefined;
  readonly #recordings = new Set<Promise<PatchRecording>>();
  readonly #loaded = new Map<string, SampledInstrument>();

  constructor(name: string, style: FullStyle, host: StyleHost) {
    this.#host = host;
    this.name = name;
    this.style = style;
  }

  /** An instrument whose own two octaves have been loaded. */
  get(name: string): SampledInstrument | undefined {
    return this.#loaded.get(name);
  }

  /** Renders an instrument's own two octaves, or else each octave that has one of `pitches`. */
  async load(name: string, pitches?: Iterable<number>): Promise<SampledInstrument> {
    const { note } = this.describe(name);
    const wanted = note && pitches ? [...pitches].map((pitch) => octaveOf(Math.round(pitch), note)) : [0, 1];
    const octaves = note ? [...new Set(wanted)].sort((a, b) => a - b) : [0];
    try {
      const { zones } = isSampled(this.describe(name))
        ? await (await this.files()).load(this.describe(name), pitches)
        : { zones: await Promise.all(octaves.map((_, index) => this.#zone(name, octaves, index))) };
      if (!pitches) this.#loaded.set(name, { zones });
      return { zones };
    } catch (cause) {
      throw new Error(`Instrument "${name}": ${messageOf(cause)}`, { cause });
    }
  }

  /** What loads its sound files and its SoundFont. A style that has none never downloads this code. */
  async files(): Promise<StyleFiles> {
    const { StyleFiles } = await importScript(() => import('./sampled/style-files.js'));
    return (this.#files ??= new StyleFiles(this.style, this.#host, (share) => this.onProgress?.(share)));
  }

  /** Throws if the style has no such instrument. `call` names the caller in the error. */
  describe(name: string, call = 'instrument'): Instrument {
    const { instruments } = this.style;
    if (!Object.hasOwn(instruments, name))
      expectThat(false, call, `one of ${Object.keys(instruments).join(', ')}`, name);
    return instruments[name]!;
  }

  async #zone(name: string, octaves: number[], index: number): Promise<Zone> {
    const instrument = this.describe(name);
    const { note, layer, attack, release, touch, reverb = REVERB[layer] ?? 0 } = instrument;
    const bottomOf = (octave: number): number => Math.ceil(note ?? 0) + 12 * octave;
    const recording = recordingOf(instrument, note && note + 12 * octaves[index]! + 6);
    this.#recordings.add(recording);
    recording.catch(() => this.#recordings.delete(recording));
    const above = octaves[index + 1];
    return {
      ...(await recording),
      keys: [
        index ? bottomOf(octaves[index]!) : -Infinity,
        above === undefined ? Infinity : bottomOf(above) - 1,
      ],
      attack,
      release,
      reverb,
      halfRate: (instrument.sampleRate ?? Infinity) <= HALF_RATE,
      choke: HI_HATS.includes(name) ? 1 : 0,
      ...(touch && { cutoff: TOUCH_HZ, cutoffOctaves: touch * TOUCH_OCTAVES }),
    };
  }
}
