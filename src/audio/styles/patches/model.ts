import type { Random } from '../../../core/random.js';
import type { Steps } from '../../worker/slices.js';

/** The note that a model is asked for. */
export interface ModelNote {
  frequency: number;
  /** In frames. If the instrument loops, it loops the last two thirds. */
  length: number;
  sampleRate: number;
  random: Random;
}

export type Stereo = [left: Float32Array, right: Float32Array];

/** Works out the vibration of a real instrument, for Tone to filter and shape. A note takes longer than a game's frame. */
export type Model = (note: ModelNote) => Steps<Stereo>;

/** How an instrument's body colours its sound: `[hz, decibels]` points. They stay put while the pitch moves. */
export type Body = readonly (readonly [hz: number, decibels: number])[];

/** The body's gain at a frequency. */
export function gainAt(body: Body, hz: number): number {
  const next = body.findIndex(([point]) => point > hz);
  if (next <= 0) return 10 ** (body.at(next)![1] / 20);
  const [fromHz, from] = body[next - 1]!;
  const [toHz, to] = body[next]!;
  return 10 ** ((from + ((to - from) * Math.log(hz / fromHz)) / Math.log(toHz / fromHz)) / 20);
}

/** The highest partial worth making at a sample rate. */
export function topHz(sampleRate: number): number {
  return Math.min(15000, 0.44 * sampleRate);
}

export function cents(amount: number): number {
  return 2 ** (amount / 1200);
}
