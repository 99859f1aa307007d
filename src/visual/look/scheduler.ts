import type { TensionBus } from '../../core/bus/bus.js';
import { type BusPort, portOf } from '../../core/bus/port.js';
import type { CueDetails } from '../../core/bus/types.js';
import { sampleCurve } from '../../core/curve.js';
import { clamp, type Seconds } from '../../core/math.js';
import type { Accent, LightProfile } from '../../core/profile/light.js';
import type { Envelope } from '../safety/envelope.js';
import { type FlashLimiter, WINDOW } from '../safety/flash-limiter.js';
import type { LightQuality } from '../shader/quality.js';
import { type CueEffect, CueEffects, SCREEN_EFFECTS } from './cues.js';
import { HeardTime } from './heard-time.js';
import { ScreenEffectAnimation } from './screen-effect.js';
import { Lookahead } from './lookahead.js';
import type { LightSettings } from './settings.js';
import { Target } from './target.js';

/** The look rests this long before a flash that it can see coming, so the flash limiter has room for it. */
export const REST: Seconds = WINDOW + 0.2;
/** Between flashes. A landing is exempt: it has been promised. */
export const FLASH_GAP: Seconds = 3;
/** How late a screen effect may play. This is just enough for the oldest stroke to leave the window. */
const PATIENCE: Seconds = 0.6;
/** A soft swell waits a whole rest for its turn. A sharp one that late would seem to belong to something else. */
export const SHARP_ATTACK: Seconds = 0.1;
export const SHARP_PATIENCE: Seconds = 0.3;

interface Waiting {
  effect: CueEffect | undefined;
  details: CueDetails;
  due: Seconds;
}

/** Decides when cues, landings and downbeats become light, and asks the flash limiter for each. */
export class Scheduler {
  readonly heard = new HeardTime();
  readonly screenEffect = new ScreenEffectAnimation();
  readonly target: Target;
  readonly #flashLimiter: FlashLimiter;
  readonly #lookahead = new Lookahead();
  readonly #bus: TensionBus;
  readonly #port: BusPort;
  readonly #drawn: readonly Accent[];
  readonly #effects: CueEffects;
  #settings!: LightSettings;
  #waitingSwell: Waiting | null = null;
  #waitingScreenEffect: Waiting | null = null;
  #now = Number.NaN;
  #flashedAt = -Infinity;
  /** Time spent in the range of the periodic flash since the last flash. */
  #charge = 0;
  #untilLanding = Infinity;
  #fadedAt = -Infinity;

  constructor(bus: TensionBus, flashLimiter: FlashLimiter, drawn: readonly Accent[], quality: LightQuality) {
    this.#bus = bus;
    this.#port = portOf(bus, 'Look');
    this.#flashLimiter = flashLimiter;
    this.#drawn = drawn;
    this.target = new Target(drawn, quality);
    this.#effects = new CueEffects(drawn, this.#port);
    this.#effects.read(this.#profile);
  }

