import { expectNumber, expectOptions } from './errors.js';
import { clamp, type Seconds } from './math.js';

/** The options of a decaying source. */
export interface SourceOptions {
  /** How much the source loses each second. Default 0.02; 0 holds it. */
  decayRate?: number;
}

export function readDecayRate(options: SourceOptions | undefined, call: string): number | undefined {
  if (options !== undefined) expectOptions(options, call, ['decayRate']);
  // Null counts as left out.
  const decayRate = options?.decayRate ?? undefined;
  return decayRate === undefined ? undefined : expectNumber(decayRate, 'decayRate', 0);
}

export interface Source {
  readonly name: string;
  amount: number;
  decayRate: number;
}

/** All of the sources but their amounts. It seldom changes, so copies of a set share it. */
interface Layout {
  /** Each source's place in the lists. A removed source leaves a gap, with an amount and a rate of 0. */
  readonly places: Map<string, number>;
  readonly rates: number[];
  /** The rates of recently spent sources, so that the next impulse on one decays as it did before. */
  readonly spentRates: Map<string, number>;
}

export const DEFAULT_DECAY_RATE = 0.02;
const REMEMBERED_RATES = 256;

/** Named amounts from 0 to 1 that decay. A spent source is dropped, so short-lived ones cost nothing later. */
export class SourceSet {
  #amounts: number[];
  #layout: Layout;
  #sharesLayout: boolean;

  /** A copy of `original`, which must not change again, or else an empty set. */
  constructor(original?: SourceSet) {
    this.#amounts = original ? original.#amounts.slice() : [];
    this.#layout = original ? original.#layout : { places: new Map(), rates: [], spentRates: new Map() };
    this.#sharesLayout = original !== undefined;
  }

  get(name: string): Source | undefined {
    const { places, rates } = this.#layout;
    const place = places.get(name);
    return place === undefined
      ? undefined
      : { name, amount: this.#amounts[place]!, decayRate: rates[place]! };
  }

  set(name: string, amount: number, decayRate = DEFAULT_DECAY_RATE): void {
    const place = this.#layout.places.get(name) ?? this.#amounts.length;
    if (this.#layout.rates[place] !== decayRate) {
      const { places, rates, spentRates } = this.#ownLayout();
      places.set(name, place);
      rates[place] = decayRate;
      spentRates.delete(name);
    }
    this.#amounts[place] = clamp(amount);
  }

  add(name: string, amount: number, decayRate?: number): void {
    const source = this.get(name);
    const rate = decayRate ?? source?.decayRate ?? this.#layout.spentRates.get(name);
    this.set(name, (source?.amount ?? 0) + amount, rate);
  }

  remove(name: string): void {
    const { places, rates, spentRates } = this.#ownLayout();
    const place = places.get(name);
    if (place !== undefined) this.#amounts[place] = rates[place] = 0;
    places.delete(name);
    spentRates.delete(name);
    if (rates.length > 2 * places.size + 8) this.#closeGaps();
  }

  /** Lets time pass, and returns the sum of what is left, at most 1. */
  decay(seconds: Seconds): number {
    const amounts = this.#amounts;
    const { rates } = this.#layout;
    let sum = 0;
    let anySpent = false;
    for (let place = 0; place < amounts.length; place++) {
      const amount = (amounts[place]! -= rates[place]! * seconds);
      if (amount > 0) sum += amount;
      else if (rates[place]! > 0) anySpent = true;
    }
    if (anySpent) this.#retireSpent();
    return Math.min(1, sum);
  }

  /** The sum of the sources, at most 1. */
  get total(): number {
    let sum = 0;
    for (const amount of this.#amounts) sum += amount;
    return Math.min(1, sum);
  }

  /** Plain copies of the sources that are not spent. */
  active(): Source[] {
    const sources = [];
    for (const name of this.#layout.places.keys()) sources.push(this.get(name)!);
    return sources;
  }

  /** Plain copies, spent sources included: `set` on each of them rebuilds this set. */
  list(): Source[] {
    const spent = Array.from(this.#layout.spentRates, ([name, decayRate]) => ({
      name,
      amount: 0,
      decayRate,
    }));
    return [...spent, ...this.active()];
  }

  #ownLayout(): Layout {
    if (!this.#sharesLayout) return this.#layout;
    const { places, rates, spentRates } = this.#layout;
    this.#sharesLayout = false;
    return (this.#layout = { places: new Map(places), rates: [...rates], spentRates: new Map(spentRates) });
  }

  #closeGaps(): void {
    const sources = this.active();
    const places = new Map(sources.map(({ name }, place) => [name, place]));
    this.#amounts = sources.map(({ amount }) => amount);
    this.#layout = { ...this.#layout, places, rates: sources.map(({ decayRate }) => decayRate) };
  }

  #retireSpent(): void {
    for (const { name, amount, decayRate } of this.active()) {
      if (amount > 0 || decayRate === 0) continue;
      this.remove(name);
      const { spentRates } = this.#layout;
      if (decayRate !== DEFAULT_DECAY_RATE) spentRates.set(name, decayRate);
      if (spentRates.size > REMEMBERED_RATES) spentRates.delete(spentRates.keys().next().value!);
    }
  }
}
