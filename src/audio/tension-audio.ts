import type { TensionBus } from '../core/bus/bus.js';
import { type BusPort, portOf } from '../core/bus/port.js';
import { expectOptions, expectThat } from '../core/errors.js';
import type { Seconds } from '../core/math.js';
import { type AudioEvents, type AudioState, Listeners } from './live/listeners.js';
import { heardTime, openOutput, type OutputOptions } from './live/output.js';
import { startTicker } from './live/ticker.js';
import type { Channel, DuckOptions } from './mixer/mixer.js';
import { Conductor } from './transport/conductor.js';
import { type MusicOptions, Stage } from './transport/stage.js';
import type { LoadScoreOptions } from './score/library.js';
import { ScoreLoader } from './score/loader.js';
import type { Score } from './score/types.js';

/** Where the sound goes, and what plays it. */
export interface TensionAudioOptions extends OutputOptions, MusicOptions {
  /** What to do while the tab is hidden. Default `play`. */
  whenHidden?: 'play' | 'pause';
}

/** Browsers differ in which of these count as a gesture. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
const FIRST_NOTE_LEAD: Seconds = 0.03;

/** Music, ambience, heartbeat and stingers that follow a bus. It starts on the first click, tap or key. */
export class TensionAudio {
  /** The context on whose clock the events' times are. */
  readonly context: AudioContext;
  readonly #bus: TensionBus;
  readonly #port: BusPort;
  readonly #ownsContext: boolean;
  readonly #pausesWhenHidden: boolean;
  readonly #conductor: Conductor;
  readonly #stage: Stage;
  readonly #scores: ScoreLoader;
  readonly #listeners = new Listeners((error) => this.#report(error));
  readonly #life = new AbortController();
  readonly #subscriptions: (() => void)[];
  #wish: 'running' | 'paused' | 'stopped' | 'disposed' = 'running';
  #state: AudioState = 'locked';
  #preparation: Promise<void> | undefined;
  #prepared = false;
  #stopTicker: (() => void) | undefined;
  #sleep: ReturnType<typeof setTimeout> | undefined;
  #starts: (() => void)[] = [];