  get #profile(): LightProfile {
    return this.#port.mappings.visual;
  }

  /** Of several cues before one frame, a landing wins, and then the longest. */
  cue(name: string, details: CueDetails, now: Seconds, latency: Seconds): void {
    this.#effects.read(this.#profile);
    const effect = this.#effects.named.get(name);
    const waiting = { effect, details, due: details.anticipated ? now + Math.max(0, latency) : now };
    const beats = (other: Waiting | null): boolean =>
      !other ||
      details.anticipated ||
      now > other.due + REST ||
      (!other.details.anticipated && effect!.release > other.effect!.release);
    const swells = effect && effect.flash + effect.dim + effect.bloom + effect.godRays > 0;
    if ((swells || details.anticipated) && beats(this.#waitingSwell)) this.#waitingSwell = waiting;
    if (effect?.screenEffect && beats(this.#waitingScreenEffect)) this.#waitingScreenEffect = waiting;
  }

  /** Starts a frame: reads the bus, and works out the target. */
  read(now: Seconds, settings: LightSettings): void {
    const elapsed = now - this.#now || 0;
    this.#now = now;
    this.#settings = settings;
    this.#effects.read(this.#profile);
    this.heard.read(this.#bus, now, settings.latency);
    this.#lookahead.read(this.#bus.frame, now);
    const { landing, mappings } = this.#port;
    let dimming = 0;
    this.#untilLanding = Infinity;
    if (landing) {
      const { startBar, landBar } = landing.anticipation;
      const barsLeft = landBar - this.#bus.bar();
      this.#untilLanding = Math.max(0, barsLeft / this.heard.barsPerSecond || 0);
      // Fully drawn in by two thirds of the way, and then held.
      const progress = 1 - barsLeft / Math.max(landBar - startBar, 1e-6);
      dimming = this.#profile.anticipation.dim * Math.sin((Math.PI / 2) * clamp(progress * 1.5));
    }
    this.target.update(mappings, this.#bus.frame.value, this.#lookahead.value, dimming, settings);
    if (this.#lightningIsOn()) this.#charge += elapsed;
  }

  /** Plays what is due, and moves the look on. Returns whether the lights, if they ask to, may start their fade. */
  play(lightsChanged: boolean): boolean {
    const flashLimiter = this.#flashLimiter;
    const { motion, intensity } = this.#settings;
    const downbeat = this.heard.downbeat && !this.#bus.paused;
    if (this.#landingIsNear() || (this.#lightningIsOverdue() && this.#lightningIsNear()))
      flashLimiter.dropSwell();
    if (this.#waitingSwell && this.#playSwell(this.#waitingSwell)) this.#waitingSwell = null;
    if (downbeat) this.#playLightning();
    if (this.#waitingScreenEffect) this.#playScreenEffect(this.#waitingScreenEffect);
    else if (downbeat) this.#playHeldScreenEffect();
    this.screenEffect.update(this.#now, motion ? intensity : 0);

    const reserved =
      this.#waitingScreenEffect !== null || this.#waitingSwell !== null || this.#landingIsNear();
    const beforeLightning = this.#lightningIsNear();
    // Lightning needs two strokes of the three, so the lights may have one while the look rests for it.
    const spare = !beforeLightning || (!this.#lightningIsOverdue() && this.#now - this.#fadedAt > REST + 0.2);
    const fades = lightsChanged && !reserved && spare && flashLimiter.tryFade(this.target.look);
    if (fades) this.#fadedAt = this.#now;
    flashLimiter.follow(this.target.look, reserved || beforeLightning);
    return fades;
  }

  #lightningIsOn(): boolean {
    return this.target.flash > 0 && !this.#bus.paused;
  }

  /** Cues may put the periodic flash off once, but not starve it. */
  #lightningIsOverdue(): boolean {
    return this.#lightningIsOn() && this.#charge > this.#profile.flash.every + 1;
  }

  #landingIsNear(): boolean {
    const { flashes, intensity } = this.#settings;
    return this.#untilLanding < REST && flashes && intensity * this.#profile.anticipation.flash > 0;
  }

  #lightningIsNear(): boolean {
    if (!this.#lightningIsOn() || this.#untilLanding < FLASH_GAP) return false;
    const left = (Math.floor(this.heard.bar) + 1 - this.heard.bar) / this.heard.barsPerSecond;
    return left < REST && this.#charge + left + 0.2 >= this.#profile.flash.every;
  }

  /** Whether something would be over, and out of the flash limiter's window, before the landing. */
  #fits(envelope: Envelope): boolean {
    return envelope.attack + envelope.release + REST < this.#untilLanding;
  }

  /** Returns whether it is dealt with, by playing it or by dropping it. */
  #playSwell({ effect = this.#effects.lightning, details, due }: Waiting): boolean {
    const now = this.#now;
    if (now < due) return false;
    if (now > due + (effect.attack < SHARP_ATTACK ? SHARP_PATIENCE : REST)) return true;
    const glows = effect.dim + effect.bloom + effect.godRays > 0;
    let flash = now - this.#flashedAt < FLASH_GAP ? 0 : effect.flash;
    let shape = effect;
    if (details.anticipated) {
      flash = Math.max(effect.flash, this.#profile.anticipation.flash);
      // A cue that only moves the picture has no envelope for light, so its landing borrows the lightning's.
      if (!glows && effect.flash === 0) shape = this.#effects.lightning;
    } else if (!this.#fits(effect) || this.#lightningIsOverdue()) return true;
    if (!this.#settings.flashes) flash = 0;
    return (flash === 0 && !glows) || this.#trySwell(shape, flash);
  }

  #playLightning(): void {
    const { lightning } = this.#effects;
    const due = this.#lightningIsOn() && this.#charge >= this.#profile.flash.every;
    const free = !this.#waitingSwell && this.#fits(lightning) && this.#untilLanding > FLASH_GAP;
    if (due && free) this.#trySwell(lightning, this.target.flash);
  }

  #trySwell(effect: CueEffect, flash: number): boolean {
    const envelope = this.#settings.flashes ? effect : effect.gentle;
    if (!this.#flashLimiter.trySwell(this.target.peak(effect, flash), envelope)) return false;
    if (flash > 0) {
      this.#flashedAt = this.#now;
      this.#charge = 0;
    }
    return true;
  }

  #playScreenEffect({ effect, details, due }: Waiting): void {
    if (this.#now < due) return;
    const { motion, intensity } = this.#settings;
    const wanted = motion && intensity > 0 && this.#now <= due + PATIENCE && this.#fits(effect!);
    // It waits for the look to calm, but never behind another screen effect: that would be a queue.
    if (!wanted || this.#flashLimiter.recentScreenEffect) this.#waitingScreenEffect = null;
    else if (this.#flashLimiter.tryScreenEffect(effect!)) {
      this.screenEffect.start(
        effect!.screenEffect!,
        effect!.screenEffectStrength * intensity,
        effect!,
        this.#now,
        details,
      );
      this.#waitingScreenEffect = null;
    }
  }

  #playHeldScreenEffect(): void {
    const { motion, intensity } = this.#settings;
    const { repeat } = this.#effects;
    let strongest = 0;
    let screenEffect = null;
    for (const name of SCREEN_EFFECTS) {
      const strength = intensity * sampleCurve(this.#profile.accents[name], this.#bus.frame.value);
      if (strength <= strongest || !this.#drawn.includes(name)) continue;
      strongest = strength;
      screenEffect = name;
    }
    if (screenEffect && motion && this.#fits(repeat) && this.#flashLimiter.tryScreenEffect(repeat)) {
      this.screenEffect.start(screenEffect, strongest, repeat, this.#now);
    }
  }
}
