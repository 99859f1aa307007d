/* oxlint-disable no-restricted-globals -- the one place where core reads a clock, and only when asked to */
import type { TensionBus } from './bus.js';
import { portOf } from './port.js';

/** Updates the bus about 60 times a second, for a game with no loop of its own. Returns the function that stops it. */
export function autoUpdate(bus: TensionBus): () => void {
  const port = portOf(bus, 'autoUpdate');
  let last = performance.now();
  // A timer rather than animation frames, which a worker may lack and a hidden tab stops.
  const timer = setInterval(() => {
    const now = performance.now();
    bus.update(Math.min(1, (now - last) / 1000));
    last = now;
  }, 1000 / 60);
  const stop = (): void => {
    clearInterval(timer);
    withdraw();
  };
  const withdraw = port.onDispose(stop);
  if (port.disposed) stop();
  return stop;
}
