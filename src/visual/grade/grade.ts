import type { Modifiers } from '../../core/bus/port.js';
import { type Curve, sampleCurve } from '../../core/curve.js';
import { clamp, lerp } from '../../core/math.js';
import type { LightProfile } from '../../core/profile/light.js';
import { channelCurves } from './color.js';
import { readPool } from './pool.js';
import {
  ABERRATION,
  BLOOM,
  BRIGHT,
  GOD_RAYS,
  GREY,
  type LookVector,
  lumaAt,
  OWN,
  RING_SIZE,
  RINGS,
  SHADOW,
  SHADOW_OWN,
  WASH,
} from './vector.js';

/** By ring, from the centre out. */
export const HIGHLIGHT_SHARE = [1, 0.8, 0.4] as const;
/** The shadows lose the share of light that the mid-tones lose, to this power: next to nothing, until all is gone. */
export const SHADOW_RESISTANCE = 8;
/** Keeps a tint as deep as pure blue from making the shadows glow. */
export const MIN_TINT_LUMA = 0.25;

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
      const hue = most > least ? (gains[c]! - least) / (most - least) : 0;
      // Its hue is purer than the tint's, since amber added to blue would only make grey. It is the same all over
      // the screen, so it is no stronger than the edge allows.
      out[WASH + c] = wash * ((most - least) / excess) * hue ** 3 * edge;
    }
    readShadows(gains, greyness, sampleCurve(profile.shadowTint, value), modifiers.brightness, out);
    readPool(out);
    out[BLOOM] = sampleCurve(profile.accents.bloom, value);
    out[GOD_RAYS] = sampleCurve(profile.accents.godRays, value);
    out[ABERRATION] = sampleCurve(profile.aberration, value);
  }
}

/**
 * The shadows keep nearly all of their light, and take the tint as a change of hue alone. Only a mood's dimming
 * reaches them in full, so that a pause shows in a dark game too.
 */
function readShadows(
  gains: Float64Array,
  greyness: number,
  shadowTint: number,
  moodBrightness: number,
  out: LookVector,
): void {
  const luma = lumaAt(gains);
  const most = Math.max(gains[0]!, gains[1]!, gains[2]!, 1e-9);
  const dimmed = clamp(moodBrightness, 1e-4) ** 2;
  const light = dimmed * Math.max(luma / dimmed, 1 - Math.max(0, 1 - luma / dimmed) ** SHADOW_RESISTANCE);
  const white = Math.max(0, MIN_TINT_LUMA * most - luma);
  const weakest = (Math.min(gains[0]!, gains[1]!, gains[2]!) + white) / (luma + white);
  // In the dark an enemy is told from the floor by its colour, so the shadows give up as little of it as they can.
  const own = (1 - shadowTint * (1 - weakest)) * (1 - greyness * Math.abs(greyness));
  for (let c = 0; c < 3; c++) {
    const hue = (gains[c]! + white) / (luma + white);
    out[SHADOW + c] = light * (1 - own + shadowTint * (hue - 1));
  }
  out[SHADOW + SHADOW_OWN] = light * own;
}
