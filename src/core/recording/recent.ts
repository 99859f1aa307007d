import type { TensionBus } from '../bus/bus.js';
import { Recorder } from './recorder.js';
import type { Recording } from './schema.js';

/** Half an hour at 60 Hz. */
const UPDATES_PER_TURN = 108_000;

/**
 * For tools that record unasked, in a page that may stay open for days. Two recorders take turns, so it always has
 * at least the last turn, and never more than two.
 */
export class RecentRecorder {
  #older: Recorder;
  #newer: Recorder | undefined;
  readonly #stop: () => void;

  constructor(bus: TensionBus) {
    this.#older = new Recorder(bus);
    let updates = 0;
    this.#stop = bus.on('frame', () => {
      if (++updates % UPDATES_PER_TURN !== 0) return;
      if (this.#newer) {
        this.#older.dispose();
        this.#older = this.#newer;
      }
      this.#newer = new Recorder(bus);
    });
  }

  recording(): Recording {
    return this.#older.recording();
  }

  dispose(): void {
    this.#stop();
    this.#older.dispose();
    this.#newer?.dispose();
  }
}
