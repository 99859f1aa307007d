import { clamp, type Seconds } from '../../core/math.js';
import { createVector, differs, isNeutral, type LookVector } from '../grade/vector.js';
import { attackAt, easeAt, type Envelope } from './envelope.js';
import { Stroke } from './stroke.js';

/** WCAG counts over one second. The rest is for frames that reach the screen unevenly. */
export const WINDOW: Seconds = 1.05;
const MAX_STROKES = 3;
/** A screen effect can carry a pixel over an edge and back, so fewer strokes may share a window with one. */
const MAX_STROKES_WITH_EFFECT = 2;
/** Spreads the strokes evenly, so that a glide is not followed closely at first and then left waiting. */
export const STROKE_TIME: Seconds = WINDOW / 2;
/** The first stroke after a rest is aimed at the very start of a move, so it may be corrected sooner. */
const FIRST_STROKE_TIME: Seconds = 0.2;
export const FADE_TIME: Seconds = 0.2;

const FOLLOW_TIME: Seconds = 0.1;
const MIN_SPEED = 0.15;
const MAX_SPEED = 3;
/** A moving target is left this far off the line before a stroke is spent on it. */
const SLACK = 0.05;
const EXACT = 1e-7;
const SETTLE_TIME: Seconds = 0.15;
/** A release turns toward a target that has moved this far. */
const RELEASE_SLACK = 0.15;

/**
 * The last step before the screen. The look moves only in straight strokes, during which each pixel only brightens
 * or only darkens, and at most three strokes move in any second. It never asks why a target changed, so no
 * profile, mood, setting or cue gets around it.
 *
 * A swell (a flash, a dimming) is two strokes. A screen effect is an accent that moves the picture. A fade is a stroke of the
 * game's lights, during which the look stands still. A cut is a stroke that takes no time.
 */
export class FlashLimiter {
  readonly shown = createVector();
  /** How far the fade has come, and 1 when there is none. */
  fade = 1;
  readonly #stroke = new Stroke();
  /** When the present stroke and the two before it last moved. */
  readonly #moved = new Float64Array(MAX_STROKES).fill(-Infinity);
  readonly #lastTarget = createVector();
  #now = Number.NaN;
  #elapsed = 0;
  #aimedAt = -Infinity;
  #targetMovedAt = -Infinity;
  #screenEffectEnd = -Infinity;
  #unlitAt = -Infinity;
  #swell: Envelope | null = null;
  #rising = false;
  #releaseEnd = 0;
  /** Whether the latest stroke is a fade. */
  #faded = false;

  /** Whether a screen effect is playing, or is still within the window. */
  get recentScreenEffect(): boolean {
    return this.#now - this.#screenEffectEnd <= WINDOW;
  }

  /** Starts a frame, at a real time. */
  tick(now: Seconds): void {
    this.#elapsed = now > this.#now ? now - this.#now : 0;
    this.#now = now;
  }

  /** For a screen's very first frame, which has nothing before it to flicker against. */
  jump(look: LookVector): void {
    this.shown.set(look);
    this.#stroke.aim(look, look);
  }

  /** Goes on from where another one left the same screen, with the strokes that it has spent. */
  inherit(other: FlashLimiter): void {
    this.jump(other.shown);
    this.dropSwell();
    this.#moved.set(other.#moved);
    this.#aimedAt = other.#aimedAt;
    this.#screenEffectEnd = other.#screenEffectEnd;
    this.#unlitAt = other.#unlitAt;
    this.fade = other.fade;
    this.#faded = other.fade < 1;
    this.#elapsed = 0;
  }

  /** Counts the change to an unlit picture that the screen has shown since `since`. That could not be held back. */
  countUnlit(since: Seconds): void {
    if (isNeutral(this.shown)) return;
    this.#cut(createVector(), since);
    this.#unlitAt = since;
  }

