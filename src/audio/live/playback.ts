import type { Seconds } from '../../core/math.js';
import type { AudioState } from './events.js';
import { FrozenClockWatch } from './frozen-clock.js';
import type { LiveOutput } from './output.js';

/** What the game has asked for. */
export type RequestedState = 'running' | 'paused' | 'stopped' | 'disposed';

export interface PlaybackOptions {
  readonly output: LiveOutput;
  readonly pausesWhenHidden: boolean;
  /** Whether the instruments that the first notes need are there. */
  readonly isReady: () => boolean;
  readonly onChange: (state: AudioState) => void;
}

/** Browsers differ in which of these count as a gesture. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
/** Time for the fade-out to be heard. */
const SUSPEND_AFTER: Seconds = 0.5;

/** Works out the state from the game's wish, the page and the context, and wakes or suspends the context to match. */
export class Playback {
  state: AudioState = 'locked';
  wish: RequestedState = 'running';
  readonly #options: PlaybackOptions;
  readonly #life = new AbortController();
  readonly #clock: FrozenClockWatch;
  #suspension: ReturnType<typeof setTimeout> | undefined;
  #waiting: (() => void)[] = [];

  constructor(options: PlaybackOptions) {
    const { context } = options.output;
    const { signal } = this.#life;
    this.#options = options;
    this.#clock = new FrozenClockWatch(context);
    // In the capture phase, because games often stop their input events from going further.
    for (const type of GESTURES)
      addEventListener(type, () => this.#wake(), { signal, capture: true, passive: true });
    context.addEventListener('statechange', () => this.settle(), { signal });
    document.addEventListener('visibilitychange', () => this.settle(), { signal });
  }

  want(wish: RequestedState): void {
    if (this.wish === 'disposed') return;
    this.wish = wish;
    clearTimeout(this.#suspension);
    if (wish === 'disposed') this.#life.abort();
    // A context of our own need not use the battery.
    if (wish === 'stopped' && this.#options.output.isOwn) {
      this.#suspension = setTimeout(() => this.#suspendAndWake(), SUSPEND_AFTER * 1000);
    }
    this.#wake();
    this.settle();
  }

  /** Resolves once sound is running, or when another wish overtakes it. */
  started(): Promise<void> {
    const started = new Promise<void>((resolve) => this.#waiting.push(resolve));
    this.settle();
    return started;
  }

  /** Call it regularly while running. Suspending and resuming restarts a frozen clock. */
  checkClock(realTime: Seconds): void {
    if (this.#clock.isFrozen(realTime)) this.#suspendAndWake();
  }

  /** Works the state out afresh from all that bears on it, so that no order of events can leave it wrong. */
  settle(): void {
    const { output, pausesWhenHidden, isReady, onChange } = this.#options;
    let state: AudioState = this.wish;
    if (state === 'running') {
      if (output.context.state === 'closed') state = 'stopped';
      else if (pausesWhenHidden && document.hidden) state = 'paused';
      else if (output.context.state !== 'running') state = 'locked';
      else if (this.state !== 'running' && !isReady()) state = 'preparing';
    }
    if (this.wish !== 'running' || state === 'running' || state === 'stopped') {
      for (const resolve of this.#waiting.splice(0)) resolve();
    }
    if (state === this.state) return;
    this.state = state;
    this.#clock.reset();
    onChange(state);
  }

  /** It stays suspended unless the wish is to run, which may also come true while the suspension is under way. */
  #suspendAndWake(): void {
    const wake = (): void => this.#wake();
    this.#options.output.context.suspend().then(wake, wake);
  }

  #wake(): void {
    const { context } = this.#options.output;
    // Without a gesture the promise never settles, so it is the state change that is acted on.
    if (this.wish === 'running' && context.state !== 'running') context.resume().catch(() => {});
  }
}