  constructor(bus: TensionBus, options: TensionAudioOptions = {}) {
    expectOptions(options, 'TensionAudio', ['context', 'destination', 'seed', 'styles', 'whenHidden']);
    const { whenHidden = 'play', seed = 0 } = options;
    const port = (this.#port = portOf(bus, 'TensionAudio'));
    expectThat(
      whenHidden === 'play' || whenHidden === 'pause',
      'TensionAudio: whenHidden',
      'play or pause',
      whenHidden,
    );
    this.#bus = bus;
    this.#pausesWhenHidden = whenHidden === 'pause';
    this.#ownsContext = !options.context;
    const time = { now: (): Seconds => context.currentTime, heard: (): Seconds => heardTime(context) };
    const conductor = (this.#conductor = new Conductor(bus, seed, time, (step) =>
      this.#listeners.emitStep(step),
    ));
    const output = openOutput(options);
    const context = (this.context = output.context);
    try {
      conductor.stages.push((this.#stage = new Stage(output, options)));
    } catch (error) {
      if (this.#ownsContext) void context.close();
      throw error;
    }
    this.#scores = new ScoreLoader(bus, context, (library) => {
      if (library) library.report = (problem) => this.#report(problem);
      conductor.library = library;
    });
    const { signal } = this.#life;
    const settle = (): void => this.#settle();
    // In the capture phase, because games often stop their input events from going further.
    for (const type of GESTURES)
      addEventListener(type, () => this.#wake(), { signal, capture: true, passive: true });
    context.addEventListener('statechange', settle, { signal });
    document.addEventListener('visibilitychange', settle, { signal });
    this.#subscriptions = [port.onDispose(() => this.dispose()), bus.on('frame', () => this.#prepare())];
    if (port.disposed) this.dispose();
    settle();
  }

  get state(): AudioState {
    return this.#state;
  }

  /** The tempo being heard, which in a recorded section is its own. */
  get bpm(): number {
    return this.#conductor.heard?.laid.bpm ?? this.#bus.frame.bpm;
  }

  /** The recorded section being heard. */
  get section(): string | null {
    return this.#conductor.heard?.laid.section ?? null;
  }

  /** Resolves once sound is running, or when `stop`, `pause` or `dispose` overtakes it. */
  async start(): Promise<void> {
    this.#want('running');
    if (this.#wish !== 'running') return;
    const started = new Promise<void>((resolve) => this.#starts.push(resolve));
    this.#settle();
    await Promise.all([started, this.#preparation]);
  }

  /** Goes silent until `start`, which begins the music anew. Gestures do not undo it. */
  stop(): void {
    this.#want('stopped');
  }

  /** Goes silent, and keeps the place in the music for `resume`. */
  pause(): void {
    if (this.#wish === 'running') this.#want('paused');
  }

  resume(): void {
    if (this.#wish === 'paused') this.#want('running');
  }

  setVolume(channel: Channel, volume: number): void {
    this.#stage.mixer.setVolume(channel, volume, !this.#conductor.playing && this.#state !== 'paused');
  }

  /** Turns all but the stingers down, as under dialogue. Returns the function that lets go. */
  duck(options: DuckOptions = {}): () => void {
    expectOptions(options, 'duck', ['volume', 'attack', 'release', 'duration']);
    return this.#stage.mixer.duck(options);
  }

  /**
   * Plays a recorded score, or with null the built-in one again. It rejects with the file and the cause, and then the
   * music goes on as it was. A later call aborts an earlier one.
   */
  async loadScore(
    score: Score | string | URL | null,
    options: LoadScoreOptions = {},
  ): Promise<{ warnings: string[] }> {
    expectOptions(options, 'loadScore', ['files', 'baseUrl', 'onProgress', 'signal', 'memoryBudget']);
    return { warnings: this.#wish === 'disposed' ? [] : await this.#scores.load(score, options) };
  }

  /** The RMS amplitude of each built-in layer, and the gain of each stem that is playing, as `section/layer`. */
  meters(): Record<string, number> {
    if (this.#wish === 'disposed') return {};
    const meters = { ...this.#stage.band.meters(), ...this.#stage.stems.meters(this.context.currentTime) };
    return this.#conductor.playing
      ? meters
      : Object.fromEntries(Object.keys(meters).map((name) => [name, 0]));
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof AudioEvents>(type: Type, listener: AudioEvents[Type]): () => void {
    return this.#listeners.on(type, listener);
  }

  /** Frees everything. A context that was passed in stays open. */
  dispose(): void {
    if (this.#wish === 'disposed') return;
    const audible = this.#conductor.playing;
    this.#want('disposed');
    this.#life.abort();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#listeners.clear();
    this.#scores.dispose();
    const free = (): void => {
      this.#stage.dispose();
      if (this.#ownsContext) this.context.close().catch(() => {});
    };
    // Cutting the sound off before it has faded would click.
    if (audible) setTimeout(free, 200);
    else free();
  }

  #want(wish: 'running' | 'paused' | 'stopped' | 'disposed'): void {
    if (this.#wish === 'disposed') return;
    this.#wish = wish;
    clearTimeout(this.#sleep);
    // Once it has faded out, a context of our own need not use the battery.
    if (wish === 'stopped' && this.#ownsContext) {
      // `start` may be called while the suspension is under way.
      const wake = (): void => this.#wake();
      this.#sleep = setTimeout(() => this.context.suspend().then(wake, wake), 1000);
    }
    this.#wake();
    this.#settle();
  }

  #wake(): void {
    // Without a gesture the promise never settles, so it is the state change that is acted on.
    if (this.#wish === 'running' && this.context.state !== 'running') this.context.resume().catch(() => {});
  }

  #prepare(): void {
    const preparation = this.#stage.prepare(this.#bus.profile.audio);
    if (!preparation) return;
    this.#preparation = preparation;
    // Music that is under way goes on in the old style meanwhile.
    this.#prepared = this.#state === 'running' || this.#state === 'paused';
    void preparation
      .catch((error: Error) => this.#report(error))
      .then(() => {
        if (this.#preparation === preparation) this.#prepared = true;
        this.#settle();
      });
  }

  #tick(): void {
    try {
      this.#port.tick(performance.now() / 1000);
      this.#prepare();
      this.#conductor.tick();
    } catch (cause) {
      this.#report(cause as Error);
    }
  }

  /** Works the state out afresh from all that bears on it, so that no order of events can leave it wrong. */
  #settle(): void {
    const conductor = this.#conductor;
    let state: AudioState = this.#wish;
    if (state !== 'disposed') this.#prepare();
    if (state === 'running') {
      if (this.context.state === 'closed') state = 'stopped';
      else if (this.#pausesWhenHidden && document.hidden) state = 'paused';
      else if (this.context.state !== 'running') state = 'locked';
      else if (!this.#prepared) state = 'preparing';
    }
    const hiddenOnly = state === 'paused' && this.#wish === 'running';
    if (state !== 'locked' && state !== 'preparing' && !hiddenOnly)
      this.#starts.splice(0).forEach((done) => done());
    if (state === this.#state) return;
    this.#state = state;
    this.#stopTicker?.();
    if (conductor.playing || state === 'running') this.#stage.mixer.setOpen(state === 'running');
    conductor.halt(state === 'stopped');
    if (state === 'running') {
      this.#stopTicker = startTicker(this.context, () => this.#tick());
      conductor.start(FIRST_NOTE_LEAD);
    }
    if (state === this.#state) this.#listeners.emit('state', state);
  }

  #report(error: Error): void {
    if (this.#wish !== 'disposed') this.#port.report(error.message, error);
  }
}
