import { expectNumber, expectOptions, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import type { LightTarget, PointLight, PointLightOptions } from '../lights/types.js';
import type { LightQuality } from '../shader/quality.js';

/** What a player may want to change. */
export interface LightSettings {
  /** Scales every effect, from 0 (the picture is untouched) to 1 (the default). */
  intensity: number;
  /** False leaves out flashes and the pulse, and slows the light of cues. Default: off under `prefers-reduced-motion`. */
  flashes: boolean;
  /** False leaves out the pulse and whatever moves the picture. Default: off under `prefers-reduced-motion`. */
  motion: boolean;
  /** The share of its brightness that every part of the picture keeps, from 0 (the default) to 1. */
  minBrightness: number;
  /** How much later the player hears the sound than the browser says, as over Bluetooth: -0.25 to 1. Default 0. */
  latency: Seconds;
}

/** The options that every adapter takes. */
export interface LightOptions extends Partial<LightSettings> {
  /** Default `medium`. It picks the shader, so it is fixed while attached. */
  quality?: LightQuality;
}

/** What every adapter returns. `Node` is an object of its engine. */
export interface Lighting<Node extends object = object> {
  /** The settings in force, frozen. */
  readonly settings: Readonly<LightSettings>;
  /** Changes some settings and keeps the rest. A bad one throws and changes nothing. */
  set(settings: Partial<LightSettings>): void;
  /** Adds a light that follows a target. It gives back what the darkness and the tint took, and no more. */
  addLight(target: LightTarget, options: PointLightOptions): PointLight;
  /** Centres the vignette on a target. Null puts it back in the middle of the screen. */
  focus(target: LightTarget | null): void;
  /** Keeps an object, or those that a function picks, out of the lighting and above it. Returns the function that undoes it. */
  unlit(target: object | ((object: Node) => unknown)): () => void;
  /** Takes the lighting off. Disposing the bus does so too. */
  dispose(): void;
}

const RANGES = { intensity: [0, 1], minBrightness: [0, 1], latency: [-0.25, 1] } as const;
const SETTINGS = ['intensity', 'flashes', 'motion', 'minBrightness', 'latency'] as const;
/** The names in `LightOptions`. */
export const LIGHT_OPTIONS = [
  'quality',
  'intensity',
  'flashes',
  'motion',
  'minBrightness',
  'latency',
] as const;

function watchReducedMotion(): MediaQueryList | null {
  return typeof matchMedia === 'function' ? matchMedia('(prefers-reduced-motion: reduce)') : null;
}

function defaultSettings(reduced: MediaQueryList | null): LightSettings {
  const lively = !reduced?.matches;
  return { intensity: 1, flashes: lively, motion: lively, minBrightness: 0, latency: 0 };
}

const newest = /* @__PURE__ */ new WeakMap<object, Settings>();

/** Returns a function that reads the settings of a bus's newest lighting, or the defaults while it has had none. */
export function newestSettings(bus: object): () => Readonly<LightSettings> {
  const reduced = watchReducedMotion();
  return () => newest.get(bus)?.current ?? defaultSettings(reduced);
}

/** The player's choices, over defaults that follow the system's reduced-motion preference as it changes. */
export class Settings {
  current!: Readonly<LightSettings>;
  chosen: Readonly<Partial<LightSettings>> = {};
  readonly #reduced = watchReducedMotion();

  constructor(bus: object, chosen: Partial<LightSettings>, call: string) {
    this.set(chosen, call);
    newest.set(bus, this);
    this.#reduced?.addEventListener('change', this.#merge);
  }

  set(changes: Partial<LightSettings>, call: string): void {
    expectOptions(changes, call, SETTINGS);
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    for (const [name, value] of given) {
      const range = RANGES[name as keyof typeof RANGES] as readonly [number, number] | undefined;
      if (range) expectNumber(value, `${call}: ${name}`, ...range);
      else expectThat(typeof value === 'boolean', `${call}: ${name}`, 'true or false', value);
    }
    this.chosen = { ...this.chosen, ...Object.fromEntries(given) };
    this.#merge();
  }

  dispose(): void {
    this.#reduced?.removeEventListener('change', this.#merge);
  }

  readonly #merge = (): void => {
    this.current = Object.freeze({ ...defaultSettings(this.#reduced), ...this.chosen });
  };
}
