// Section 8.2 of the SoundFont 2.04 specification.
import type { BankVoice, Generators, Modulator } from './types.js';

const [CONTROLLER, NEGATIVE, BIPOLAR] = [0x80, 0x100, 0x200];
const [NONE, VELOCITY, KEY, PITCH_WHEEL, BEND_RANGE] = [0, 2, 3, 14, 16];
const [LINEAR, CONCAVE, CONVEX] = [0, 1, 2];

/** A channel's volume, expression, pan, bend and mod wheel reach notes through their group, so here they rest. */
function controllerAtRest(number: number): number {
  if (number === 7 || number === 11) return 127;
  return number === 8 || number === 10 || (number >= 70 && number <= 79) ? 64 : 0;
}

function curve(shape: number, x: number): number {
  if (shape === LINEAR) return x;
  // The attenuation, out of 96 dB, of an amplitude that falls with the square.
  if (shape === CONCAVE) return Math.min(1, (-40 * Math.log10(1 - x)) / 96);
  return 1 - curve(CONCAVE, 1 - x);
}

function valueOf(source: number, key: number, velocity: number): number {
  const index = source & 0x7f;
  const shape = source >> 10;
  if (!(source & CONTROLLER) && index === NONE) return 1;
  const given = { [VELOCITY]: velocity, [KEY]: key, [PITCH_WHEEL]: 64, [BEND_RANGE]: 2 }[index] ?? 0;
  // A source counts in 128ths, but a curve from one end reaches the other at 127.
  const range = source & BIPOLAR || shape === LINEAR ? 128 : 127;
  const rising = (source & CONTROLLER ? controllerAtRest(index) : given) / range;
  const x = source & NEGATIVE ? 1 - rising : rising;
  if (shape > CONVEX) return x >= 0.5 ? 1 : source & BIPOLAR ? -1 : 0;
  return source & BIPOLAR ? Math.sign(x - 0.5) * curve(shape, Math.abs(2 * x - 1)) : curve(shape, x);
}

/** False for one that waits on a controller, and adds nothing while that rests. */
export function isHeard({ sources, amount }: Modulator): boolean {
  const canMove = (source: number): boolean => [0, 127].some((value) => valueOf(source, value, value) !== 0);
  return amount !== 0 && sources.every(canMove);
}

/** A voice's generators for a key and a velocity, each 0..127. */
export function modulate({ generators, modulators }: BankVoice, key: number, velocity: number): Generators {
  const sums = { ...generators };
  for (const { sources, destination, amount, isAbsolute } of modulators) {
    const value = amount * valueOf(sources[0], key, velocity) * valueOf(sources[1], key, velocity);
    sums[destination] += isAbsolute ? Math.abs(value) : value;
  }
  return sums;
}
