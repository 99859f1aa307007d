import type { Seconds } from '../../core/math.js';
import { ContextWaker } from './context-waker.js';
import type { AudioState } from './events.js';
import { FrozenClockWatch } from './frozen-clock.js';
import type { LiveOutput } from './output.js';

/** What the game has asked for. */
export type RequestedState = 'running' | 'stopped' | 'disposed';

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

/** Works out the state from what the game asks for, the page and the context, and wakes or suspends the context to match. */
export class Playback {
  state: AudioState = 'locked';
  requested: RequestedState = 'running';
  /** The game's reasons to pause. A hidden tab and a context that its owner holds are looked up afresh. */
  readonly #reasons = new Set<string>();
  readonly #options: PlaybackOptions;
  readonly #life = new AbortController();
  readonly #clock: FrozenClockWatch;
  readonly #waker: ContextWaker;
  #suspension: ReturnType<typeof setTimeout> | undefined;
  #waiting: (() => void)[] = [];

  constructor(options: PlaybackOptions) {
    const { context } = options.output;
    const { signal } = this.#life;
    this.#options = options;
    this.#clock = new FrozenClockWatch(context);
    this.#waker = new ContextWaker(options.output);
    this.#waker.observe();
    // In the capture phase, because games often stop their input events from going further.
    for (const type of GESTURES)
      addEventListener(type, () => this.#wake(), { signal, capture: true, passive: true });
    context.addEventListener('statechange', () => (this.#waker.observe(), this.settle()), { signal });
    if (options.pausesWhenHidden)
      document.addEventListener('visibilitychange', () => this.settle(), { signal });
  }

  request(state: RequestedState): void {
    if (this.requested === 'disposed') return;
    this.requested = state;
    clearTimeout(this.#suspension);
    if (state === 'disposed') this.#life.abort();
    // A context of our own need not use the battery.
    if (state === 'stopped' && this.#options.output.isOwn) {
      this.#suspension = setTimeout(() => this.#suspendAndWake(), SUSPEND_AFTER * 1000);
    }
    this.#wake();
    this.settle();
  }

  setPaused(paused: boolean, reason: string): void {
    if (paused) this.#reasons.add(reason);
    else if (this.#reasons.delete(reason)) this.#wake();
    this.settle();
  }

  /** Resolves once sound is running, or when the game stops or pauses it first. */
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
    const isPaused = this.#reasons.size > 0;
    let state: AudioState = this.requested;
    if (state === 'running') {
      if (output.context.state === 'closed') state = 'stopped';
      else if (isPaused || (pausesWhenHidden && document.hidden) || this.#waker.isHeldByOwner)
        state = 'paused';
      else if (output.context.state !== 'running') state = 'locked';
      else if (this.state !== 'running' && !isReady()) state = 'preparing';
    }
    if (this.requested !== 'running' || isPaused || state === 'running' || state === 'stopped') {
      for (const resolve of this.#waiting.splice(0)) resolve();
    }
    if (state === this.state) return;
    this.state = state;
    this.#clock.reset();
    onChange(state);
  }

  /** It stays suspended unless the game wants sound, which may also come true while the suspension is under way. */
  #suspendAndWake(): void {
    void this.#waker.suspend().then(() => this.#wake());
  }

  /** Also during a pause: a gesture in an advert is as good as any, and there may be none when it ends. */
  #wake(): void {
    if (this.requested === 'running') this.#waker.wake();
  }
}
