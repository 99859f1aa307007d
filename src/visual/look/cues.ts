import type { BusPort } from '../../core/bus/port.js';
import { mismatch } from '../../core/errors.js';
import type { Accent, LightCue, LightProfile } from '../../core/profile/light.js';
import { type Ease, type Envelope, linearEase, readEase } from '../safety/envelope.js';
import { parseColor, type Rgb } from '../grade/color.js';

/** The accents that move the picture. One plays at a time: their sum would cross an edge more than twice. */
export const SCREEN_EFFECTS = ['shockwave', 'glitch', 'zoomBlur', 'shake'] as const;
export type ScreenEffect = (typeof SCREEN_EFFECTS)[number];

/** A cue, ready to play, and cut down to what the adapter can draw. */
export interface CueEffect extends Envelope {
  readonly flash: number;
  readonly color: Rgb;
  readonly dim: number;
  readonly bloom: number;
  readonly godRays: number;
  readonly screenEffect: ScreenEffect | null;
  readonly screenEffectStrength: number;
  /** The same, slow enough for a player who wants no flashes. */
  readonly gentle: Envelope;
}

/** The cues of a profile. It reads them again only when the fields that they come from have changed. */
export class CueEffects {
  /** The periodic flash and the flash of a landing. */
  lightning!: CueEffect;
  /** A held accent on one downbeat. */
  repeat!: Envelope;
  named!: ReadonlyMap<string, CueEffect>;
  readonly #drawn: readonly Accent[];
  readonly #port: BusPort;
  readonly #linear = linearEase();
  readonly #eases = new Map<string, Ease>();
  #flash: LightProfile['flash'] | undefined;
  #cues: LightProfile['cues'] | undefined;

  constructor(drawn: readonly Accent[], port: BusPort) {
    this.#drawn = drawn;
    this.#port = port;
  }

  read({ flash, cues }: LightProfile): void {
    if (flash === this.#flash && cues === this.#cues) return;
    this.#flash = flash;
    this.#cues = cues;
    this.lightning = this.#effectOf({}, flash, 'flash');
    this.repeat = { attack: 0.05, release: 0.3, ease: this.lightning.ease };
    this.named = new Map(
      Object.entries(cues).map(([name, cue]) => [name, this.#effectOf(cue, flash, `cues.${name}`)]),
    );
  }

  #effectOf(cue: LightCue, defaults: LightProfile['flash'], path: string): CueEffect {
    const strength = (accent: Accent): number => (this.#drawn.includes(accent) ? (cue[accent] ?? 0) : 0);
    const screenEffect = SCREEN_EFFECTS.reduce((best, other) =>
      strength(other) > strength(best) ? other : best,
    );
    const { attack = defaults.attack, release = defaults.release } = cue;
    return {
      attack,
      release,
      ease: this.#easeNamed(cue.ease ?? defaults.ease, path),
      flash: cue.flash ?? 0,
      color: parseColor(cue.color ?? defaults.color),
      dim: cue.dim ?? 0,
      bloom: strength('bloom'),
      godRays: strength('godRays'),
      screenEffect: strength(screenEffect) > 0 ? screenEffect : null,
      screenEffectStrength: strength(screenEffect),
      gentle: { attack: Math.max(attack, 0.8), release: Math.max(release, 1.5), ease: this.#linear },
    };
  }

  #easeNamed(name: string, path: string): Ease {
    const ease = this.#eases.get(name) ?? readEase(name);
    if (ease) this.#eases.set(name, ease);
    else {
      const accepted = 'an ease that GSAP knows, such as "power2.out"';
      const message = mismatch(`profile.visual.${path}.ease`, accepted, name);
      this.#port.report(`ease ${name}`, new TypeError(`${message}. A linear one is used instead.`));
    }
    return ease ?? this.#linear;
  }
}
