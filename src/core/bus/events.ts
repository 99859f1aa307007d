import { Emitter } from '../emitter.js';
import { ReportedCauses, warn } from '../reporter.js';
import type { BusEvents } from './types.js';

/** The bus's listeners and error reports. Nothing that a listener does can escape into the game's loop. */
export class Events extends Emitter<BusEvents> {
  readonly #causes = new ReportedCauses();
  readonly #onReport: (error: Error) => void;
  #reporting = false;

  constructor(onReport: (error: Error) => void) {
    super(['frame', 'level', 'phase', 'room', 'cue', 'error', 'beat', 'bar', 'heartbeat'], (cause, error) =>
      this.report(cause, error),
    );
    this.#onReport = onReport;
  }

  /** Listeners hear each error. The console gets only the first of its cause. */
  report(cause: string, error: Error): void {
    this.#onReport(error);
    const isFirst = this.#causes.add(cause);
    if (this.has('error') && !this.#reporting) {
      this.#reporting = true;
      this.emit('error', error);
      this.#reporting = false;
    } else if (isFirst) warn(error);
  }

  reportOnce(cause: string, error: Error): void {
    if (!this.#causes.has(cause)) this.report(cause, error);
  }
}
