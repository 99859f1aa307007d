import { clamp, type Seconds } from './math.js';

/** The options of a decaying source. */
export interface SourceOptions {
  /** How much the source loses each second. Default 0.02; 0 holds it. */
  decayRate?: number;
}

export interface Source {
  readonly name: string;
  amount: number;
  decayRate: number;
}

const DEFAULT_DECAY_RATE = 0.02;
const REMEMBERED_RATES = 256;

/** Named amounts from 0 to 1 that decay. A spent source is dropped, so short-lived ones cost nothing later. */
export class SourceSet {
  readonly active: Map<string, Source> = new Map();
  /** The rates of recently spent sources, so that the next impulse on one decays as it did before. */
  readonly spentRates: Map<string, number> = new Map();

  set(name: string, amount: number, decayRate = DEFAULT_DECAY_RATE): Source {
    let source = this.active.get(name);
    if (!source) {
      this.active.set(name, (source = { name, amount: 0, decayRate }));
      this.spentRates.delete(name);
    }
    source.amount = clamp(amount);
    source.decayRate = decayRate;
    return source;
  }

  add(name: string, amount: number, decayRate?: number): void {
    const source = this.active.get(name);
    this.set(
      name,
      (source?.amount ?? 0) + amount,
      decayRate ?? source?.decayRate ?? this.spentRates.get(name),
    );
  }

  remove(name: string): void {
    this.active.delete(name);
    this.spentRates.delete(name);
  }

  /** Lets time pass, and returns the sum of what is left, at most 1. */
  decay(seconds: Seconds): number {
    let sum = 0;
    for (const source of this.active.values()) {
      source.amount -= source.decayRate * seconds;
      if (source.amount > 0 || source.decayRate === 0) sum += source.amount;
      else this.#retire(source);
    }
    return Math.min(1, sum);
  }

  /** The sum of the sources, at most 1. */
  get total(): number {
    let sum = 0;
    for (const source of this.active.values()) sum += source.amount;
    return Math.min(1, sum);
  }

  /** Plain copies, spent sources included: `set` on each of them rebuilds this set. */
  list(): Source[] {
    return [
      ...Array.from(this.spentRates, ([name, decayRate]) => ({ name, amount: 0, decayRate })),
      ...Array.from(this.active.values(), (source) => ({ ...source })),
    ];
  }

  #retire({ name, decayRate }: Source): void {
    this.active.delete(name);
    if (decayRate !== DEFAULT_DECAY_RATE) this.spentRates.set(name, decayRate);
    if (this.spentRates.size > REMEMBERED_RATES) this.spentRates.delete(this.spentRates.keys().next().value!);
  }
}
