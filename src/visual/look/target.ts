import { sampleCurve } from '../../core/curve.js';
import type { Accent, LightProfile } from '../../core/profile/light.js';
import { MAX_GRAIN, MAX_PULSE } from '../shader/uniforms.js';
import { addMoment, dim, Grade, keepAbove, soften } from './grade.js';
import { ABERRATION, BLOOM, createLight, GOD_RAYS, type Light } from './light.js';
import type { Moment } from './moment.js';
import type { LightQuality, LightSettings } from './settings.js';

/** What the profile, the tension and the player ask for, before the limiter has its say. */
export class Target {
  readonly light = createLight();
  pulse = 0;
  grain = 0;
  /** The strength of the periodic flash. */
  flash = 0;
  readonly #profile: LightProfile;
  readonly #grade: Grade;
  readonly #drawn: readonly Accent[];
  readonly #quality: LightQuality;
  readonly #peak = createLight();
  #value = Number.NaN;
  #ahead = 0;
  #dim = 0;
  #settings!: LightSettings;

  constructor(profile: LightProfile, drawn: readonly Accent[], quality: LightQuality) {
    this.#profile = profile;
    this.#grade = new Grade(profile);
    this.#drawn = drawn;
    this.#quality = quality;
  }

  /** The light is read at `ahead`, where the value is going. The rest passes the limiter by, and needs no lead. */
  update(value: number, ahead: number, dimming: number, settings: LightSettings): void {
    if (
      value === this.#value &&
      ahead === this.#ahead &&
      dimming === this.#dim &&
      settings === this.#settings
    )
      return;
    this.#value = value;
    this.#ahead = ahead;
    this.#dim = dimming;
    this.#settings = settings;
    this.#read(this.light);
    this.#applySettings(this.light);
    const { pulse, grain, flash } = this.#profile;
    const share = settings.intensity * (1 - settings.minBrightness);
    this.pulse = settings.flashes && settings.motion ? share * sampleCurve(pulse, value) : 0;
    this.grain = this.#quality === 'low' ? 0 : share * sampleCurve(grain, value);
    this.flash = settings.flashes && settings.intensity > 0 ? sampleCurve(flash.strength, value) : 0;
  }

  /** The light at the top of a moment. It is valid until the next call. */
  peak(moment: Moment, flash: number): Light {
    this.#read(this.#peak);
    addMoment(this.#peak, moment, flash);
    this.#applySettings(this.#peak);
    return this.#peak;
  }

  #read(light: Light): void {
    this.#grade.read(this.#ahead, light);
    dim(light, this.#dim);
    // What nobody draws must not use up strokes, nor keep a pass running.
    if (!this.#drawn.includes('bloom')) light[BLOOM] = 0;
    if (!this.#drawn.includes('godRays')) light[GOD_RAYS] = 0;
    if (this.#quality !== 'high') light[ABERRATION] = 0;
  }

  #applySettings(light: Light): void {
    const { intensity, minBrightness } = this.#settings;
    soften(light, intensity);
    if (minBrightness === 0) return;
    // The floor is raised by what the pulse and the grain may take off afterwards.
    const ripple = (MAX_PULSE + MAX_GRAIN / 2) * (1 - minBrightness);
    keepAbove(light, Math.min(1, minBrightness ** 2 / (1 - ripple)));
  }
}
