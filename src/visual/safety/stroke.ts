import { createVector, differs, type LookVector, VECTOR_SIZE, weightAt } from '../grade/vector.js';

/** How far one number may pass its target while the others are still on their way. */
const OVERSHOOT = 0.02;

/** A straight line that the look travels one way. Distances are those of the number that changes most. */
export class Stroke {
  /** How far along the look is. It only grows. */
  travelled = 0;
  /** How far along the goal that it was aimed at lies. */
  length = 0;
  /** How far along it is worth going, as `measure` last found. */
  wanted = 0;
  readonly #origin = createVector();
  readonly #direction = new Float64Array(VECTOR_SIZE);
  readonly #nearest = createVector();

  aim(from: LookVector, goal: LookVector): void {
    let length = 0;
    for (let i = 0; i < VECTOR_SIZE; i++)
      length = Math.max(length, weightAt(i) * Math.abs(goal[i]! - from[i]!));
    for (let i = 0; i < VECTOR_SIZE; i++)
      this.#direction[i] = length > 0 ? (goal[i]! - from[i]!) / length : 0;
    this.#origin.set(from);
    this.travelled = 0;
    this.length = this.wanted = length;
  }

  /** Finds the point ahead that is nearest to a target, which may have moved since the stroke was aimed. */
  measure(target: LookVector): void {
    let along = 0;
    let norm = 0;
    let limit = Infinity;
    for (let i = 0; i < VECTOR_SIZE; i++) {
      const direction = this.#direction[i]!;
      if (direction === 0) continue;
      const offset = target[i]! - this.#origin[i]!;
      const weighted = weightAt(i) * direction;
      along += weightAt(i) * offset * weighted;
      norm += weighted * weighted;
      limit = Math.min(limit, Math.max(0, offset / direction) + OVERSHOOT / Math.abs(weighted));
    }
    // Up to its goal the line runs between two looks that a profile gave. Beyond, it must stay near the target.
    this.wanted = Math.max(
      this.travelled,
      norm > 0 ? Math.min(along / norm, Math.max(limit, this.length)) : 0,
    );
  }

  /** Whether the point that `measure` found is off the target by more than `tolerance`. */
  misses(target: LookVector, tolerance: number): boolean {
    this.write(this.#nearest, this.wanted);
    return differs(this.#nearest, target, tolerance);
  }

  write(out: LookVector, distance = this.travelled): void {
    for (let i = 0; i < VECTOR_SIZE; i++) out[i] = this.#origin[i]! + this.#direction[i]! * distance;
  }
}
