import type { TensionBus } from '../core/bus/bus.js';
import { expectName, expectThat } from '../core/errors.js';
import type { Seconds } from '../core/math.js';
import { hashSeed, type Seed } from '../core/random.js';
import { guardProgress } from './assets/progress.js';
import { importScript } from './assets/scripts.js';
import { Composer } from './composer/composer.js';
import type { Channel } from './mixer/channels.js';
import { Mixer, type Output } from './mixer/mixer.js';
import { Preparation, type StyleRenderer } from './preparation.js';
import { Sampler } from './sampler/sampler.js';
import { WAITING_PARTS } from './score/built-in-parts.js';
import type { EmitSectionEvent } from './score/planner.js';
import { ScoreRunner } from './score/score-runner.js';
import { type Style, StyleLibrary } from './styles/index.js';
import { BusReader } from './transport/bus-reader.js';
import { clockOf } from './transport/clock.js';
import { expectNoteOptions, type NoteOptions } from './transport/note-options.js';
import { type Timebase, Transport } from './transport/transport.js';
import type { StepEvent } from './transport/types.js';

export interface MusicOptions {
  /** The same seed gives the same notes and variations. Default 0. */
  seed?: Seed;
  /** Styles of your own, for a profile's `audio.style` to name. */
  styles?: Record<string, Style>;
}

/** What differs between live play and an offline render. */
export interface EngineHost {
  readonly time: Timebase;
  readonly onStep: (step: StepEvent) => void;
  readonly onSection?: EmitSectionEvent;
  /** Called when `prepare` may have turned true. */
  readonly onPrepared?: () => void;
  readonly report: (error: Error) => void;
}

/** Built-in music that has played for no longer gives way at once to a first score that is loading. */
const JUST_BEGUN: Seconds = 2;

/** Joins a bus to a context: transport -> composer and score -> sampler -> mixer. It has no clock of its own. */
export class AudioEngine {
  readonly mixer: Mixer;
  readonly transport: Transport;
  readonly score: ScoreRunner;
  readonly preparation: Preparation;
  readonly #bus: BusReader;
  readonly #host: EngineHost;
  readonly #styles: StyleLibrary;
  readonly #sampler: Sampler;
  readonly #composer: Composer;
  readonly #renderer: StyleRenderer;
  readonly #subscriptions: (() => void)[];
  readonly #connecting: Promise<void>;
  #isConnected = false;
  /** False during the task that makes the engine, in which a game may go on to ask for a score. */
  #hasBegun = false;
  #startedAt: Seconds = 0;
  #wholeStyle: string | undefined;

  constructor(
    bus: TensionBus,
    output: Output,
    options: MusicOptions & { muffledChannels?: readonly Channel[] },
    host: EngineHost,
  ) {
    const { time, onStep, onSection: emit = (): void => {}, onPrepared, report } = (this.#host = host);
    const { seed = 0 } = options;
    // Whatever can refuse its options comes before the first node is made.
    hashSeed(seed);
    const styles = (this.#styles = new StyleLibrary(options.styles, report));
    const reader = (this.#bus = new BusReader(bus));
    const mixer = (this.mixer = new Mixer({ ...output, report }, options.muffledChannels));
    const sampler = (this.#sampler = new Sampler({ ...output, report, outputs: mixer.channels }));
    const styleFailed = (error: Error): void => this.preparation.failed(error);
    const composer = (this.#composer = new Composer({ sampler, styles, seed, report: styleFailed }));
    const style = (): string => reader.present.sound.style;
    const sectionHost = {
      ...output,
      channels: mixer.channels,
      now: () => time.now(),
      sampler,
      styles,
      seed,
      report,
      style,
      styleFailed,
    };
    const score = (this.score = new ScoreRunner({
      openLoader: async () =>
        (await importScript(() => import('./open-scores.js'))).openScores(sectionHost, emit),
      inputs: () => reader.present,
      isUnderWay: () => this.transport.playing && time.now() > this.#startedAt + JUST_BEGUN,
      onChange: () => onPrepared?.(),
      report,
    }));
    const { planner } = score;
    this.#renderer = {
      prepare: (name, need) =>
        Promise.all([
          composer.prepare(name, need),
          ...score.music.flatMap((music) => music.prepare?.(name) ?? []),
        ]),
      keep: (names) => [composer, ...score.music].forEach((user) => user.keep?.(names)),
    };
    this.transport = new Transport({ bus: reader, time, planner, builtIn: composer, onStep });
    this.preparation = new Preparation(this.#renderer, (error) => {
      if (error) report(error);
      onPrepared?.();
    });
    this.#connecting = Promise.all([mixer.ready, sampler.ready]).then(() => {
      this.#isConnected = true;
      onPrepared?.();
    });
    this.#connecting.catch(report);
    queueMicrotask(() => {
      this.#hasBegun = true;
      if (onPrepared) this.prepare();
    });
    this.#subscriptions = [
      reader.port.setClock(clockOf(this.transport, time)),
      bus.on('cue', (name, { anticipated }) => this.transport.cue(name, anticipated)),
    ];
  }

