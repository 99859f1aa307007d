import type { Modifiers } from '../../core/bus/port.js';
import { type Curve, sampleCurve } from '../../core/curve.js';
import { clamp, lerp } from '../../core/math.js';
import type { LightProfile } from '../../core/profile/light.js';
import { channelCurves } from './color.js';
import type { CueEffect } from './cues.js';
import {
  ABERRATION,
  BLOOM,
  BRIGHT,
  GOD_RAYS,
  GREY,
  inPool,
  LIFT,
  type LookVector,
  LUMA,
  neutralAt,
  OWN,
  POOL,
  POOL_LIFT,
  POOL_WASH,
  RING_SIZE,
  RINGS,
  WASH,
} from './vector.js';

/** Where each ring starts, that of a pool included. */
const ALL_RINGS = [0, RING_SIZE, 2 * RING_SIZE, POOL];

// By ring, from the centre out.
const DIM_DEPTH = [0.3, 0.9, 0.97] as const;
const HIGHLIGHT_SHARE = [1, 0.8, 0.4] as const;

/** A full flash doubles the light in the shadows and adds this much haze. */
const FLASH_HAZE = 0.1;
/** The light that a pure tint adds to black, at a `shadowTint` of 1. */
const MAX_SHADOW_TINT = 0.03;
/** The weakest channel of a shadow's tint has this share of the strongest, so that black never turns a saturated red. */
const SHADOW_WHITE = 0.04;
/** A look that leaves a mid grey this share of its light, or less, is dark: a light gives all of it back. */
const DARK = 0.85;

/** Reads a profile's curves into a look. Colours are squared, which is near enough to linear light. */
export class Grade {
  readonly #gains = new Float64Array(3);
  #tintCurve: Curve<string> | undefined;
  #vignetteCurve: Curve<string> | undefined;
  #tint: Curve[] = [];
  #vignetteColor: Curve[] = [];

