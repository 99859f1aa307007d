import { batch, computed, effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Application } from 'pixi.js';
import { TensionBus } from 'tension-engine';
import { everyFrame } from '../preview/frames.js';
import { createSound, type Sound } from '../preview/sound.js';
import type { Size } from '../scene/geometry.js';
import { sameJson } from '../base/path.js';
import { playableProfile } from '../state/profile.js';
import { noticeAnswered, settings } from '../state/settings.js';
import { keepGame } from '../state/shown-recording.js';
import { readRequest, type PlayRequest } from './address.js';
import { Controls } from './controls.js';
import { readOut, type Readout } from './readout.js';
import { Run, type RunResult, withBiomes } from './run.js';
import { Bot } from './sim/bot.js';
import { STEP } from './sim/tables.js';
import { CHEST_HEIGHT } from './view/effects.js';
import { Stage } from './view/stage.js';
import { wirePickups } from './wiring.js';

/** In `attract` the bot plays behind the title. In `watch` it plays a run that counts. */
export type Mode = 'attract' | 'play' | 'watch';

export interface Notice {
  id: number;
  title: string;
  detail: string;
}

/** After a stall a person's game catches up this far at most, so that it never kills them unseen. */
const LONGEST_CATCH_UP = 0.12;
const READOUT_INTERVAL = 0.08;
/** Seconds from the end of a run to the next, when the bot goes round by itself. */
const ENCORE = { attract: 3, watch: 8 };
/** A run that is left sooner than this does not replace the last game's recording. */
const WORTH_KEEPING = 5;

/**
 * The game's state and loop: one bus, and one run after another. It outlives the Play view, so a run waits, paused,
 * while the visitor is in Tune or Runs. Its picture and sound exist only while it is shown.
 */
export class Session {
  readonly bus: TensionBus = new TensionBus({ profile: withBiomes(playableProfile.peek()) });
  readonly controls: Controls = new Controls();
  readonly mode: Signal<Mode> = signal<Mode>('attract');
  readonly engineOn: Signal<boolean> = signal(true);
  readonly debugging: Signal<boolean> = signal(false);
  readonly paused: Signal<boolean> = signal(false);
  readonly speed: Signal<number>;
  readonly runsFinished: Signal<number> = signal(0);
  readonly result: Signal<RunResult | null> = signal(null);
  readonly notice: Signal<Notice | null> = signal(null);
  readonly readout: Signal<Readout | null> = signal(null);
  /** Whether a person is in control of the hero just now. */
  readonly playing: ReadonlySignal<boolean> = computed(
    () => this.mode.value === 'play' && !this.paused.value && !this.result.value,
  );
  readonly request: PlayRequest;
  stage: Stage | undefined;
  sound: Sound | undefined;
  #screen: Size;
  #run!: Run;
  #bot!: Bot;
  #seed: number;
  #owed = 0;
  #sinceReadout = Infinity;
  #sinceEnd = 0;

  constructor(request: PlayRequest, screen: Size) {
    this.request = request;
    this.#screen = screen;
    this.#seed = request.seed ?? Math.floor(Math.random() * 1e6);
    this.speed = signal(request.speed);
    this.start(request.bot ? 'watch' : 'attract');
  }

