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

/** All of a source but its amount, which stands at `index` in a list of its own. */
interface Slot {
  readonly name: string;
  readonly index: number;
  readonly decayRate: number;
}

const DEFAULT_DECAY_RATE = 0.02;
const REMEMBERED_RATES = 256;

/** Named amounts from 0 to 1 that decay. A spent source is dropped, so short-lived ones cost nothing later. */
export class SourceSet {
  #amounts: number[];
  #slots: Map<string, Slot>;
  /** The rates of recently spent sources, so that the next impulse on one decays as it did before. */
  #spentRates: Map<string, number>;
  #sharesMaps: boolean;

  /** A copy shares its maps with `original`, which must not change again. So a copy for each frame is cheap. */
  constructor(original?: SourceSet) {
    this.#amounts = original ? original.#amounts.slice() : [];
    this.#slots = original ? original.#slots : new Map();
    this.#spentRates = original ? original.#spentRates : new Map();
    this.#sharesMaps = original !== undefined;
  }

  get(name: string): Source | undefined {
    const slot = this.#slots.get(name);
    return slot && this.#read(slot);
  }

  set(name: string, amount: number, decayRate = DEFAULT_DECAY_RATE): void {
    let slot = this.#slots.get(name);
    if (slot?.decayRate !== decayRate) {
      this.#ownMaps();
      this.#slots.set(name, (slot = { name, index: slot?.index ?? this.#amounts.length, decayRate }));
      this.#spentRates.delete(name);
    }
    this.#amounts[slot.index] = clamp(amount);
  }

  add(name: string, amount: number, decayRate?: number): void {
    const source = this.get(name);
    const rate = decayRate ?? source?.decayRate ?? this.#spentRates.get(name);
    this.set(name, (source?.amount ?? 0) + amount, rate);
  }

  remove(name: string): void {
    this.#ownMaps();
    this.#slots.delete(name);
    this.#spentRates.delete(name);
    if (this.#amounts.length > 2 * this.#slots.size + 8) this.#closeGaps();
  }

  /** Lets time pass, and returns the sum of what is left, at most 1. */
  decay(seconds: Seconds): number {
    const amounts = this.#amounts;
    let sum = 0;
    let spent: Slot[] | undefined;
    for (const slot of this.#slots.values()) {
      const amount = (amounts[slot.index]! -= slot.decayRate * seconds);
      if (amount > 0 || slot.decayRate === 0) sum += amount;
      else (spent ??= []).push(slot);
    }
    spent?.forEach((slot) => this.#retire(slot));
    return Math.min(1, sum);
  }

  /** The sum of the sources, at most 1. */
  get total(): number {
    let sum = 0;
    for (const { index } of this.#slots.values()) sum += this.#amounts[index]!;
    return Math.min(1, sum);
  }

  /** Plain copies of the sources that are not spent. */
  active(): Source[] {
    const sources = [];
    for (const slot of this.#slots.values()) sources.push(this.#read(slot));
    return sources;
  }

  /** Plain copies, spent sources included: `set` on each of them rebuilds this set. */
  list(): Source[] {
    const spent = Array.from(this.#spentRates, ([name, decayRate]) => ({ name, amount: 0, decayRate }));
    return [...spent, ...this.active()];
  }

  #read({ name, index, decayRate }: Slot): Source {
    return { name, amount: this.#amounts[index]!, decayRate };
  }

  #ownMaps(): void {
    if (!this.#sharesMaps) return;
    this.#slots = new Map(this.#slots);
    this.#spentRates = new Map(this.#spentRates);
    this.#sharesMaps = false;
  }

  #closeGaps(): void {
    const sources = this.active();
    this.#amounts = sources.map(({ amount }) => amount);
    sources.forEach(({ name, decayRate }, index) => this.#slots.set(name, { name, index, decayRate }));
  }

  #retire({ name, decayRate }: Slot): void {
    this.remove(name);
    const rates = this.#spentRates;
    if (decayRate !== DEFAULT_DECAY_RATE) rates.set(name, decayRate);
    if (rates.size > REMEMBERED_RATES) rates.delete(rates.keys().next().value!);
  }
}
