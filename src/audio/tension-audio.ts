import type { TensionBus } from '../core/bus/bus.js';
import { type BusPort, portOf } from '../core/bus/port.js';
import { tickRealTime } from '../core/bus/real-time.js';
import { Emitter } from '../core/emitter.js';
import { expectName, expectOptions, expectThat } from '../core/errors.js';
import type { Seconds } from '../core/math.js';
import { AudioEngine, type MusicOptions } from './engine.js';
import { type AudioSessionType, expectSessionType, setSessionType } from './playback/audio-session.js';
import { AUDIO_EVENTS, type AudioEvents, type AudioState, emitStep } from './playback/events.js';
import { closeOutput, type LiveOutput, openOutput, type OutputOptions } from './playback/output.js';
import { Playback } from './playback/playback.js';
import { Ticker } from './playback/ticker.js';
import { timebaseOf } from './playback/timebase.js';
import { followWithTransport, type ToneTransport } from './playback/tone-transport.js';
import type { InputChannel, Channel } from './mixer/channels.js';
import type { DuckOptions, Effect } from './mixer/mixer.js';
import type { LoadScoreOptions } from './score/loader.js';
import type { PieceSource, PlayOptions } from './score/piece.js';
import type { Score } from './score/types.js';
import type { NoteOptions } from './transport/note-options.js';
import type { Harmony } from './transport/types.js';

/** Where the sound goes, and what plays it. */
export interface TensionAudioOptions extends OutputOptions, MusicOptions {
  /** What to do while the tab is hidden. Default `pause`. */
  whenHidden?: 'play' | 'pause';
  /** The channels that a mood's `muffle` applies to. Default: all but `effects` and `dialogue`. */
  muffledChannels?: readonly Exclude<Channel, 'master' | 'soundtrack'>[];
  /** Safari's `navigator.audioSession.type`. `playback` sounds with the silent switch on. Default: left alone. */
  audioSession?: AudioSessionType;
}

const OPTIONS = [
  'context',
  'destination',
  'seed',
  'styles',
  'whenHidden',
  'muffledChannels',
  'audioSession',
] as const;
const SECOND_AUDIO =
  'This bus already has a TensionAudio, so the music plays twice. Dispose of the old one first.';
const GRID_UNITS = ['step', 'beat', 'bar'];
/** Far enough ahead that the audio thread has not been there yet. */
const LEAD: Seconds = 0.03;
/** A Transport that is to play our first downbeat must hear of it this much sooner. */
const TONE_LOOK_AHEAD: Seconds = 0.1;
const FADE_OUT: Seconds = 0.2;
const DEFAULT_REASON = 'game';

/** Music, ambience, heartbeat and stingers that follow a bus. It starts on the first click, tap or key. */
export class TensionAudio {
  /** The context on whose clock the events' times are. */
  readonly context: AudioContext;
  readonly #bus: TensionBus;
  readonly #port: BusPort;
  readonly #output: LiveOutput;
  readonly #engine: AudioEngine;
  readonly #playback: Playback;
  readonly #ticker: Ticker;
  readonly #events = new Emitter<AudioEvents>(AUDIO_EVENTS, (_, error) => this.#report(error));
  readonly #cleanUps: (() => void)[];
  #stopSync: (() => void) | undefined;