  /** Shows a look at once, with whatever else changes on this frame, if there is room for a stroke. */
  tryCut(look: LookVector): boolean {
    if (this.#aimedAt !== this.#now && this.#room(this.recentScreenEffect) < 1) return false;
    this.#cut(look, this.#now);
    return true;
  }

  /** Rises to `peak` and falls back to the target, if there is room for both. */
  trySwell(peak: LookVector, envelope: Envelope): boolean {
    if (this.#rising || this.#room(this.recentScreenEffect) < 2) return false;
    this.#aim(peak);
    this.#swell = envelope;
    this.#rising = true;
    return true;
  }

  /** Leaves a swell where it is, so that the look can rest. */
  dropSwell(): void {
    this.#swell = null;
    this.#rising = false;
  }

  /** Books a screen effect, if it is a full window after the last and the look is calm enough. */
  tryScreenEffect(envelope: Envelope): boolean {
    if (this.recentScreenEffect || this.#room(true) < 0) return false;
    this.#screenEffectEnd = this.#now + envelope.attack + envelope.release;
    return true;
  }

  /** Starts a fade, if there is room. While the look too has somewhere to go, the two take turns. */
  tryFade(target: LookVector): boolean {
    if (this.fade < 1 || this.#rising || !this.#mayTurn()) return false;
    // A release that is interrupted needs another stroke to go on.
    if (
      this.#swell
        ? this.#room(this.recentScreenEffect) < 2
        : this.#faded && differs(this.shown, target, SLACK)
    )
      return false;
    this.#aim(this.shown);
    this.#faded = true;
    this.fade = 0;
    return true;
  }

  /** Moves `shown` toward the target. With `hold`, it rests instead, which makes room for what is about to come. */
  follow(target: LookVector, hold: boolean): void {
    if (differs(target, this.#lastTarget, 0)) this.#targetMovedAt = this.#now;
    this.#lastTarget.set(target);
    if (this.fade < 1) this.#playFade(target);
    else if (this.#swell) this.#playSwell(this.#swell, target);
    else if (!hold) this.#chase(target);
  }

  #playFade(target: LookVector): void {
    this.fade = clamp(this.fade + this.#elapsed / FADE_TIME);
    this.#moved[0] = this.#now;
    if (this.fade < 1 || !this.#swell) return;
    this.#aim(target);
    this.#releaseEnd = Math.max(this.#releaseEnd, this.#now + FADE_TIME);
  }

  #chase(target: LookVector): void {
    const stroke = this.#stroke;
    const now = this.#now;
    const resting = now - this.#targetMovedAt > SETTLE_TIME;
    const exact = resting || now - this.#moved[0]! > WINDOW;
    stroke.measure(target);
    if (stroke.misses(target, exact ? EXACT * 10 : SLACK) && this.#mayTurn()) this.#aim(target);
    const gap = stroke.wanted - stroke.travelled;
    // Behind a moving target it paces itself to arrive at its next turn, so that it never stops and starts.
    const untilTurn = (this.recentScreenEffect ? WINDOW : STROKE_TIME) - (now - this.#aimedAt);
    const time = resting ? FOLLOW_TIME : Math.max(FOLLOW_TIME, untilTurn);
    const eased = this.#elapsed * Math.max(gap / time, resting ? MIN_SPEED : 0);
    this.#travelTo(stroke.travelled + Math.min(gap, eased, MAX_SPEED * this.#elapsed));
  }

  #playSwell(envelope: Envelope, target: LookVector): void {
    const stroke = this.#stroke;
    const now = this.#now;
    if (this.#rising) {
      // Counted from the frame before, so that a flash shows on the frame of its cue.
      const age = now - this.#aimedAt + Math.min(this.#elapsed, envelope.attack / 3);
      this.#travelTo(stroke.length * attackAt(age / envelope.attack));
      if (age < envelope.attack) return;
      this.#rising = false;
      this.#aim(target);
      this.#releaseEnd = now + envelope.release;
      return;
    }
    const progress = (now - this.#aimedAt) / (this.#releaseEnd - this.#aimedAt);
    this.#travelTo(stroke.length * easeAt(envelope.ease, progress));
    stroke.measure(target);
    if (now >= this.#releaseEnd) this.#swell = null;
    else if (
      stroke.misses(target, RELEASE_SLACK) &&
      this.#releaseEnd - now > STROKE_TIME &&
      this.#mayTurn()
    ) {
      this.#aim(target);
    }
  }

  #travelTo(distance: number): void {
    if (!(distance > this.#stroke.travelled + EXACT)) return;
    this.#stroke.travelled = distance;
    this.#stroke.write(this.shown);
    this.#moved[0] = this.#now;
  }

  #cut(look: LookVector, time: Seconds): void {
    // A stroke that began at this very time has not been seen, so the cut takes its place.
    if (this.#aimedAt !== time) this.#aim(look);
    this.#moved[0] = this.#aimedAt = time;
    this.fade = 1;
    this.jump(look);
  }

  /** Starts a stroke. A fade that is under way ends at once. */
  #aim(goal: LookVector): void {
    if (this.fade < 1) this.#moved[0] = this.#now;
    this.fade = 1;
    this.#faded = false;
    this.#stroke.aim(this.shown, goal);
    this.#moved.copyWithin(1, 0);
    this.#moved[0] = this.#aimedAt = this.#now;
  }

  #mayTurn(): boolean {
    const room = this.#room(this.recentScreenEffect);
    return room > 0 && this.#now - this.#aimedAt >= (room > 1 ? FIRST_STROKE_TIME : STROKE_TIME);
  }

  /** How many more strokes may start now. An attack, or a fade within a swell, has already spoken for the release. */
  #room(withEffect: boolean): number {
    const owed = this.#rising || (this.#swell !== null && this.fade < 1);
    // A game that has just taken the lighting off may do so again, which cannot be refused. A stroke is kept for that.
    const reserved = withEffect || this.#now - this.#unlitAt <= WINDOW;
    let room = (reserved ? MAX_STROKES_WITH_EFFECT : MAX_STROKES) - (owed ? 1 : 0);
    // The present stroke of a swell may pause, as a stepped ease does, and still has further to go.
    for (let i = 0; i < MAX_STROKES; i++) {
      if (this.#now - this.#moved[i]! <= WINDOW || (i === 0 && (this.#swell || this.fade < 1))) room--;
    }
    return room;
  }
}
