import { gsap } from 'gsap/gsap-core';
import { clamp, lerp, type Seconds } from '../../core/math.js';

const STEPS = 64;

/** An ease as a table that runs from 0 to 1 and never turns back. */
export type Ease = Float64Array;

/** One rise and one fall. */
export interface Envelope {
  readonly attack: Seconds;
  readonly release: Seconds;
  readonly ease: Ease;
}

/**
 * Samples a GSAP ease, or returns null when GSAP knows no such name. No tween is made, so the host's defaults,
 * contexts and global timeline never meet it. Bounces and overshoots are flattened: each would be a flicker.
 */
export function readEase(name: string): Ease | null {
  const table = new Float64Array(STEPS + 1);
  try {
    const ease = gsap.parseEase(name);
    for (let i = 1; i < STEPS; i++) {
      const share: unknown = ease(i / STEPS);
      if (typeof share !== 'number' || Number.isNaN(share)) return null;
      table[i] = clamp(share, table[i - 1]);
    }
  } catch {
    return null;
  }
  table[STEPS] = 1;
  return table;
}

export function linearEase(): Ease {
  return Float64Array.from({ length: STEPS + 1 }, (_, i) => i / STEPS);
}

export function easeAt(ease: Ease, progress: number): number {
  const position = clamp(progress) * STEPS;
  const step = Math.min(Math.floor(position), STEPS - 1);
  return lerp(ease[step]!, ease[step + 1]!, position - step);
}

/** Every attack has this shape: quick at first, and level at the top. */
export function attackAt(progress: number): number {
  return 1 - (1 - clamp(progress)) ** 2;
}

export function envelopeAt({ attack, release, ease }: Envelope, age: Seconds): number {
  return age < attack ? attackAt(age / attack) : 1 - easeAt(ease, (age - attack) / release);
}
