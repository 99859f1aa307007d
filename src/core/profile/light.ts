import * as v from 'valibot';
import type { Curve } from '../curve.js';
import type { CueName } from '../declared.js';
import type { Seconds } from '../math.js';
import { curve, curveOf, fields, range } from '../schema.js';

/** Effects beyond the grade. An adapter skips those that it cannot draw. */
export type Accent = 'shockwave' | 'glitch' | 'shake' | 'zoomBlur' | 'bloom' | 'godRays';

/**
 * What a cue does to the picture. Every strength is 0..1, and 0 when left out. Of shockwave, glitch, shake and
 * zoom blur, only the strongest that the adapter can draw is played.
 */
export interface LightCue extends Partial<Record<Accent, number>> {
  /** Lights the whole picture up. */
  flash?: number;
  /** Darkens from the edges in. */
  dim?: number;
  /** Of the flash. This and the fields below default to those of `visual.flash`. */
  color?: string;
  /** How long it takes to rise: 0.05 to 1. */
  attack?: Seconds;
  /** How long it takes to fall: 0.2 to 4. */
  release?: Seconds;
  /** The GSAP ease of the release. */
  ease?: string;
}

/** The `visual` part of a profile. Colours are `#rrggbb`, and numbers are 0..1 unless noted. */
export interface LightProfile {
  /** 0.2 to 1.4, where 1 leaves the picture alone. */
  brightness: Curve;
  /** Multiplies the picture. */
  tint: Curve<string>;
  /** How much of the tint is also added as light, to colours that lack it. Greys are not affected. */
  wash: Curve;
  /** How far the darkest parts take the tint's hue. They keep their brightness, and black stays black. */
  shadowTint: Curve;
  /** 0 is grey, and 1 leaves the colours alone. */
  saturation: Curve;
  /** How much of their own light the brightest things keep, through the dark and the tint. */
  highlights: Curve;
  /** How dark the edge of the screen is. */
  vignette: Curve;
  /** How far toward the centre the vignette reaches. */
  vignetteReach: Curve;
  /** The colour that the edge is multiplied toward. */
  vignetteColor: Curve<string>;
  /** 0 to 2. Scales the radius of every light that the game adds. */
  lightRadius: Curve;
  /** The depth of the darkening on each heard beat. */
  pulse: Curve;
  /** Fine, moving noise. */
  grain: Curve;
  /** Drawn at `high` quality only. */
  aberration: Curve;
  /** Fires on the first downbeat that is `every` seconds after the last flash. */
  flash: { strength: Curve; every: Seconds; color: string; attack: Seconds; release: Seconds; ease: string };
  /** How far the light draws in before a landing, and the flash that lands with it. */
  anticipation: { dim: number; flash: number };
  /** Held over a range of tension. Bloom and god rays stay lit, and the others repeat on downbeats. */
  accents: Record<Accent, Curve>;
  /** What each cue does, by name. */
  cues: Record<CueName, LightCue>;
}

function each<const Key extends string, Value>(keys: readonly Key[], value: Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, value])) as Record<Key, Value>;
}

export const ACCENTS = ['shockwave', 'glitch', 'shake', 'zoomBlur', 'bloom', 'godRays'] as const;

function text(pattern: RegExp, accepted: string): v.GenericSchema<string> {
  return v.pipe(v.string(accepted), v.regex(pattern, accepted));
}

export function colorSchema(): v.GenericSchema<string> {
  return text(/^#[\da-fA-F]{6}$/, 'a colour such as "#ff8800"');
}

export function lightSchema(): v.GenericSchema<LightProfile> {
  const share = range(0, 1);
  const shares = curve(0, 1);
  const color = colorSchema();
  const attack = range(0.05, 1);
  const release = range(0.2, 4);
  const ease = text(/^[\w.(), -]{1,60}$/, 'a GSAP ease such as "power2.out"');
  return fields({
    brightness: curve(0.2, 1.4),
    lightRadius: curve(0, 2),
    ...each(['wash', 'shadowTint'], shares),
    ...each(['tint', 'vignetteColor'], curveOf(color)),
    ...each(
      ['saturation', 'highlights', 'vignette', 'vignetteReach', 'pulse', 'grain', 'aberration'],
      shares,
    ),
    flash: fields({ strength: shares, every: range(3, 600), color, attack, release, ease }),
    anticipation: fields({ dim: share, flash: share }),
    accents: fields(each(ACCENTS, shares)),
    cues: v.record(
      v.string(),
      fields({
        ...each(['flash', 'dim', ...ACCENTS], v.optional(share)),
        color: v.optional(color),
        attack: v.optional(attack),
        release: v.optional(release),
        ease: v.optional(ease),
      }),
      'an object of cues by name',
    ),
  });
}

// oxfmt-ignore
export const DEFAULT_LIGHT: LightProfile = {
  brightness:    [[0, 1.4],       [0.3, 1],         [0.6, 0.9],       [0.8, 1],         [1, 0.55]],
  tint:          [[0, '#ffdc96'], [0.3, '#ffffff'], [0.6, '#87abff'], [0.8, '#ff5854'], [1, '#b8bde8']],
  wash:          [[0, 0.95],      [0.3, 0.25],      [0.6, 0.6],       [0.8, 0.9]],
  shadowTint:    [[0, 0.7],                         [0.6, 0.7],       [0.8, 0.6],       [1, 0.5]],
  saturation:    [                [0.3, 1],         [0.6, 0.45],      [0.8, 0.4],       [1, 0.22]],
  highlights:    [[0, 0.3],                         [0.6, 0.5],       [0.8, 0.36],      [1, 0.34]],
  vignette:      [                [0.3, 0],         [0.6, 0.6],       [0.8, 0.85],      [1, 1]],
  vignetteReach: [                                  [0.6, 0.3],       [0.8, 0.5],       [1, 1]],
  vignetteColor: [                                  [0.6, '#081440'], [0.8, '#600818'], [1, '#380414']],
  lightRadius:   [[0, 1]],
  pulse:         [                                  [0.6, 0],         [0.8, 0.8],       [1, 1]],
  grain:         [                [0.3, 0],         [0.6, 0.3],                         [1, 1]],
  aberration:    [                                  [0.6, 0],                           [1, 0.7]],
  flash: {
    strength: [[0.9, 0], [0.95, 0.8]], every: 4, color: '#b8d0ff', attack: 0.06, release: 0.5, ease: 'power3.out',
  },
  anticipation: { dim: 0.85, flash: 1 },
  accents: {
    shockwave: [[0, 0]], glitch: [[0, 0]], shake: [[0, 0]], zoomBlur: [[0, 0]], bloom: [[0, 0]], godRays: [[0, 0]],
  },
  cues: {
    boss: { shockwave: 1, release: 1, ease: 'power1.out' },
    hit: { shake: 0.7, release: 0.25 },
    victory: { flash: 0.4, godRays: 1, color: '#ffe2b4', attack: 0.4, release: 2.5, ease: 'sine.inOut' },
    defeat: { dim: 1, zoomBlur: 1, attack: 0.6, release: 2.5, ease: 'sine.inOut' },
    reward: { bloom: 1, godRays: 0.4, attack: 0.15, release: 1, ease: 'sine.inOut' },
  },
};
