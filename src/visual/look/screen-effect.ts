import type { CueOptions } from '../../core/bus/types.js';
import { clamp, type Seconds } from '../../core/math.js';
import { easeAt, type Envelope, envelopeAt } from '../safety/envelope.js';
import { SCREEN_EFFECTS, type ScreenEffect } from './cues.js';

/** The accents to draw on this frame. Strengths are 0..1, and at most one of the first four is above 0. */
export interface AccentLevels {
  /** A ring that spreads from the cue's point. */
  shockwave: number;
  /** Slices that shift sideways. */
  glitch: number;
  /** A smear toward the cue's point. */
  zoomBlur: number;
  /** Already part of the uniforms. */
  shake: number;
  /** Light that spreads from bright things. */
  bloom: number;
  /** Slanting rays. */
  godRays: number;
  /** How far the shockwave has spread, 0..1. */
  progress: number;
  /** Where the cue happened, from 0 to 1 across the screen. */
  x: number;
  /** The same, down the screen. */
  y: number;
}

/** Plays the one accent that is moving the picture. */
export class ScreenEffectAnimation {
  readonly levels: AccentLevels = {
    shockwave: 0,
    glitch: 0,
    zoomBlur: 0,
    shake: 0,
    bloom: 0,
    godRays: 0,
    progress: 0,
    x: 0.5,
    y: 0.5,
  };
  /** Which way a shake goes, in radians. */
  angle = 0;
  #envelope: Envelope | null = null;
  #screenEffect: ScreenEffect = 'shake';
  #strength = 0;
  #start = 0;

  get playing(): boolean {
    return this.#envelope !== null;
  }

  start(
    screenEffect: ScreenEffect,
    strength: number,
    envelope: Envelope,
    now: Seconds,
    place?: CueOptions,
  ): void {
    for (const name of SCREEN_EFFECTS) this.levels[name] = 0;
    this.#envelope = envelope;
    this.#screenEffect = screenEffect;
    this.#strength = strength;
    this.#start = now;
    this.levels.x = clamp(place?.x ?? 0.5);
    this.levels.y = clamp(place?.y ?? 0.5);
    // The golden angle: no two shakes in a row go the same way.
    this.angle += 2.39996;
  }

  /** Ends a screen effect that is stronger than `allowed`. Scaling it down in mid-rise would make it turn twice more. */
  update(now: Seconds, allowed: number): void {
    const envelope = this.#envelope;
    if (!envelope) return;
    const age = now - this.#start;
    const progress = age / (envelope.attack + envelope.release);
    this.#strength = progress < 1 && this.#strength <= allowed ? this.#strength : 0;
    this.levels.progress = easeAt(envelope.ease, progress);
    // A shockwave keeps its height, and fades by spreading.
    this.levels[this.#screenEffect] =
      this.#strength * (this.#screenEffect === 'shockwave' ? 1 : envelopeAt(envelope, age));
    if (this.#strength === 0) this.#envelope = null;
  }
}
