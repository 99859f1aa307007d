import { sampleCurve } from '../../core/curve.js';
import type { Seconds } from '../../core/math.js';
import type { Group } from '../sampler/group.js';
import type { Sampler } from '../sampler/sampler.js';
import type { FullStyle, Layer } from '../styles/index.js';
import type { Cancel, Parts, MusicInputs } from '../transport/types.js';

/** The part, and so the channel, that each layer belongs to. */
export const PART_OF: Record<Layer, keyof Parts> = {
  pad: 'music',
  bass: 'music',
  motif: 'music',
  arpeggio: 'music',
  percussion: 'music',
  ambientCalm: 'ambient',
  ambientMedium: 'ambient',
  ambientHigh: 'ambient',
  heartbeat: 'heartbeat',
};

/** Long enough not to click, and short enough to follow the tension's glide. */
const SMOOTHING: Seconds = 0.06;
/** What is left of the pitched layers under a long stinger: -9 dB. */
const DUCKED = 0.35;

export function eachLayer<Result>(make: (layer: Layer) => Result): Record<Layer, Result> {
  const layers = Object.keys(PART_OF) as Layer[];
  return Object.fromEntries(layers.map((layer) => [layer, make(layer)])) as Record<Layer, Result>;
}

/** A room's theme may ask for more of the music than the tension gives. */
function musicValue({ value, roomType }: MusicInputs, style: FullStyle | undefined): number {
  return Math.max(value, style?.rooms[roomType]?.minValue ?? 0);
}

export function gainsFor(inputs: MusicInputs, style: FullStyle | undefined): Record<Layer, number> {
  const { value, sound } = inputs;
  const dynamics = sampleCurve(sound.dynamics, value);
  return eachLayer((layer) =>
    PART_OF[layer] === 'music'
      ? sampleCurve(sound.layers[layer], musicValue(inputs, style)) * dynamics
      : sampleCurve(sound.layers[layer], value),
  );
}

/** The layers of the music that are silent, or 12 dB under the loudest. */
export function faintLayers(gains: Record<Layer, number>): Layer[] {
  const music = (Object.keys(PART_OF) as Layer[]).filter((layer) => PART_OF[layer] === 'music');
  const loudest = Math.max(...music.map((layer) => gains[layer]));
  return music.filter((layer) => gains[layer] <= loudest / 4);
}

/** A group of the sampler for each layer, and the gains that follow the tension. */
export class Layers {
  readonly groups: Record<Layer, Group>;
  readonly #sampler: Sampler;
  readonly #music: Group;
  /** The music but for the drums. */
  readonly #pitched: Group;
  readonly #sent = new Map<Layer | 'cutoff', number>();
  #lastTime: Seconds | undefined;

  constructor(sampler: Sampler) {
    this.#sampler = sampler;
    this.#music = sampler.createGroup('music');
    this.#pitched = sampler.createGroup(this.#music);
    this.groups = eachLayer((layer) => {
      const inMusic = layer === 'percussion' ? this.#music : this.#pitched;
      return sampler.createGroup(PART_OF[layer] === 'music' ? inMusic : PART_OF[layer]);
    });
  }

  follow(inputs: MusicInputs, style: FullStyle | undefined, time: Seconds): void {
    const seconds = this.#lastTime === undefined ? 0 : SMOOTHING;
    // Going back in time replaces moves that were sent, so none can be taken as made.
    if (time < (this.#lastTime ?? time)) this.#sent.clear();
    this.#lastTime = time;
    const gains = gainsFor(inputs, style);
    eachLayer(
      (layer) =>
        this.#changes(layer, gains[layer]) && this.groups[layer].set('gain', gains[layer], time, seconds),
    );
    const hz = 600 * 32 ** sampleCurve(inputs.sound.brightness, musicValue(inputs, style));
    if (this.#changes('cutoff', hz)) this.#sampler.setCutoff(hz, time);
  }

  fadeMusic(on: boolean, time: Seconds, fade: Seconds): void {
    this.#music.set('fade', Number(on), time, on ? 0.005 : Math.max(fade, 0.03));
  }

  /** Makes room for a stinger. Returns the function that ends it early. */
  duckUnderStinger(from: Seconds, to: Seconds): Cancel {
    this.#pitched.set('gain', DUCKED, from, SMOOTHING);
    this.#pitched.set('gain', 1, to, 0.6);
    return (time) => this.#pitched.set('gain', 1, time, 0.25);
  }

  /** Each layer's RMS after its gain. */
  meters(): Record<Layer, number> {
    return eachLayer((layer) => this.groups[layer].meter());
  }

  dispose(): void {
    for (const group of [this.#music, ...Object.values(this.groups)]) group.dispose(0, 0);
  }

  #changes(what: Layer | 'cutoff', value: number): boolean {
    const changed = this.#sent.get(what) !== value;
    this.#sent.set(what, value);
    return changed;
  }
}
