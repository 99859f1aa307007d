import { expectNumber, expectOptions, expectThat } from '../../core/errors.js';
import { lerp } from '../../core/math.js';
import { parseColor, toRgb } from '../grade/color.js';
import { LUMA } from '../grade/vector.js';
import type { PointLightOptions } from './types.js';

/** The middle of a pool is whitened until it keeps this share of a grey's light, whatever the light's colour. */
export const CORE_LUMA = 0.9;

/** A light's options, checked. It is replaced and never edited, so that a change can be faded in. */
export interface LightStyle extends Readonly<Required<PointLightOptions>> {
  /** The share of each channel that is given back at the rim and in the middle. */
  readonly rim: readonly number[];
  readonly core: readonly number[];
}

/** Checks options and lays them over a light's present style. Returns that same style if they change nothing. */
export function readStyle(options: Partial<PointLightOptions>, call: string, base?: LightStyle): LightStyle {
  expectOptions(options, call, ['radius', 'color', 'intensity', 'flicker']);
  const radius = expectNumber(options.radius ?? base?.radius, `${call}: radius`, 0, 4);
  const intensity = expectNumber(options.intensity ?? base?.intensity ?? 1, `${call}: intensity`, 0, 1);
  const flicker = expectNumber(options.flicker ?? base?.flicker ?? 0, `${call}: flicker`, 0, 1);
  const color = options.color ?? base?.color ?? 0xffffff;
  if (
    radius === base?.radius &&
    intensity === base.intensity &&
    flicker === base.flicker &&
    color === base.color
  )
    return base;

  const isColor =
    typeof color === 'string'
      ? /^#[\da-f]{6}$/i.test(color)
      : Number.isInteger(color) && color >= 0 && color <= 0xffffff;
  expectThat(isColor, `${call}: color`, 'a colour such as "#ff8800" or 0xff8800', color);
  const rim = (typeof color === 'string' ? parseColor(color) : toRgb(color)).map((channel) => channel ** 2);
  // A dark colour is a dim light, so its middle is whitened only up to its own brightest channel.
  const white = Math.max(...rim);
  const luma = rim.reduce((sum, channel, c) => sum + LUMA[c]! * channel, 0);
  const share = luma < CORE_LUMA * white ? (CORE_LUMA * white - luma) / (white - luma) : 0;
  const core = rim.map((channel) => lerp(channel, white, share));
  return { radius, color, intensity, flicker, rim, core };
}
