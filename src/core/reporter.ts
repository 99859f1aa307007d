/** Bounds the memory of a game that makes up names as it goes. The oldest cause is forgotten first. */
const MAX_CAUSES = 10_000;

/** Remembers which causes have been reported, so that a mistake made on every frame is not reported on every frame. */
export class ReportedCauses {
  readonly #causes = new Set<string>();

  has(cause: string): boolean {
    return this.#causes.has(cause);
  }

  /** Returns whether the cause is new. */
  add(cause: string): boolean {
    const causes = this.#causes;
    if (causes.has(cause)) return false;
    if (causes.add(cause).size > MAX_CAUSES) causes.delete(causes.values().next().value!);
    return true;
  }
}

/** An engine that embeds JavaScript may have no console. */
export function warn(error: Error): void {
  if (typeof console === 'object') console.warn('[tension-engine]', error);
}