  /** Draws into `app`, at whatever size `screen` has on each frame, and plays the sound. Returns the way to stop. */
  show(app: Application, screen: Size): () => void {
    const stage = (this.stage = new Stage(app, this.bus));
    // Music cannot be fast-forwarded, and a boss would wait for its downbeat in real time.
    const audible = computed(() => this.engineOn.value && this.#rate === 1);
    const sound = (this.sound = createSound(this.bus, audible));
    this.#screen = screen;
    const stops = [
      playableProfile.subscribe((tuned) => this.bus.replaceProfile(withBiomes(tuned))),
      effect(() => {
        const { flashes, motion } = settings.value;
        stage.lighting.set({ flashes, motion, intensity: this.engineOn.value ? 1 : 0 });
      }),
      everyFrame((seconds) => this.#frame(stage, seconds)),
    ];
    return () => {
      for (const stop of stops) stop();
      this.pause(true);
      this.#keepRecording();
      this.notice.value = null;
      this.stage = this.sound = undefined;
      sound.dispose();
      stage.dispose();
    };
  }

  get run(): Run {
    return this.#run;
  }

  /** Whether a person has a run under way, which would end with the page. */
  get worthAsking(): boolean {
    return this.mode.peek() === 'play' && !this.#run.result && this.#run.seconds >= WORTH_KEEPING;
  }

  start(mode: Mode): void {
    if (this.#run) this.#leaveRun();
    // The title's run is only for show, so it does not use up the seed that the address asked for.
    const seed = mode === 'attract' ? this.#seed + 1000 + this.runsFinished.peek() : this.#seed++;
    this.#run = new Run(this.bus, {
      seed,
      screen: this.#screen,
      prepare: (game) => {
        game.on('effect', (...details) => this.stage?.picture.play(...details));
        wirePickups(game, () => this.sound?.audio);
        game.on('notice', (title, detail) => {
          this.notice.value = { id: (this.notice.peek()?.id ?? 0) + 1, title, detail };
        });
      },
    });
    this.#bot = new Bot(this.#run.game, seed, this.request.skill);
    this.#sinceEnd = 0;
    this.controls.releaseAll();
    batch(() => {
      this.mode.value = mode;
      this.paused.value = false;
      this.result.value = null;
    });
  }

  /** Pauses a run that is under way. The title and the end screen have nothing to pause. */
  pause(paused: boolean): void {
    this.paused.value = paused && this.mode.peek() !== 'attract' && !this.#run.result;
    this.#run.pause(this.paused.peek());
    this.controls.releaseAll();
  }

  dispose(): void {
    this.#leaveRun();
    this.bus.dispose();
  }

  get #rate(): number {
    return this.mode.value === 'watch' && !this.result.value ? this.speed.value : 1;
  }

  #leaveRun(): void {
    this.#run.finish();
    this.#keepRecording();
  }

  /** Hands the run, as far as it has got, to the Runs view. */
  #keepRecording(): void {
    if (this.mode.peek() !== 'attract' && this.#run.seconds >= WORTH_KEEPING)
      void keepGame(this.#run.recording());
  }

  #frame(stage: Stage, elapsed: number): void {
    const screen = this.#screen;
    const mode = this.mode.peek();
    // For those who asked for less motion, the title stands still once its room has faded in.
    const still = mode === 'attract' && !settings.peek().motion && this.#run.game.timeInRoom > 1;
    const halted = still || this.paused.peek() || (mode !== 'attract' && !noticeAnswered.peek());
    const seconds = halted ? 0 : Math.min(elapsed, mode === 'play' ? LONGEST_CATCH_UP : Infinity);
    this.#run.game.paced = this.engineOn.peek();
    this.#run.game.fit(screen);
    this.#advance(stage, seconds, mode);
    stage.draw(
      this.#run.game,
      Math.min(seconds, LONGEST_CATCH_UP),
      this.#owed / STEP,
      screen,
      this.#rate === 1,
    );
    if ((this.#sinceReadout += elapsed) < READOUT_INTERVAL) return;
    this.#sinceReadout = 0;
    this.readout.value = readOut(this.#run.game, this.bus, (place) => stage.toPixel(place));
  }

  #advance(stage: Stage, seconds: number, mode: Mode): void {
    const run = this.#run;
    const wasOver = run.result !== null;
    const { x, y } = run.game.hero;
    const staff = stage.toPixel({ x, y: y - CHEST_HEIGHT });
    for (this.#owed += seconds * this.#rate; this.#owed >= STEP; this.#owed -= STEP) {
      run.step(mode === 'play' ? this.controls.read(staff) : this.#bot.decide());
      if (run.result && !wasOver) return this.#conclude(run.result, mode);
    }
    if (!wasOver || mode === 'play' || (mode === 'watch' && !this.request.loop)) return;
    if ((this.#sinceEnd += seconds) > ENCORE[mode]) this.start(mode);
  }

  #conclude(result: RunResult, mode: Mode): void {
    this.#owed = 0;
    this.runsFinished.value++;
    if (mode === 'attract') return;
    void keepGame(result.recording);
    this.result.value = result;
  }
}

let kept: Session | undefined;

/** The session that the visitor left, unless the address asks for another. */
export function openSession(hash: string, screen: Size): Session {
  const request = readRequest(hash);
  if (kept && (sameJson(request, kept.request) || sameJson(request, readRequest('')))) return kept;
  if (kept) kept.dispose();
  else addEventListener('beforeunload', (event) => kept!.worthAsking && event.preventDefault());
  return (kept = new Session(request, screen));
}
