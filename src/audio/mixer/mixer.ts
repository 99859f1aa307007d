import { expectNumber, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { createLimiter, type CreateWorkletNode, disposeLimiter, type Limiter } from './limiter.js';

const CHANNELS = ['master', 'music', 'ambient', 'heartbeat', 'stingers'] as const;
/** A volume control. `master` scales the other four. */
export type Channel = (typeof CHANNELS)[number];

/** How far and how fast `duck` turns the music down. */
export interface DuckOptions {
  /** What is left of music, ambience and heartbeat, 0..1. Default 0.3. */
  volume?: number;
  /** Default 0.1. */
  attack?: Seconds;
  /** Default 0.6. */
  release?: Seconds;
  /** Lets go by itself after this long. Default: not until the returned function is called. */
  duration?: Seconds;
}

/** The shortest change of gain that does not click. */
export const DECLICK: Seconds = 0.03;

/** Arrives within 1% after `seconds`. Unlike a ramp, it is safe to interrupt in every browser. */
export function glide(node: GainNode, value: number, time: Seconds, seconds: Seconds = DECLICK): void {
  node.gain.setTargetAtTime(value, time, Math.max(seconds, 0.005) / 5);
}

export function createGain(context: BaseAudioContext, value: number, output?: AudioNode): GainNode {
  const node = context.createGain();
  node.gain.value = value;
  if (output) node.connect(output);
  return node;
}

/** channels -> ducker (all but stingers) -> master -> gate -> limiter -> destination */
export class Mixer {
  readonly channels: Record<Channel, GainNode>;
  readonly ready: Promise<void>;
  readonly #context: BaseAudioContext;
  readonly #ducker: GainNode;
  readonly #gate: GainNode;
  #ducks: { volume: number; release: Seconds; until: Seconds }[] = [];
  #limiter: Limiter = [];
  #disposed = false;

  constructor(context: BaseAudioContext, destination: AudioNode, createNode?: CreateWorkletNode) {
    this.#context = context;
    const master = createGain(context, 1, (this.#gate = createGain(context, 1)));
    const ducker = (this.#ducker = createGain(context, 1, master));
    this.channels = {
      master,
      music: createGain(context, 1, ducker),
      ambient: createGain(context, 1, ducker),
      heartbeat: createGain(context, 1, ducker),
      stingers: createGain(context, 1, master),
    };
    this.ready = createLimiter(context, createNode).then((limiter) => {
      if (this.#disposed) return disposeLimiter(limiter);
      this.#limiter = limiter;
      [this.#gate, ...limiter].forEach((node, i) => node.connect(limiter[i] ?? destination));
    });
  }

  setVolume(channel: Channel, volume: number, immediately = false): void {
    expectThat(CHANNELS.includes(channel), 'setVolume: channel', `one of ${CHANNELS.join(', ')}`, channel);
    expectNumber(volume, `volume of ${channel}`, 0, 1);
    const node = this.channels[channel];
    // A glide would only begin with the sound, and let its first moment through at the old volume.
    if (immediately) node.gain.cancelScheduledValues(0).value = volume;
    else glide(node, volume, this.#context.currentTime);
  }

  setOpen(open: boolean): void {
    glide(this.#gate, +open, this.#context.currentTime, open ? DECLICK : 0.1);
  }

  duck({ volume = 0.3, attack = 0.1, release = 0.6, duration }: DuckOptions): () => void {
    expectNumber(volume, 'duck: volume', 0, 1);
    expectNumber(attack, 'duck: attack', 0);
    expectNumber(release, 'duck: release', 0);
    const length = duration === undefined ? Infinity : expectNumber(duration, 'duck: duration', 0);
    const duck = { volume, release, until: this.#context.currentTime + length };
    this.#ducks.push(duck);
    this.#planDucks(attack);
    return () => {
      if (duck.until <= this.#context.currentTime) return;
      duck.until = 0;
      this.#planDucks(release);
    };
  }

  dispose(): void {
    this.#disposed = true;
    for (const node of [...Object.values(this.channels), this.#ducker, this.#gate]) node.disconnect();
    disposeLimiter(this.#limiter);
  }

  /** The deepest duck wins. Timed ones let go on the audio clock, so no timer is involved. */
  #planDucks(seconds: Seconds): void {
    const now = this.#context.currentTime;
    const ducks = (this.#ducks = this.#ducks.filter((duck) => duck.until > now));
    const volumeAfter = (time: Seconds): number =>
      ducks.reduce((least, duck) => (duck.until > time ? Math.min(least, duck.volume) : least), 1);
    this.#ducker.gain.cancelScheduledValues(now);
    glide(this.#ducker, volumeAfter(now), now, seconds);
    for (const { until, release } of ducks) {
      if (until < Infinity) glide(this.#ducker, volumeAfter(until), until, release);
    }
  }
}
