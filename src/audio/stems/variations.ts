import { randomAt } from '../../core/random.js';

/** Picks which variation of a layer plays next. */
export class Variations {
  readonly #seed: number;
  /** Each layer's variations, the longest unheard first. */
  readonly #rotas = new WeakMap<object, number[]>();
  #picks = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** Any of the half that has waited longest, so that they neither repeat nor come in a fixed order. */
  pick(layer: object, count: number): number {
    const rota = this.#rotas.get(layer) ?? Array.from({ length: count }, (_, i) => i);
    this.#rotas.set(layer, rota);
    const place = Math.floor(randomAt(this.#seed, this.#picks++) * Math.ceil(count / 2));
    const variation = rota.splice(place, 1)[0]!;
    rota.push(variation);
    return variation;
  }

  /** Puts back a pick that will not be heard. Several must be put back from the latest to the earliest. */
  unpick(layer: object, variation: number): void {
    const rota = this.#rotas.get(layer)!;
    rota.unshift(...rota.splice(rota.indexOf(variation), 1));
  }
}
