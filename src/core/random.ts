import { expectThat } from './errors.js';

/** Any number or text. The same seed always gives the same result. */
export type Seed = number | string;

function scramble(bits: number): number {
  let x = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return (x ^ (x >>> 15)) >>> 0;
}

/** Folds a seed into 32 bits. 7 and '7' agree, so a seed survives a command line or a URL. */
export function hashSeed(seed: Seed): number {
  expectThat(typeof seed === 'string' || Number.isFinite(seed), 'seed', 'a finite number or text', seed);
  const text = String(seed);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = scramble(hash + text.charCodeAt(i));
  return hash;
}

/** A number from 0 up to 1 that depends only on the given whole numbers: randomness with no state. */
export function randomAt(...keys: number[]): number {
  return keys.reduce((hash, key) => scramble(hash + key + 0x9e3779b9), 0) / 2 ** 32;
}

/** A seeded stream. Its whole state is one 32-bit number, so it is easy to save. */
export class Random {
  state: number;

  constructor(seed: Seed) {
    this.state = hashSeed(seed);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return scramble(this.state) / 2 ** 32;
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }
}