  /** Has the instruments rendered that the bus calls for, or may soon. Returns whether the music can begin. */
  prepare(): boolean {
    if (!this.#hasBegun) return false;
    const { present, stylesOfMoods } = this.#bus;
    const { isWaiting, planner } = this.score;
    this.preparation.follow(present, isWaiting ? WAITING_PARTS : planner.partsFor(present), stylesOfMoods);
    return this.#isConnected && this.preparation.isReady && !isWaiting;
  }

  /** Resolves once all of a style is ready, which is then kept. */
  async prepareStyle(name: string, onProgress: ((progress: number) => void) | undefined): Promise<void> {
    const progress = guardProgress(onProgress, 'prepare', this.#host.report);
    const instruments = await this.#styles.load(name);
    instruments.onProgress = (share) => progress(0.9 * share);
    await this.preparation.request(name).finally(() => (instruments.onProgress = undefined));
    progress(1);
  }

  /** For a render, which can wait and must miss no note. Returns a promise only if there is something to wait for. */
  prepareWhole(): Promise<unknown> | undefined {
    const { style } = this.#bus.present.sound;
    if (style === this.#wholeStyle) return undefined;
    this.#wholeStyle = style;
    return Promise.all([this.#connecting, this.#renderer.prepare(style)]);
  }

  /** Follows the moods that change the mix. The game's own sounds need this while the music is off too. */
  followMoods(): void {
    this.mixer.modify(this.#bus.port.mappings.modifiers, this.#host.time.now());
  }

  start(lead: Seconds): void {
    this.followMoods();
    this.mixer.begin();
    this.#startedAt = this.#host.time.now();
    this.transport.start(lead);
  }

  tick(): void {
    this.followMoods();
    this.transport.tick();
  }

  /** Resolves once all that was scheduled has reached the audio thread. */
  async flush(): Promise<void> {
    await Promise.all([this.#sampler.flush(), this.score.flush()]);
  }

  playNote(instrument: string, options: NoteOptions): void {
    expectName(instrument, 'playNote: instrument');
    expectNoteOptions(options);
    const names = this.#styles.instrumentNames(this.#composer.style ?? this.#bus.present.sound.style);
    if (names && !names.includes(instrument))
      expectThat(false, 'playNote: instrument', `one of ${names.join(', ')}`, instrument);
    if (!this.transport.playing) return;
    const { chordTone, scaleStep, quantize = 'now', gain = 1 } = options;
    const choice = chordTone === undefined ? { scaleStep: scaleStep! } : { chordTone };
    this.transport.stingers.schedule(quantize, this.#host.time.now(), (time, harmony) =>
      this.#composer.playNote(instrument, choice, harmony, time, gain),
    );
  }

  meters(): Record<string, number> {
    const meters = { ...this.#composer.meters(), ...this.score.meters(this.#host.time.now()) };
    return this.transport.playing ? meters : Object.fromEntries(Object.keys(meters).map((name) => [name, 0]));
  }

  /** Lets go of the bus. The sound may still be fading out. */
  detach(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.transport.stop(true);
    this.score.unload();
    this.preparation.dispose();
    this.#styles.abortDownloads();
  }

  dispose(): void {
    this.score.dispose();
    this.#composer.dispose();
    this.#sampler.dispose();
    this.mixer.dispose();
  }
}
