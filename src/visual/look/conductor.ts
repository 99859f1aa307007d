import type { TensionBus } from '../../core/bus/bus.js';
import { portOf } from '../../core/bus/port.js';
import type { CueDetails } from '../../core/bus/types.js';
import { sampleCurve } from '../../core/curve.js';
import { clamp, type Seconds } from '../../core/math.js';
import type { Accent, LightProfile } from '../../core/profile/light.js';
import type { Envelope } from '../safety/envelope.js';
import { FlashLimiter, WINDOW } from '../safety/limiter.js';
import { HeardTime } from './heard-time.js';
import { KickPlayer } from './kick-player.js';
import { Lookahead } from './lookahead.js';
import { KICKS, type Moment, type Moments, readMoments } from './moment.js';
import type { LightQuality, LightSettings } from './settings.js';
import { Target } from './target.js';

/** The light rests this long before a flash that it can see coming, so the limiter has room for it. */
const REST: Seconds = WINDOW + 0.2;
/** Between flashes. A landing is exempt: it has been promised. */
const FLASH_GAP: Seconds = 3;
/** How late a kick may play. This is just enough for the oldest stroke to leave the window. */
const PATIENCE: Seconds = 0.6;
/** A soft swell waits a whole rest for its turn. A sharp one that late would seem to belong to something else. */
const SHARP_ATTACK: Seconds = 0.1;
const SHARP_PATIENCE: Seconds = 0.3;

interface Waiting {
  moment: Moment | undefined;
  details: CueDetails;
  due: Seconds;
}

/** Decides when cues, landings and downbeats become light, and asks the limiter for each. */
export class Conductor {
  readonly limiter = new FlashLimiter();
  readonly heard = new HeardTime();
  readonly kicks = new KickPlayer();
  target!: Target;
  readonly #lookahead = new Lookahead();
  readonly #bus: TensionBus;
  readonly #drawn: readonly Accent[];
  readonly #quality: LightQuality;
  #profile!: LightProfile;
  #moments!: Moments;
  #settings!: LightSettings;
  #swell: Waiting | null = null;
  #kick: Waiting | null = null;
  #now = Number.NaN;
  #flashedAt = -Infinity;
  /** Time spent in the range of the periodic flash since the last flash. */
  #charge = 0;
  #untilLanding = Infinity;

  constructor(bus: TensionBus, drawn: readonly Accent[], quality: LightQuality) {
    this.#bus = bus;
    this.#drawn = drawn;
    this.#quality = quality;
    this.#readProfile();
  }

