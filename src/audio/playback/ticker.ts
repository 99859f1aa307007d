import type { Seconds } from '../../core/math.js';

/** The least time between two ticks that the game's frames set off. */
const FRAME_INTERVAL: Seconds = 0.045;
/** The most time between two ticks. With a 250 ms stall, it must still fit in the look-ahead. */
const TIMER_INTERVAL: Seconds = 0.07;

/**
 * Calls `tick` about 20 times a second. Waking the main thread costs more than the tick itself, so the ticks ride on
 * the game's frames, and a timer fires only when those stop. A hidden tab slows timers to one a second or less, so
 * there the ticks come from the end of a silent source. A worker would do as well, but a strict
 * Content-Security-Policy refuses one. While it is stopped, only the game's frames tick it.
 */
export class Ticker {
  readonly #context: BaseAudioContext;
  readonly #tick: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #alarm: AudioBufferSourceNode | undefined;
  #lastTick: Seconds = 0;
  #isQueued = false;
  #running = false;

  constructor(context: BaseAudioContext, tick: () => void) {
    this.#context = context;
    this.#tick = tick;
  }

  start(): void {
    this.#running = true;
    document.addEventListener('visibilitychange', this.#run);
    this.#setTimers();
  }

  stop(): void {
    this.#running = false;
    document.removeEventListener('visibilitychange', this.#run);
    clearTimeout(this.#timer);
  }

  /** Ticks as soon as the caller's own code has finished, if one is due or `urgent`. */
  offer(urgent: boolean): void {
    if (this.#isQueued) return;
    if (!urgent && performance.now() / 1000 < this.#lastTick + FRAME_INTERVAL) return;
    this.#isQueued = true;
    queueMicrotask(() => {
      this.#isQueued = false;
      this.#run();
    });
  }

  readonly #run = (): void => {
    this.#lastTick = performance.now() / 1000;
    if (this.#running) this.#setTimers();
    this.#tick();
  };

  #setTimers(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#run, TIMER_INTERVAL * 1000);
    if (this.#alarm || !document.hidden) return;
    const context = this.#context;
    const alarm = (this.#alarm = context.createBufferSource());
    alarm.buffer = context.createBuffer(1, FRAME_INTERVAL * context.sampleRate, context.sampleRate);
    alarm.connect(context.destination);
    alarm.onended = () => {
      alarm.disconnect();
      this.#alarm = undefined;
      this.#run();
    };
    alarm.start();
  }
}
