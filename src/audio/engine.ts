import type { TensionBus } from '../core/bus/bus.js';
import { expectName, expectThat } from '../core/errors.js';
import type { Seconds } from '../core/math.js';
import { hashSeed, type Seed } from '../core/random.js';
import { Composer } from './composer/composer.js';
import { MidiSections } from './midi/sections.js';
import type { Channel } from './mixer/channels.js';
import { Mixer, type Output } from './mixer/mixer.js';
import { Preparation, type StyleRenderer } from './preparation.js';
import { Sampler } from './sampler/sampler.js';
import type { LoadScoreOptions } from './score/loader.js';
import type { EmitSectionEvent } from './score/planner.js';
import { guardProgress } from './score/progress.js';
import { ScoreRunner } from './score/score-runner.js';
import type { Score } from './score/types.js';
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
    const styles = (this.#styles = new StyleLibrary(options.styles));
    const reader = (this.#bus = new BusReader(bus));
    const mixer = (this.mixer = new Mixer({ ...output, report }, options.muffledChannels));
    const sampler = (this.#sampler = new Sampler({ ...output, report, outputs: mixer.channels }));
    const composer = (this.#composer = new Composer({ sampler, styles, seed, report }));
    const midi = new MidiSections({ sampler, styles, style: () => reader.present.sound.style, report });
    this.score = new ScoreRunner({
      ...output,
      channels: mixer.channels,
      seed,
      report,
      emit,
      loadMidi: midi.load,
    });
    const { planner } = this.score;
    this.#renderer = {
      prepare: (style, need) => Promise.all([composer.prepare(style, need), midi.prepare(style)]),
      keep: (names) => [composer, midi].forEach((user) => user.keep(names)),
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
    this.#subscriptions = [
      reader.port.setClock(clockOf(this.transport, time)),
      bus.on('cue', (name, { anticipated }) => this.transport.cue(name, anticipated)),
    ];
  }

  /** Has the instruments rendered that the bus calls for, or may soon. Returns whether the music can begin. */
  prepare(): boolean {
    const { present, stylesOfMoods } = this.#bus;
    this.preparation.follow(present, this.score.planner.partsFor(present), stylesOfMoods);
    return this.#isConnected && this.preparation.isReady;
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

  /** Resolves to the warnings. */
  loadScore(source: Score | string | URL | null, options: LoadScoreOptions): Promise<string[]> {
    return this.score.load(source, options, this.#bus.present);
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
    this.score.dispose();
  }

  dispose(): void {
    this.#composer.dispose();
    this.#sampler.dispose();
    this.mixer.dispose();
  }
}