  /** Of several cues before one frame, a landing wins, and then the longest. */
  cue(name: string, details: CueDetails, now: Seconds, latency: Seconds): void {
    this.#readProfile();
    const moment = this.#moments.cues.get(name);
    const waiting = { moment, details, due: details.anticipated ? now + Math.max(0, latency) : now };
    const beats = (other: Waiting | null): boolean =>
      !other ||
      details.anticipated ||
      now > other.due + REST ||
      (!other.details.anticipated && moment!.release > other.moment!.release);
    const lights = moment && moment.flash + moment.dim + moment.bloom + moment.godRays > 0;
    if ((lights || details.anticipated) && beats(this.#swell)) this.#swell = waiting;
    if (moment?.kick && beats(this.#kick)) this.#kick = waiting;
  }

  step(clock: { readonly now: Seconds }, settings: LightSettings): void {
    const { now } = clock;
    const first = Number.isNaN(this.#now);
    const elapsed = first ? 0 : now - this.#now;
    this.#now = now;
    this.#settings = settings;
    this.#readProfile();
    this.heard.read(this.#bus, clock, settings);
    this.#lookahead.read(this.#bus, clock);
    this.limiter.tick(clock);
    this.#aim();
    if (first) this.limiter.jump(this.target.light);
    if (this.target.flash > 0) this.#charge += elapsed;
    if (this.#landingIsNear() || (this.#lightningIsOverdue() && this.#lightningIsNear()))
      this.limiter.dropSwell();
    if (this.#swell && this.#playSwell(this.#swell)) this.#swell = null;
    if (this.heard.downbeat) this.#playLightning();
    if (this.#kick) this.#playKick(this.#kick);
    else if (this.heard.downbeat) this.#playHeldKick();
    if (this.kicks.playing) this.kicks.update(now, settings.motion ? settings.intensity : 0);
    const waiting = this.#kick !== null || this.#swell !== null;
    this.limiter.follow(this.target.light, waiting || this.#landingIsNear() || this.#lightningIsNear());
  }

  #readProfile(): void {
    const profile = this.#bus.profile.visual;
    if (profile === this.#profile) return;
    this.#profile = profile;
    this.target = new Target(profile, this.#drawn, this.#quality);
    const port = portOf(this.#bus, 'Look');
    this.#moments = readMoments(profile, this.#drawn, (cause, error) => port.report(cause, error));
  }

  #aim(): void {
    const { anticipation, frame } = this.#bus;
    let dimming = 0;
    this.#untilLanding = Infinity;
    if (anticipation) {
      const barsLeft = anticipation.landBar - this.#bus.bar();
      const left = barsLeft / this.heard.barsPerSecond;
      // A game that stops updating never lands, and must not keep the light waiting.
      if (left > -PATIENCE) this.#untilLanding = left;
      // Fully drawn in by two thirds of the way: the last stretch is a held breath.
      const progress = 1 - barsLeft / Math.max(anticipation.landBar - anticipation.startBar, 1e-6);
      dimming = this.#profile.anticipation.dim * Math.sin((Math.PI / 2) * clamp(progress * 1.5));
    }
    this.target.update(frame.value, this.#lookahead.value, dimming, this.#settings);
  }

  /** Cues may put the periodic flash off once, but not starve it. */
  #lightningIsOverdue(): boolean {
    return this.target.flash > 0 && this.#charge > this.#profile.flash.every + 1;
  }

  #landingIsNear(): boolean {
    const { flashes, intensity } = this.#settings;
    return this.#untilLanding < REST && flashes && intensity * this.#profile.anticipation.flash > 0;
  }

  #lightningIsNear(): boolean {
    if (this.target.flash === 0 || this.#untilLanding < FLASH_GAP) return false;
    const left = (Math.floor(this.heard.bar) + 1 - this.heard.bar) / this.heard.barsPerSecond;
    return left < REST && this.#charge + left + 0.2 >= this.#profile.flash.every;
  }

  /** Whether something would be over, and out of the limiter's window, before the landing. */
  #fits(envelope: Envelope): boolean {
    return envelope.attack + envelope.release + REST < this.#untilLanding;
  }

  /** Returns whether it is dealt with, by playing it or by dropping it. */
  #playSwell({ moment = this.#moments.lightning, details, due }: Waiting): boolean {
    const now = this.#now;
    if (now < due) return false;
    if (now > due + (moment.attack < SHARP_ATTACK ? SHARP_PATIENCE : REST)) return true;
    const glows = moment.dim + moment.bloom + moment.godRays > 0;
    let flash = now - this.#flashedAt < FLASH_GAP ? 0 : moment.flash;
    let shape = moment;
    if (details.anticipated) {
      flash = Math.max(moment.flash, this.#profile.anticipation.flash);
      // A cue that only moves the picture has no envelope for light, so its landing borrows the lightning's.
      if (!glows && moment.flash === 0) shape = this.#moments.lightning;
    } else if (!this.#fits(moment) || this.#lightningIsOverdue()) return true;
    if (!this.#settings.flashes) flash = 0;
    return (flash === 0 && !glows) || this.#trySwell(shape, flash);
  }

  #playLightning(): void {
    const { lightning } = this.#moments;
    const due = this.target.flash > 0 && this.#charge >= this.#profile.flash.every;
    const free = !this.#swell && this.#fits(lightning) && this.#untilLanding > FLASH_GAP;
    if (due && free) this.#trySwell(lightning, this.target.flash);
  }

  #trySwell(moment: Moment, flash: number): boolean {
    const envelope = this.#settings.flashes ? moment : moment.gentle;
    if (!this.limiter.trySwell(this.target.peak(moment, flash), envelope)) return false;
    if (flash > 0) {
      this.#flashedAt = this.#now;
      this.#charge = 0;
    }
    return true;
  }

  #playKick({ moment, details, due }: Waiting): void {
    if (this.#now < due) return;
    const { motion, intensity } = this.#settings;
    const wanted = motion && intensity > 0 && this.#now <= due + PATIENCE && this.#fits(moment!);
    // It waits for the light to calm, but never behind another kick: that would be a queue.
    if (!wanted || this.limiter.kicked) this.#kick = null;
    else if (this.limiter.tryKick(moment!)) {
      this.kicks.start(moment!.kick!, moment!.kickStrength * intensity, moment!, this.#now, details);
      this.#kick = null;
    }
  }

  #playHeldKick(): void {
    const { motion, intensity } = this.#settings;
    const { repeat } = this.#moments;
    let strongest = 0;
    let kick = null;
    for (const name of KICKS) {
      const strength = intensity * sampleCurve(this.#profile.accents[name], this.#bus.frame.value);
      if (strength <= strongest || !this.#drawn.includes(name)) continue;
      strongest = strength;
      kick = name;
    }
    if (kick && motion && this.#fits(repeat) && this.limiter.tryKick(repeat)) {
      this.kicks.start(kick, strongest, repeat, this.#now);
    }
  }
}
