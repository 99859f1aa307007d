import { readFileSync } from 'node:fs';
import { TensionBus } from 'tension-engine';

export function fixture(name: string): Buffer {
  return readFileSync(new URL(`../../fixtures/v1/${name}`, import.meta.url));
}

/** Updates a bus, or a pacing object that has none, for this long. */
export function play(clock, seconds: number, step = 0.25, each = (_time: number) => {}): void {
  for (let i = 0; i < Math.round(seconds / step); i++) {
    each(i * step);
    clock.update(step);
  }
}

/** A bus, and the messages of the errors that it has fired. */
export function watchedBus() {
  const bus = new TensionBus();
  const errors: string[] = [];
  bus.on('error', ({ message }) => errors.push(message));
  return { bus, errors };
}
