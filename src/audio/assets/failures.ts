// When a load that has failed is tried again. Nothing remembers the failure itself.
import type { Seconds } from '../../core/math.js';

/** `outage`: the server or the network is down. `missing`: it answers, but not with the file. */
export type ServerFault = 'outage' | 'missing';

const LONGEST_WAIT: Seconds = 300;
const LONGEST_WAIT_IN_OUTAGE: Seconds = 8;

/** A limit that another format of the same file would break too, so none is tried. */
export class Refusal extends RangeError {}

export function serverError(fault: ServerFault, message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, cause === undefined ? undefined : { cause }), { fault });
}

/** Undefined if no server is to blame, for the error or for any of its causes. */
export function serverFaultOf(error: unknown): ServerFault | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'fault' in error ? (error.fault as ServerFault) : serverFaultOf(error.cause);
}

/** Times the next try of one load: after a second, and then twice as long each time. */
export class Retry {
  #failures = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  get isWaiting(): boolean {
    return this.#timer !== undefined;
  }

  /** Does nothing if a try is due already. */
  after(error: unknown, tryAgain: () => void): void {
    if (this.isWaiting) return;
    const longest = serverFaultOf(error) === 'outage' ? LONGEST_WAIT_IN_OUTAGE : LONGEST_WAIT;
    const wait = Math.min(2 ** this.#failures++, longest);
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      tryAgain();
    }, wait * 1000);
  }

  /** Call it on success, and when the load is no longer wanted. */
  reset(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#failures = 0;
  }
}
