import * as v from 'valibot';
import type { TensionBus } from '../bus/bus.js';
import { type BusLink, links, linkTo } from '../bus/link.js';
import type { Frame } from '../bus/types.js';
import { mismatch } from '../errors.js';
import type { Seconds } from '../math.js';

/** How every pacing class joins a bus. */
export interface FollowOptions {
  /** The bus to follow. Its `update` then drives this object, and disposing it disposes this object too. */
  bus?: TensionBus;
}

interface Owner {
  /** Names the class in errors. */
  name: string;
  step?: (seconds: Seconds, frame?: Frame) => void;
  release?: () => void;
}

/** The bus's own limit for one delta. */
const LONGEST_STEP: Seconds = 1e9;

export function busOption(): v.OptionalSchema<v.GenericSchema<TensionBus>, undefined> {
  return v.optional(v.custom<TensionBus>((bus) => links.has(bus as object), 'a TensionBus'));
}

/** What the stateful classes share: where their time comes from, where their errors go, and how they end. */
export class Follower {
  readonly bus: TensionBus | undefined;
  readonly link: BusLink | undefined;
  disposed = false;
  readonly #owner: Owner;
  readonly #warned = new Set<string>();
  readonly #undo: (() => void)[] = [];

  constructor(bus: TensionBus | undefined, owner: Owner) {
    this.bus = bus;
    this.#owner = owner;
    if (!bus) return;
    const link = (this.link = linkTo(bus, owner.name));
    const { step } = owner;
    this.disposed = link.disposed;
    this.#undo.push(link.onDispose(() => this.dispose()));
    if (step) this.#undo.push(bus.on('frame', (frame) => step(link.delta, frame)));
  }

  /** The owner's own `update`, for when there is no bus to drive it. */
  update(seconds: Seconds): void {
    if (this.disposed) return;
    if (this.bus) {
      const message = `${this.#owner.name} follows its bus, so its own update did nothing. Call only bus.update.`;
      this.report('update', new Error(message));
    } else if (this.accepts(seconds, 'update', 0, LONGEST_STEP)) this.#owner.step?.(seconds);
  }

  /** Checks a per-frame number, and reports a bad one instead of throwing. */
  accepts(value: number, field: string, min = -Number.MAX_VALUE, max = Number.MAX_VALUE): boolean {
    if (typeof value === 'number' && value >= min && value <= max) return true;
    this.reject(
      field,
      min > -Number.MAX_VALUE ? `a finite number of ${min} or more` : 'a finite number',
      value,
    );
    return false;
  }

  reject(field: string, accepted: string, received: unknown): void {
    this.report(field, new RangeError(mismatch(`${this.#owner.name}.${field}`, accepted, received)));
  }

  /** Once for each cause: to the bus's `error` event, or with no bus to the console. */
  report(cause: string, error: Error): void {
    if (this.disposed) return;
    if (this.link) return this.link.report(`${this.#owner.name} ${cause}`, error);
    if (!this.#warned.has(cause)) console.warn('[tension-engine]', error);
    this.#warned.add(cause);
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const undo of this.#undo) undo();
    this.#owner.release?.();
  }
}
