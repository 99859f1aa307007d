import type { Seconds } from '../../core/math.js';
import { createLight, differs, type Light } from '../look/light.js';
import { attackAt, easeAt, type Envelope } from './envelope.js';
import { Stroke } from './stroke.js';

/** WCAG counts over one second. The rest is for frames that reach the screen unevenly. */
export const WINDOW: Seconds = 1.05;
const MAX_STROKES = 3;
/** A kick can carry a pixel over an edge and back, so fewer strokes may share a window with one. */
const MAX_STROKES_WITH_KICK = 2;
/** Spreads the strokes evenly, so that a glide is not followed closely at first and then left waiting. */
export const STROKE_TIME: Seconds = WINDOW / 2;
/** The first stroke after a rest is aimed at the very start of a move, so it may be corrected sooner. */
const FIRST_STROKE_TIME: Seconds = 0.2;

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
 * The last stage of the look. The light moves only in straight strokes, during which each pixel only brightens
 * or only darkens, and at most three strokes move in any second. It never looks at why a target changed, so
 * no profile, setting or cue gets around it.
 *
 * A swell (a flash, a dimming) is two strokes. A kick is an accent that moves the picture.
 */
export class FlashLimiter {
  readonly shown = createLight();
  readonly #stroke = new Stroke();
  /** When the present stroke and the two before it last moved. */
  readonly #moved = new Float64Array(MAX_STROKES).fill(-Infinity);
  readonly #lastTarget = createLight();
  #now = Number.NaN;
  #elapsed = 0;
  #aimedAt = -Infinity;
  #targetMovedAt = -Infinity;
  #kickEnd = -Infinity;
  #swell: Envelope | null = null;
  #rising = false;
  #releaseEnd = 0;

  /** Whether a kick is playing, or is still within the window. */
  get kicked(): boolean {
    return this.#now - this.#kickEnd <= WINDOW;
  }

  /** Starts a frame, at a real time. */
  tick({ now }: { readonly now: Seconds }): void {
    this.#elapsed = now > this.#now ? now - this.#now : 0;
    this.#now = now;
  }

  /** For the very first frame, which has nothing before it to flicker against. */
  jump(light: Light): void {
    this.shown.set(light);
    this.#stroke.aim(light, light);
  }

  /** Rises to `peak` and falls back to the target, if there is room for both. */
  trySwell(peak: Light, envelope: Envelope): boolean {
    if (this.#rising || this.#room(this.kicked) < 2) return false;
    this.#aim(peak);
    this.#swell = envelope;
    this.#rising = true;
    return true;
  }

  /** Leaves a swell where it is, so that the light can rest. */
  dropSwell(): void {
    this.#swell = null;
    this.#rising = false;
  }

  /** Books a kick, if it is a full window after the last and the light is calm enough. */
  tryKick(envelope: Envelope): boolean {
    if (this.kicked || this.#room(true) < 0) return false;
    this.#kickEnd = this.#now + envelope.attack + envelope.release;
    return true;
  }

  /** Moves `shown` toward the target. With `hold`, it rests instead, which makes room for what is about to come. */
  follow(target: Light, hold: boolean): void {
    if (differs(target, this.#lastTarget, 0)) this.#targetMovedAt = this.#now;
    this.#lastTarget.set(target);
    if (this.#swell) this.#playSwell(this.#swell, target);
    else if (!hold) this.#chase(target);
  }

  #chase(target: Light): void {
    const stroke = this.#stroke;
    const now = this.#now;
    const resting = now - this.#targetMovedAt > SETTLE_TIME;
    const exact = resting || now - this.#moved[0]! > WINDOW;
    stroke.measure(target);
    if (stroke.misses(target, exact ? EXACT * 10 : SLACK) && this.#mayTurn()) this.#aim(target);
    const gap = stroke.wanted - stroke.travelled;
    // Behind a moving target it paces itself to arrive at its next turn, so that it never stops and starts.
    const untilTurn = (this.kicked ? WINDOW : STROKE_TIME) - (now - this.#aimedAt);
    const time = resting ? FOLLOW_TIME : Math.max(FOLLOW_TIME, untilTurn);
    const eased = this.#elapsed * Math.max(gap / time, resting ? MIN_SPEED : 0);
    this.#travelTo(stroke.travelled + Math.min(gap, eased, MAX_SPEED * this.#elapsed));
  }

  #playSwell(envelope: Envelope, target: Light): void {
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

  #aim(goal: Light): void {
    this.#stroke.aim(this.shown, goal);
    this.#moved.copyWithin(1, 0);
    this.#moved[0] = this.#aimedAt = this.#now;
  }

  #mayTurn(): boolean {
    const room = this.#room(this.kicked);
    return room > 0 && this.#now - this.#aimedAt >= (room > 1 ? FIRST_STROKE_TIME : STROKE_TIME);
  }

  /** How many more strokes may start now. An attack has already spoken for its release. */
  #room(withKick: boolean): number {
    let room = (withKick ? MAX_STROKES_WITH_KICK : MAX_STROKES) - (this.#rising ? 1 : 0);
    // The present stroke of a swell may pause, as a stepped ease does, and still has further to go.
    for (let i = 0; i < MAX_STROKES; i++) {
      if (this.#now - this.#moved[i]! <= WINDOW || (i === 0 && this.#swell)) room--;
    }
    return room;
  }
}
