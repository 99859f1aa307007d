import { type Curve, sampleCurve } from '../../core/curve.js';
import { lerp } from '../../core/math.js';
import type { LightProfile } from '../../core/profile/light.js';
import { channelCurves } from './color.js';
import type { Moment } from './moment.js';
import {
  ABERRATION,
  BLOOM,
  BRIGHT,
  GOD_RAYS,
  GREY,
  LIFT,
  type Light,
  LUMA,
  neutralAt,
  OWN,
  RING_SIZE,
  RINGS,
} from './light.js';

// By ring, from the centre out.
const DIM_DEPTH = [0.3, 0.9, 0.97];
const HIGHLIGHT_SHARE = [1, 0.8, 0.4];

/** A full flash doubles the light in the shadows and adds this much haze. */
const FLASH_HAZE = 0.1;

/** Reads a profile's curves into a light. Colours are squared, which is near enough to linear light. */
export class Grade {
  readonly #profile: LightProfile;
  readonly #tint: Curve[];
  readonly #vignetteColor: Curve[];
  readonly #gains = new Float64Array(3);

  constructor(profile: LightProfile) {
    this.#profile = profile;
    this.#tint = channelCurves(profile.tint);
    this.#vignetteColor = channelCurves(profile.vignetteColor);
  }

  read(value: number, out: Light): void {
    const profile = this.#profile;
    const gains = this.#gains;
    const brightness = sampleCurve(profile.brightness, value);
    const greyness = 1 - sampleCurve(profile.saturation, value);
    const highlights = sampleCurve(profile.highlights, value);
    const vignette = sampleCurve(profile.vignette, value);
    const reach = sampleCurve(profile.vignetteReach, value);
    for (let c = 0; c < 3; c++) gains[c] = (brightness * sampleCurve(this.#tint[c]!, value)) ** 2;
    // Gain above 1 fades out toward white, so nothing clips and white still takes the tint.
    const excess = Math.max(1, gains[0]!, gains[1]!, gains[2]!);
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
      out[LIFT + c] = 0;
    }
    out[BLOOM] = sampleCurve(profile.accents.bloom, value);
    out[GOD_RAYS] = sampleCurve(profile.accents.godRays, value);
    out[ABERRATION] = sampleCurve(profile.aberration, value);
  }
}

/** Darkens from the edges in. */
export function dim(light: Light, amount: number): void {
  for (let i = 0; i < LIFT; i++) light[i]! *= 1 - amount * DIM_DEPTH[Math.floor(i / RING_SIZE)]!;
}

/** Turns a light into the peak of a moment. */
export function addMoment(light: Light, moment: Moment, flash: number): void {
  dim(light, moment.dim);
  for (let c = 0; c < 3; c++) {
    const color = moment.color[c]! ** 2;
    // Lightning shows the room rather than hiding it: the vignette lifts and the shadows open.
    const white = lerp(color, 1, 0.3) * (1 - FLASH_HAZE);
    for (let at = c; at < LIFT; at += RING_SIZE) {
      light[at + OWN] = lerp(light[at + OWN]!, 2 * white, flash);
      light[at + GREY]! *= 1 - flash;
      light[at + BRIGHT] = lerp(light[at + BRIGHT]!, -white, flash);
    }
    light[LIFT + c] = color * FLASH_HAZE * flash;
  }
  light[BLOOM] = Math.max(light[BLOOM]!, moment.bloom);
  light[GOD_RAYS] = Math.max(light[GOD_RAYS]!, moment.godRays);
}

/** Keeps `share` of the numbers from `start` up to `end`, and takes the rest from the neutral light. */
export function soften(light: Light, share: number, start = 0, end = light.length): void {
  for (let i = start; i < end; i++) light[i] = lerp(neutralAt(i), light[i]!, share);
}

/** Softens each ring until a grey of any shade keeps `floor` of its light there. */
export function keepAbove(light: Light, floor: number): void {
  for (let ring = 0; ring < LIFT; ring += RING_SIZE) {
    let shadow = 0;
    let bright = 0;
    for (let c = 0; c < 3; c++) {
      shadow += LUMA[c]! * (light[ring + OWN + c]! + light[ring + GREY + c]!);
      bright += LUMA[c]! * light[ring + BRIGHT + c]!;
    }
    const kept = shadow + Math.min(0, bright);
    if (kept < floor) soften(light, (1 - floor) / (1 - kept), ring, ring + RING_SIZE);
  }
}