  read(profile: LightProfile, modifiers: Modifiers, value: number, out: LookVector): void {
    if (profile.tint !== this.#tintCurve) this.#tint = channelCurves((this.#tintCurve = profile.tint));
    if (profile.vignetteColor !== this.#vignetteCurve)
      this.#vignetteColor = channelCurves((this.#vignetteCurve = profile.vignetteColor));
    // Beyond this, bright greys would change places.
    const brightness = Math.min(1.4, sampleCurve(profile.brightness, value) * modifiers.brightness);
    const greyness = 1 - clamp(sampleCurve(profile.saturation, value) * modifiers.saturation, 0, 2);
    const vignette = clamp(sampleCurve(profile.vignette, value) + modifiers.vignette);
    const highlights = sampleCurve(profile.highlights, value);
    const reach = sampleCurve(profile.vignetteReach, value);
    const wash = sampleCurve(profile.wash, value);
    const shadow = MAX_SHADOW_TINT * sampleCurve(profile.shadowTint, value);

    const gains = this.#gains;
    for (let c = 0; c < 3; c++)
      gains[c] = (brightness * modifiers.tint[c]! * sampleCurve(this.#tint[c]!, value)) ** 2;
    const least = Math.min(gains[0]!, gains[1]!, gains[2]!);
    const most = Math.max(gains[0]!, gains[1]!, gains[2]!);
    // Gain above 1 fades out toward white, so nothing clips and white still takes the tint.
    const excess = Math.max(1, most);
    for (let c = 0; c < 3; c++) {
      const edge = lerp(1, sampleCurve(this.#vignetteColor[c]!, value), vignette) ** 2;
      for (let ring = 0; ring < RINGS; ring++) {
        const gain = gains[c]! * (ring === 0 ? 1 : ring === 1 ? lerp(1, edge, reach) : edge);
        const white = lerp(gain / excess, 1, highlights * HIGHLIGHT_SHARE[ring]!);
        const grey = greyness * Math.min(gain, white);
        out[ring * RING_SIZE + OWN + c] = gain - grey;
        out[ring * RING_SIZE + GREY + c] = grey;
        out[ring * RING_SIZE + BRIGHT + c] = white - gain;
      }
      const strength = (most - least) / excess;
      const hue = most > least ? (gains[c]! - least) / (most - least) : 0;
      // Its hue is purer than the tint's, since amber added to blue would only make grey. It is the same all over
      // the screen, so it is no stronger than the edge allows.
      out[WASH + c] = wash * strength * hue ** 3 * edge;
      // So little light shows its colour only if that is pure.
      out[LIFT + c] = shadow * strength * lerp(hue ** 3, 1, SHADOW_WHITE);
    }
    readPool(out);
    out[BLOOM] = sampleCurve(profile.accents.bloom, value);
    out[GOD_RAYS] = sampleCurve(profile.accents.godRays, value);
    out[ABERRATION] = sampleCurve(profile.aberration, value);
  }
}

/** The share of its light that a grey keeps in a ring. `shade` is that light, 0 to 1. */
function keptAt(look: LookVector, ring: number, shade: number): number {
  let kept = 0;
  for (let c = 0; c < 3; c++)
    kept += LUMA[c]! * (look[ring + OWN + c]! + look[ring + GREY + c]! + shade * look[ring + BRIGHT + c]!);
  return kept;
}

/** A pool shows the picture as it is. Where the look is brighter than that, it keeps the look: a light never darkens. */
function readPool(look: LookVector): void {
  const share = clamp((keptAt(look, 0, 0.25) - DARK) / (1 - DARK));
  // From the end, so that of the rings the centre is written last.
  for (let i = POOL - 1; i >= 0; i--) look[inPool(i)] = lerp(neutralAt(i), look[i]!, share);
}

/** Darkens from the edges in. */
export function dim(look: LookVector, amount: number): void {
  for (let i = 0; i < LIFT; i++) look[i]! *= 1 - amount * DIM_DEPTH[Math.floor(i / RING_SIZE)]!;
  for (let i = LIFT; i < POOL; i++) look[i]! *= 1 - amount * DIM_DEPTH[1];
}

/** Turns a look into the peak of a cue. */
export function addCue(look: LookVector, cue: CueEffect, flash: number): void {
  dim(look, cue.dim);
  for (let c = 0; c < 3; c++) {
    const color = cue.color[c]! ** 2;
    // Lightning shows the room rather than hiding it: the vignette lifts and the shadows open.
    const white = lerp(color, 1, 0.3) * (1 - FLASH_HAZE);
    for (const ring of ALL_RINGS) {
      look[ring + OWN + c] = lerp(look[ring + OWN + c]!, 2 * white, flash);
      look[ring + GREY + c]! *= 1 - flash;
      look[ring + BRIGHT + c] = lerp(look[ring + BRIGHT + c]!, -white, flash);
    }
    for (const lift of [LIFT, POOL_LIFT]) look[lift + c] = lerp(look[lift + c]!, color * FLASH_HAZE, flash);
    for (const wash of [WASH, POOL_WASH]) look[wash + c]! *= 1 - flash;
  }
  look[BLOOM] = Math.max(look[BLOOM]!, cue.bloom);
  look[GOD_RAYS] = Math.max(look[GOD_RAYS]!, cue.godRays);
}

/** Keeps `share` of the numbers from `start` up to `end`, and takes the rest from the neutral look. */
export function soften(look: LookVector, share: number, start = 0, end = look.length): void {
  for (let i = start; i < end; i++) look[i] = lerp(neutralAt(i), look[i]!, share);
}

/** Softens each ring until a grey of any shade keeps `floor` of its light there. */
export function keepAbove(look: LookVector, floor: number): void {
  for (const ring of ALL_RINGS) {
    const kept = Math.min(keptAt(look, ring, 0), keptAt(look, ring, 1));
    if (kept < floor) soften(look, (1 - floor) / (1 - kept), ring, ring + RING_SIZE);
  }
}