  /** Begins to prepare the instruments at once. Throws on a bad option. */
  constructor(bus: TensionBus, options: TensionAudioOptions = {}) {
    expectOptions(options, 'TensionAudio', OPTIONS);
    const { whenHidden = 'pause', audioSession } = options;
    const port = (this.#port = portOf(bus, 'TensionAudio'));
    expectThat(
      ['play', 'pause'].includes(whenHidden),
      'TensionAudio: whenHidden',
      'play or pause',
      whenHidden,
    );
    expectSessionType(audioSession);
    this.#bus = bus;
    const output = (this.#output = openOutput(options));
    const context = (this.context = output.context);
    try {
      this.#engine = new AudioEngine(bus, output, options, {
        time: timebaseOf(context),
        onStep: (step) => emitStep(this.#events, step),
        onSection: (type, event) => this.#events.emit(type, event),
        onPrepared: () => this.#playback.settle(),
        report: (error) => this.#report(error),
      });
    } catch (error) {
      closeOutput(output);
      throw error;
    }
    this.#ticker = new Ticker(context, () => this.#tick());
    this.#playback = new Playback({
      output,
      pausesWhenHidden: whenHidden === 'pause',
      isReady: () => this.#engine.prepare(),
      onChange: (state) => this.#enter(state),
    });
    const claim = port.claim('TensionAudio');
    if (!claim) port.report('second TensionAudio', new Error(SECOND_AUDIO));
    this.#cleanUps = [
      setSessionType(audioSession),
      claim ?? (() => {}),
      port.onDispose(() => this.dispose()),
      port.onLandingChange(() => this.#ticker.offer(true)),
      bus.on('level', () => this.#ticker.offer(true)),
      bus.on('room', () => this.#ticker.offer(true)),
      bus.on('frame', () => this.#ticker.offer(false)),
    ];
    if (port.disposed) this.dispose();
    else this.#engine.prepare();
    this.#playback.settle();
  }

  /** Whether sound is running, and if not, why. */
  get state(): AudioState {
    return this.#playback.state;
  }

  /** The tempo being heard, which in a recorded section is its own. The same as `bus.tempo()`. */
  get bpm(): number {
    return this.#bus.tempo();
  }

  /** The recorded section being heard. */
  get section(): string | null {
    return this.#engine.transport.heardStep?.event.section ?? null;
  }

  /** The style being heard. Null while the sound is not running. */
  get style(): string | null {
    return this.#engine.transport.heardStep?.style ?? null;
  }

  /** The key and chord being heard. Null while the sound is not running, and for stems whose section gives no `key`. */
  get harmony(): Harmony | null {
    return this.#engine.transport.heardStep?.event.harmony ?? null;
  }

  /** What `setVolume` was given for each channel. Moods and ducks do not show in it. */
  get volumes(): Record<Channel, number> {
    return this.#engine.mixer.volumes;
  }

  /** Whether any reason given to `setMuted` holds. */
  get muted(): boolean {
    return this.#engine.mixer.muted;
  }

  /**
   * Undoes `stop()` and `pause()`, but no pause that has a reason of its own. Resolves once sound is running, or when
   * `stop`, `pause` or `dispose` keeps it from that.
   */
  async start(): Promise<void> {
    this.#playback.setPaused(false, DEFAULT_REASON);
    this.#playback.request('running');
    await this.#playback.started();
    if (this.state === 'running') await this.#engine.preparation.whenReady();
  }

  /** Goes silent until `start`, which begins the music anew. Gestures do not undo it. */
  stop(): void {
    this.#playback.request('stopped');
  }

  /** Goes silent until every reason has ended, and keeps the place in the music. For a menu with music, use `bus.pause`. */
  pause(reason: string = DEFAULT_REASON): void {
    expectName(reason, 'pause: reason');
    this.#playback.setPaused(true, reason);
  }

  /** Ends one reason to pause. */
  resume(reason: string = DEFAULT_REASON): void {
    expectName(reason, 'resume: reason');
    this.#playback.setPaused(false, reason);
  }

  /** Silences every channel while any reason holds. The volumes stay as they are, and the music keeps time. */
  setMuted(muted: boolean, reason: string = DEFAULT_REASON): void {
    expectThat(typeof muted === 'boolean', 'setMuted', 'true or false', muted);
    expectName(reason, 'setMuted: reason');
    this.#engine.mixer.setMuted(muted, reason);
  }

  /** Sets a channel's gain, 0..1. For a Music slider, use `soundtrack`. */
  setVolume(channel: Channel, volume: number): void {
    this.#engine.mixer.setVolume(channel, volume);
  }

  /** Turns some channels down: by default, all of the music but the stingers. Returns the function that lets go. */
  duck(options: DuckOptions = {}): () => void {
    return this.#engine.mixer.duck(options);
  }

  /** The node to connect the game's own sounds to. While `dialogue` sounds, all other channels are ducked. */
  input(channel: InputChannel): AudioNode {
    return this.#engine.mixer.input(channel);
  }

  /** Puts a Tone effect or a native node on a channel, before its volume. Returns the function that takes it out. */
  insert(channel: Channel, effect: Effect): () => void {
    return this.#engine.mixer.insert(channel, effect);
  }

  /**
   * Renders a style's instruments ahead of need, and keeps them. Styles that a mood names need no such call.
   * `onProgress` is called with 0..1 as its sound files and its SoundFont arrive.
   */
  async prepare(style: string, options: { onProgress?: (progress: number) => void } = {}): Promise<void> {
    expectName(style, 'prepare: style');
    expectOptions(options, 'prepare', ['onProgress']);
    if (this.state !== 'disposed') await this.#engine.prepareStyle(style, options.onProgress);
  }

  /** Plays a note that fits the music, on the `stingers` channel. It is dropped while the sound is not running. */
  playNote(instrument: string, options: NoteOptions): void {
    this.#engine.playNote(instrument, options);
  }

  /**
   * The context time of the next step, beat or bar that can still be scheduled. The tempo is held until then, so that
   * the time comes true. While the sound is not running, it is the present.
   */
  nextTime(unit: 'step' | 'beat' | 'bar'): Seconds {
    expectThat(GRID_UNITS.includes(unit), 'nextTime', `one of ${GRID_UNITS.join(', ')}`, unit);
    const now = this.context.currentTime;
    return this.#engine.transport.nextTime(unit, now + LEAD) ?? now;
  }

  /**
   * Starts a Tone Transport and keeps it at our tempo and bar, so that its Parts and Loops follow tension. Default: that
   * of the Tone context in the options. Returns the function that stops it again.
   */
  syncTransport(transport?: ToneTransport): () => void {
    const stop = followWithTransport(transport ?? this.#output.tone?.transport, this.context, this.#events);
    this.#stopSync?.();
    return (this.#stopSync = stop);
  }

  /**
   * Crossfades to one song or MIDI file, which loops. With null, it returns to the built-in music. It rejects with the
   * file and the cause, and then the music goes on as it was. A call that a later one overtakes just resolves.
   */
  async play(src: PieceSource | null, options: PlayOptions = {}): Promise<{ warnings: string[] }> {
    try {
      return { warnings: this.state === 'disposed' ? [] : await this.#engine.score.play(src, options) };
    } catch (error) {
      // Few games await their music, and a quick player is no error.
      if ((error as Error).name === 'AbortError') return { warnings: [] };
      throw error;
    }
  }

  /**
   * Plays a recorded score, or with null the built-in one again. It rejects with the file and the cause, and then the
   * music goes on as it was. A later call aborts an earlier one.
   */
  async loadScore(
    score: Score | string | URL | null,
    options: LoadScoreOptions = {},
  ): Promise<{ warnings: string[] }> {
    return { warnings: this.state === 'disposed' ? [] : await this.#engine.score.load(score, options) };
  }

  /** Silences a score's layer, or with `false` brings it back. Name it `section/layer`, or `layer` for all sections. */
  mute(layer: string, on = true): void {
    this.#engine.score.mute(layer, on, this.context.currentTime);
  }

  /** While any layer of a score is soloed, the others are silent. Name it as for `mute`. */
  solo(layer: string, on = true): void {
    this.#engine.score.solo(layer, on, this.context.currentTime);
  }

  /** The RMS amplitude of each built-in layer, and the gain of each stem that is playing, as `section/layer`. */
  meters(): Record<string, number> {
    return this.state === 'disposed' ? {} : this.#engine.meters();
  }

  /** Subscribes, and returns the function that unsubscribes. */
  on<Type extends keyof AudioEvents>(type: Type, listener: AudioEvents[Type]): () => void {
    return this.#events.on(type, listener);
  }

  /** Frees everything. A context that was passed in stays open. */
  dispose(): void {
    if (this.#playback.requested === 'disposed') return;
    const audible = this.state === 'running';
    this.#playback.request('disposed');
    for (const cleanUp of this.#cleanUps) cleanUp();
    this.#events.clear();
    this.#engine.detach();
    const free = (): void => {
      this.#engine.dispose();
      closeOutput(this.#output);
    };
    // Cutting the sound off before it has faded would click.
    if (audible) setTimeout(free, FADE_OUT * 1000);
    else free();
  }

  #enter(state: AudioState): void {
    const { mixer, transport } = this.#engine;
    this.#ticker.stop();
    // The game's own sounds do not wait for our instruments.
    mixer.setOpen(state === 'running' || state === 'preparing' || state === 'locked');
    transport.stop(state === 'stopped');
    if (state === 'running') {
      this.#ticker.start();
      this.#engine.start(this.#stopSync ? LEAD + TONE_LOOK_AHEAD : LEAD);
    }
    if (state === this.state) this.#events.emit('state', state);
  }

  #tick(): void {
    if (this.state === 'disposed') return;
    try {
      const realTime = tickRealTime(this.#port);
      if (this.state === 'running') this.#playback.checkClock(realTime);
      this.#engine.prepare();
      this.#engine.tick();
    } catch (cause) {
      this.#report(cause as Error);
    }
  }

  #report(error: Error): void {
    if (this.#playback.requested !== 'disposed') this.#port.report(error.message, error);
  }
}
