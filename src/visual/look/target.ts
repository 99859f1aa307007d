import type { Mappings } from '../../core/bus/port.js';
import { sampleCurve } from '../../core/curve.js';
import type { Accent } from '../../core/profile/light.js';
import { addFlash, dim, keepAbove, soften, softenWash } from '../grade/adjust.js';
import { Grade } from '../grade/grade.js';
import { ABERRATION, BLOOM, createVector, GOD_RAYS, type LookVector } from '../grade/vector.js';
import type { LightQuality } from '../shader/quality.js';
import { MAX_GRAIN, MAX_PULSE } from '../shader/uniforms.js';
import type { CueEffect } from './cues.js';
import type { LightSettings } from './settings.js';

/** What the profile, the moods, the tension and the player ask for, before the flash limiter has its say. */
export class Target {
  readonly look = createVector();
  pulse = 0;
  grain = 0;
  /** Scales the flicker of every light. */
  flicker = 0;
  /** Scales the radius of every light. */
  lightRadius = 1;
  /** The strength of the periodic flash. */
  flash = 0;
  readonly #grade = new Grade();
  readonly #drawn: readonly Accent[];
  readonly #quality: LightQuality;
  readonly #peak = createVector();
  #mappings!: Mappings;
  #settings!: LightSettings;
  #value = 0;
  #ahead = 0;
  #dim = 0;

  constructor(drawn: readonly Accent[], quality: LightQuality) {
    this.#drawn = drawn;
    this.#quality = quality;
  }

  /** The look is read at `ahead`, where the value is going. What passes the flash limiter by needs no lead. */
  update(mappings: Mappings, value: number, ahead: number, dimming: number, settings: LightSettings): void {
    const same = value === this.#value && ahead === this.#ahead && dimming === this.#dim;
    if (same && mappings === this.#mappings && settings === this.#settings) return;
    this.#value = value;
    this.#mappings = mappings;
    this.#ahead = ahead;
    this.#dim = dimming;
    this.#settings = settings;
    this.#read(this.look);
    this.#applySettings(this.look);
    const { pulse, grain, flash, lightRadius } = mappings.visual;
    const share = settings.intensity * (1 - settings.minBrightness);
    this.flicker = settings.flashes && settings.motion ? share : 0;
    this.pulse = this.flicker * sampleCurve(pulse, value);
    this.grain = this.#quality === 'low' ? 0 : share * sampleCurve(grain, value);
    this.flash = settings.flashes && settings.intensity > 0 ? sampleCurve(flash.strength, value) : 0;
    // In steps, so that a value that trembles does not keep the lights fading.
    this.lightRadius = Math.round(50 * sampleCurve(lightRadius, ahead)) / 50;
  }

  /** The look at the top of a cue. It is valid until the next call. */
  peak(cue: CueEffect, flash: number): LookVector {
    const peak = this.#peak;
    this.#read(peak);
    dim(peak, cue.dim);
    addFlash(peak, cue.color, flash);
    peak[BLOOM] = Math.max(peak[BLOOM]!, cue.bloom);
    peak[GOD_RAYS] = Math.max(peak[GOD_RAYS]!, cue.godRays);
    this.#applySettings(peak);
    return peak;
  }

  #read(look: LookVector): void {
    this.#grade.read(this.#mappings.visual, this.#mappings.modifiers, this.#ahead, look);
    dim(look, this.#dim);
    // What nobody draws must not use up strokes, nor keep a pass running.
    if (!this.#drawn.includes('bloom')) look[BLOOM] = 0;
    if (!this.#drawn.includes('godRays')) look[GOD_RAYS] = 0;
    if (this.#quality !== 'high') look[ABERRATION] = 0;
  }

  #applySettings(look: LookVector): void {
    const { intensity, minBrightness } = this.#settings;
    soften(look, intensity);
    // A trace of light added to a dark channel is plain to see, so the wash fades faster than the rest.
    softenWash(look, intensity);
    if (minBrightness === 0) return;
    // The floor is raised by what the pulse and the grain may take off afterwards.
    const ripple = (MAX_PULSE + MAX_GRAIN / 2) * (1 - minBrightness);
    keepAbove(look, Math.min(1, minBrightness ** 2 / (1 - ripple)));
  }
}
