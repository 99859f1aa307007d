import { onTestFinished } from 'vitest';

export interface Clock {
  /** Seconds. */
  readonly now: number;
  advance(seconds: number): void;
}

let start = 0;

/**
 * Replaces `performance.now` with a clock that the test steps, until the test ends. Each starts long after the last,
 * so that a canvas that tests share has forgotten what it showed.
 */
export function useClock(): Clock {
  let now = (start += 1000);
  const before = Object.getOwnPropertyDescriptor(performance, 'now');
  Object.defineProperty(performance, 'now', { value: () => now * 1000, configurable: true, writable: true });
  onTestFinished(() => {
    if (before) Object.defineProperty(performance, 'now', before);
    else Reflect.deleteProperty(performance, 'now');
  });
  return {
    get now() {
      return now;
    },
    advance(seconds) {
      now += seconds;
    },
  };
}
