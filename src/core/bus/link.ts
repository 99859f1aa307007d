import { expectThat } from '../errors.js';
import type { Seconds } from '../math.js';
import type { BusState } from './state.js';
import type { Anticipation } from './types.js';

/** Musical time as it is heard. Whole beats are beats, and whole bars are downbeats. */
export interface MusicalClock {
  /** Null while nothing is playing: the bus then counts on by itself from where this left off. */
  beat(): number | null;
  bar(): number | null;
  beatsPerBar(): number;
}

/** What the library's own outputs and tools may do to a bus, beyond its public members. */
export interface BusLink {
  /** Fires `error`, once per cause, or warns on the console when nobody listens. */
  report(cause: string, error: Error): void;
  /** Supplies `bus.beat()` and `bus.bar()`. Returns the function that takes the clock away again. */
  setClock(clock: MusicalClock): () => void;
  /** Outputs call this as they run, with real time, so that a bus that is never updated gets reported. */
  watch(now: Seconds): void;
  /** Calls `dispose` when the bus is disposed. Returns the function that withdraws it. */
  onDispose(dispose: () => void): () => void;
  readonly disposed: boolean;
  /** For the recorder and replay. */
  readonly state: BusState;
  /** For replay: shows an anticipation that never lands by itself. */
  showAnticipation(anticipation: Anticipation | null): void;
}

export const links: WeakMap<object, BusLink> = /* @__PURE__ */ new WeakMap();

/** `call` names the caller in the error that anything but a bus gets. */
export function linkTo(bus: object, call: string): BusLink {
  const link = links.get(bus);
  expectThat(link, `${call}: bus`, 'a TensionBus', bus);
  return link;
}
