import { mismatch } from '../../core/errors.js';
import type { Accent, LightCue, LightProfile } from '../../core/profile/light.js';
import { type Ease, type Envelope, linearEase, readEase } from '../safety/envelope.js';
import { parseColor, type Rgb } from './color.js';

/** The accents that move the picture. One plays at a time: their sum would cross an edge more than twice. */
export const KICKS = ['shockwave', 'glitch', 'zoomBlur', 'shake'] as const;
export type Kick = (typeof KICKS)[number];

/** A cue, ready to play, and cut down to what the adapter can draw. */
export interface Moment extends Envelope {
  readonly flash: number;
  readonly color: Rgb;
  readonly dim: number;
  readonly bloom: number;
  readonly godRays: number;
  readonly kick: Kick | null;
  readonly kickStrength: number;
  /** The same, slow enough for a player who wants no flashes. */
  readonly gentle: Envelope;
}

export interface Moments {
  /** The periodic flash and the flash of a landing. */
  readonly lightning: Moment;
  /** A held accent on one downbeat. */
  readonly repeat: Envelope;
  readonly cues: ReadonlyMap<string, Moment>;
}

export function readMoments(
  profile: LightProfile,
  drawn: readonly Accent[],
  report: (cause: string, error: Error) => void,
): Moments {
  const eases = new Map<string, Ease>();

  function easeNamed(name: string, path: string): Ease {
    const ease = eases.get(name) ?? readEase(name);
    if (!ease) {
      const message = mismatch(
        `profile.visual.${path}.ease`,
        'an ease that GSAP knows, such as "power2.out"',
        name,
      );
      report(`ease ${name}`, new TypeError(`${message}. A linear one is used instead.`));
    }
    eases.set(name, ease ?? linearEase());
    return eases.get(name)!;
  }

  function read(cue: LightCue, path: string): Moment {
    const strength = (accent: Accent): number => (drawn.includes(accent) ? (cue[accent] ?? 0) : 0);
    const kick = KICKS.reduce((best, other) => (strength(other) > strength(best) ? other : best));
    const { attack = profile.flash.attack, release = profile.flash.release } = cue;
    const ease = easeNamed(cue.ease ?? profile.flash.ease, path);
    return {
      attack,
      release,
      ease,
      flash: cue.flash ?? 0,
      color: parseColor(cue.color ?? profile.flash.color),
      dim: cue.dim ?? 0,
      bloom: strength('bloom'),
      godRays: strength('godRays'),
      kick: strength(kick) > 0 ? kick : null,
      kickStrength: strength(kick),
      gentle: { attack: Math.max(attack, 0.8), release: Math.max(release, 1.5), ease: linearEase() },
    };
  }

  const lightning = read({}, 'flash');
  return {
    lightning,
    repeat: { attack: 0.05, release: 0.3, ease: lightning.ease },
    cues: new Map(Object.entries(profile.cues).map(([name, cue]) => [name, read(cue, `cues.${name}`)])),
  };
}
