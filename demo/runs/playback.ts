import { batch, computed, signal } from '@preact/signals';
import { type Explanation, type Profile, Replay, type Seconds, type Trace } from 'tension-engine';
import { everyFrame } from '../preview/frames.js';
import { Monitor } from '../preview/monitor.js';
import { createSound, type Sound } from '../preview/sound.js';
import { showProblem } from '../state/messages.js';
import type { TimelineSpan, Study } from './work/study.js';

/** After a scrub the music stays for a moment, or there would be nothing to hear. */
const LISTEN_SECONDS: Seconds = 5;
/** The replay's first pass is cut into slices of this much recording, with a pause when they have taken too long. */
const SLICE_SECONDS: Seconds = 20;
const BUSY_MILLISECONDS = 12;
/** The default glide has settled by then. */
const SETTLE_SECONDS: Seconds = 4.5;

interface Opening {
  profile: Profile | undefined;
  previous: Playback | undefined;
  signal: AbortSignal;
}

/** When play added most to the room's baseline: the best place to start reading. In a plan or a sheet it is the start. */
function liveliestTime({ samples }: Trace): Seconds {
  const added = samples.map(({ value, target, baseline }) => Math.max(0, Math.min(value, target) - baseline));
  // The very first sample is from before the first room.
  return Math.max(samples[1]?.time ?? 0, samples[added.indexOf(Math.max(...added))]!.time);
}

/** Plays and scrubs one study, with sound once it is asked for. */
export class Playback {
  readonly study: Study;
  /** Undefined plays the recording under its own profile. */
  readonly profile: Profile | undefined;
  /** The study's trace and findings under that profile. */
  readonly trace: Trace;
  readonly findings: Study['findings'];
  readonly replay: Replay;
  readonly monitor: Monitor;
  readonly time = signal<Seconds>(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly explanation = signal<Explanation>(undefined!);
  readonly spanIndex = computed(() =>
    Math.max(
      0,
      this.study.spans.findLastIndex(({ from }) => from <= this.time.value),
    ),
  );

  readonly #listening = signal<Seconds>(0);
  readonly #audible = computed(() => this.playing.value || this.#listening.value > 0);
  readonly #stopFrames = everyFrame((seconds) => this.#tick(seconds));
  #sound: Sound | undefined;

  /**
   * Undefined if it was aborted. It takes over the place, the speed and the state of `previous`, so that a change can
   * be heard in passing.
   */
  static async open(study: Study, opening: Opening): Promise<Playback | undefined> {
    const { profile, previous, signal: wanted } = opening;
    const replay = new Replay(study.recording, { profile });
    // One pass leaves checkpoints behind, after which a jump to any time is instant.
    let rested = performance.now();
    for (let time = 0; time < replay.duration && !wanted.aborted; time += SLICE_SECONDS) {
      replay.explain(time);
      if (performance.now() - rested < BUSY_MILLISECONDS) continue;
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    if (!wanted.aborted) return new Playback(study, replay, profile, previous);
    replay.dispose();
    return undefined;
  }

  private constructor(study: Study, replay: Replay, profile: Profile | undefined, previous?: Playback) {
    this.study = study;
    this.profile = profile;
    ({ trace: this.trace, findings: this.findings } = (profile && study.edited) ?? study);
    this.replay = replay;
    this.monitor = new Monitor(this.replay.bus.frame);
    this.replay.bus.on('error', (error) => showProblem('The engine reported a problem', error));
    this.replay.seek(previous?.time.peek() ?? liveliestTime(this.trace));
    this.#read();
    this.speed.value = previous?.speed.peek() ?? 1;
    if (previous?.playing.peek()) this.toggle();
  }

  toggle(): void {
    const starting = !this.playing.peek();
    if (starting && this.replay.time >= this.replay.duration) this.seek(0);
    this.playing.value = starting;
    this.#listening.value = 0;
    this.#wakeSound();
  }

  seek(time: Seconds): void {
    this.replay.seek(time);
    this.#listening.value = LISTEN_SECONDS;
    this.#wakeSound();
    this.#read();
  }

  /** Goes to where a stretch can be judged: its start while playing, and otherwise where the glide has caught up. */
  seekInto({ from, to }: Pick<TimelineSpan, 'from' | 'to'>): void {
    this.seek(this.playing.peek() ? from : Math.min(from + SETTLE_SECONDS, from + (to - from) * 0.9));
  }

  dispose(): void {
    this.#stopFrames();
    this.#sound?.dispose();
    this.replay.dispose();
  }

  #wakeSound(): void {
    if (this.#sound) return;
    this.#sound = createSound(this.replay.bus, this.#audible);
    this.monitor.listenTo(this.#sound.audio);
  }

  #read(): void {
    const { replay } = this;
    batch(() => {
      this.monitor.read(replay.bus);
      this.time.value = replay.time;
      this.explanation.value = replay.bus.explain();
    });
  }

  #tick(seconds: Seconds): void {
    const { replay } = this;
    if (this.#sound) this.monitor.readMeters(this.#sound.audio.meters());
    if (this.playing.peek()) {
      replay.advance(seconds * this.speed.peek());
      if (replay.time >= replay.duration) this.playing.value = false;
      this.#read();
    } else if (this.#listening.peek() > 0) {
      if (this.#sound?.audio.state !== 'preparing') this.#listening.value -= seconds;
      this.monitor.read(replay.bus);
    }
  }
}
