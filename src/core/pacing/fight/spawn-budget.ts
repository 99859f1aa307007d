import { Random } from '../../random.js';
import type { EnemyCost } from './director-options.js';

/** Shared, as most frames spawn nothing. */
export const NO_SPAWNS: readonly string[] = /* @__PURE__ */ Object.freeze([]);

/**
 * Saves up for one enemy at a time. The next enemy is drawn before it can be afforded, so a slower income makes
 * threats rarer and leaves their mix alone.
 */
export class SpawnBudget {
  budget = 0;
  readonly #enemies: readonly Required<EnemyCost>[];
  readonly #max: number;
  readonly #random = new Random(0);
  #drawnFrom = 0;
  #next!: EnemyCost;

  constructor(enemies: readonly Required<EnemyCost>[], max: number) {
    this.#enemies = enemies;
    this.#max = max;
  }

  /** The stream is saved as it was before the pending draw, so that loading repeats that draw. */
  save(): { budget: number; random: number } {
    return { budget: this.budget, random: this.#drawnFrom };
  }

  load({ budget, random }: { budget: number; random: number }): void {
    this.budget = Math.min(this.#max, budget);
    this.#random.state = random;
    this.#draw();
  }

  earn(amount: number): void {
    this.budget = Math.min(this.#max, this.budget + amount);
  }

  /** Buys as many enemies as the budget covers, and at most `space`. */
  spend(space: number): readonly string[] {
    let bought: string[] | undefined;
    for (let left = space; left >= 1 && this.budget >= this.#next.cost - 1e-9; left--) {
      (bought ??= []).push(this.#next.name);
      this.budget = Math.max(0, this.budget - this.#next.cost);
      this.#draw();
    }
    return bought ?? NO_SPAWNS;
  }

  #draw(): void {
    this.#drawnFrom = this.#random.state;
    let roll = this.#random.next() * this.#enemies.reduce((sum, { weight }) => sum + weight, 0);
    this.#next = this.#enemies.find(({ weight }) => (roll -= weight) < 0) ?? this.#enemies.at(-1)!;
  }
}
