import * as v from 'valibot';
import type { TensionBus } from '../bus/bus.js';
import { type BusPort, connections, portOf } from '../bus/port.js';
import type { Frame } from '../bus/types.js';
import { Emitter, type Listener } from '../emitter.js';
import { mismatch } from '../errors.js';
import type { Seconds } from '../math.js';
import { ReportedCauses, warn } from '../reporter.js';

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
  return v.optional(v.custom<TensionBus>((bus) => connections.has(bus as object), 'a TensionBus'));
}

/** What the stateful classes share: where their time comes from, where their errors go, and how they end. */
export class Follower {
  readonly bus: TensionBus | undefined;
  readonly #port: BusPort | undefined;
  disposed = false;
  readonly #owner: Owner;
  readonly #warned = new ReportedCauses();
  readonly #undo: (() => void)[] = [];

  constructor(bus: TensionBus | undefined, owner: Owner) {
    this.bus = bus;
    this.#owner = owner;
    if (!bus) return;
    const port = (this.#port = portOf(bus, owner.name));
    const { step } = owner;
    this.disposed = port.disposed;
    this.#undo.push(port.onDispose(() => this.dispose()));
    if (step) this.#undo.push(bus.on('frame', (frame) => step(port.delta, frame)));
  }

  /** Events whose listeners' errors are reported as the owner's, and which end with it. */
  createEmitter<Events extends { [Type in keyof Events]: Listener }>(
    types: readonly (keyof Events & string)[],
  ): Emitter<Events> {
    const emitter = new Emitter<Events>(types, (cause, error) => this.report(cause, error));
    this.#undo.push(() => emitter.clear());
    return emitter;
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
    if (this.#port) return this.#port.report(`${this.#owner.name} ${cause}`, error);
    if (this.#warned.add(cause)) warn(error);
  }

  dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    for (const undo of this.#undo) undo();
    this.#owner.release?.();
  }
}
