import type { ToneAudioNode } from 'tone';
import { expectNumber, expectOptions, expectThat } from '../../core/errors.js';
import type { Seconds } from '../../core/math.js';
import { DECLICK } from '../ramp.js';
import type { WorkletHost } from '../worklet/load.js';
import {
  expectChannel,
  expectChannels,
  INPUT_CHANNELS,
  type InputChannel,
  CHANNELS,
  type Channel,
} from './channels.js';
import { DialogueDucker } from './dialogue.js';
import { createLimiter, disposeLimiter, type Limiter } from './limiter.js';
import { Muffle } from './muffle.js';
import { nodeAt } from './nodes.js';
import { Strip } from './strip.js';

/** How far and how fast `duck` turns the music down. */
export interface DuckOptions {
  /** What is left of the sound, 0..1. Default 0.3. */
  volume?: number;
  /** Default 0.1. */
  attack?: Seconds;
  /** Default 0.6. */
  release?: Seconds;
  /** Lets go by itself after this long. Default: not until the returned function is called. */
  duration?: Seconds;
  /** Default: `music`, `ambient` and `heartbeat`. */
  channels?: readonly Channel[];
}

/** A Tone effect or a native node. */
export type Effect = AudioNode | ToneAudioNode;

/** Where the mixer plays. */
export interface Output extends WorkletHost {
  readonly destination: AudioNode;
}

/** What the moods that are on do to the mix. */
export interface MixModifiers {
  readonly muffle: number;
  readonly volume: Readonly<Partial<Record<Channel, number>>>;
}

const SOURCES = ['music', 'ambient', 'heartbeat', 'stingers'] as const;
const DUCKED = ['music', 'ambient', 'heartbeat'] as const;
const MUFFLEABLE = [...SOURCES, 'effects', 'dialogue'];
const SHORTEST: Seconds = 0.005;
const CLOSING: Seconds = 0.1;
/** Bridges the ticks between which a mood's weight moves. */
const MOOD_GLIDE: Seconds = 0.12;

/**
 * channels -> muffle (some) -> soundtrack (ours) -> ducked by dialogue (all others) -> master -> limiter -> destination
 *
 * Every node costs time on the audio thread, so all but the first five are made when first needed.
 */
export class Mixer {
  /** Where the engine's own sounds go in. */
  readonly channels: Record<(typeof SOURCES)[number], GainNode>;
  readonly ready: Promise<void>;
  readonly #context: BaseAudioContext;
  readonly #muffled: readonly Channel[];
  readonly #strips = new Map<Channel, Strip>();
  readonly #volumes = Object.fromEntries(CHANNELS.map((name) => [name, 1])) as Record<Channel, number>;
  #modifiers: MixModifiers = { muffle: 0, volume: {} };
  readonly #mutes = new Set<string>();
  #open = true;
  #hasBegun = false;
  /** By the node that each plays into. */
  readonly #muffles = new Map<AudioNode, Muffle>();
  #ducker: DialogueDucker | undefined;
  #limiter: Limiter = [];
  #disposed = false;

  constructor(output: Output, muffled: readonly Channel[] = SOURCES) {
    expectChannels(muffled, 'muffledChannels', MUFFLEABLE);
    this.#context = output.context;
    this.#muffled = [...muffled];
    this.#strip('master');
    this.channels = Object.fromEntries(
      SOURCES.map((name) => [name, this.#strip(name).input]),
    ) as Mixer['channels'];
    this.ready = this.#openLimiter(output);
  }

  get volumes(): Record<Channel, number> {
    return { ...this.#volumes };
  }

  get muted(): boolean {
    return this.#mutes.size > 0;
  }

  /** From now on there may be sound, so changes glide. */
  begin(): void {
    this.#hasBegun = true;
  }

  input(channel: InputChannel): AudioNode {
    expectChannel(channel, 'input: channel', INPUT_CHANNELS);
    return this.#strip(channel).input;
  }

  insert(channel: Channel, effect: Effect): () => void {
    expectChannel(channel, 'insert: channel');
    const accepted = 'a node of audio.context (for a Tone effect, pass its context to TensionAudio)';
    const input = nodeAt('input', effect, this.#context, 'insert: effect', accepted);
    const output = nodeAt('output', effect, this.#context, 'insert: effect', accepted);
    const inUse = [...this.#strips.values()].some((strip) => strip.has(input));
    expectThat(!inUse, 'insert: effect', 'an effect that is not in the mixer yet', effect);
    return this.#strip(channel).insert({ input, output });
  }

  setVolume(channel: Channel, volume: number): void {
    expectChannel(channel, 'setVolume: channel');
    expectNumber(volume, `volume of ${channel}`, 0, 1);
    // Made at the old volume, so that it glides from there.
    if (channel === 'soundtrack' && volume < 1) this.#strip(channel);
    this.#volumes[channel] = volume;
    this.#moveFader(channel, this.#context.currentTime, DECLICK);
  }

  setMuted(muted: boolean, reason: string): void {
    if (muted) this.#mutes.add(reason);
    else this.#mutes.delete(reason);
    this.#moveFader('master', this.#context.currentTime, DECLICK);
  }

  /** Fades everything out, the game's inputs too, or back in. */
  setOpen(open: boolean): void {
    if (open === this.#open) return;
    this.#open = open;
    this.#moveFader('master', this.#context.currentTime, open ? DECLICK : CLOSING);
  }

  modify(modifiers: MixModifiers, time: Seconds): void {
    const before = this.#modifiers;
    if (modifiers === before) return;
    this.#modifiers = { muffle: modifiers.muffle, volume: { ...modifiers.volume } };
    for (const channel of this.#strips.keys()) {
      if ((modifiers.volume[channel] ?? 1) !== (before.volume[channel] ?? 1))
        this.#moveFader(channel, time, MOOD_GLIDE);
    }
    if (modifiers.muffle === before.muffle) return;
    if (this.#muffles.size === 0) this.#route(0);
    for (const muffle of this.#muffles.values()) muffle.set(modifiers.muffle, time, !this.#glides);
  }

  duck(options: DuckOptions): () => void {
    expectOptions(options, 'duck', ['volume', 'attack', 'release', 'duration', 'channels']);
    const { volume = 0.3, attack = 0.1, release = 0.6, duration, channels = DUCKED } = options;
    expectNumber(volume, 'duck: volume', 0, 1);
    expectNumber(attack, 'duck: attack', 0);
    expectNumber(release, 'duck: release', 0);
    expectChannels(channels, 'duck: channels');
    const length = duration === undefined ? Infinity : expectNumber(duration, 'duck: duration', 0);
    const duck = { volume, release, until: this.#context.currentTime + length };
    const strips = channels.map((channel) => this.#strip(channel));
    for (const strip of strips) strip.addDuck(duck, this.#context.currentTime, Math.max(attack, SHORTEST));
    return () => {
      if (duck.until <= this.#context.currentTime) return;
      duck.until = 0;
      for (const strip of strips) strip.move(this.#context.currentTime, Math.max(release, SHORTEST));
    };
  }

  dispose(): void {
    this.#disposed = true;
    for (const strip of this.#strips.values()) strip.dispose();
    for (const { node } of this.#muffles.values()) node.disconnect();
    this.#ducker?.dispose();
    disposeLimiter(this.#limiter);
  }

  async #openLimiter(output: Output): Promise<void> {
    const limiter = await createLimiter(output, () => void this.#openLimiter(output));
    if (this.#disposed) return disposeLimiter(limiter);
    this.#limiter = limiter;
    limiter.forEach((node, i) => node.connect(limiter[i + 1] ?? output.destination));
    this.#strip('master').playInto(...limiter.slice(0, 1));
  }

  /** On a context that stands still, a glide would only begin with the sound, and let its first moment through. */
  get #glides(): boolean {
    return this.#hasBegun && (this.#context.state === 'running' || 'startRendering' in this.#context);
  }

  #gainOf(channel: Channel): number {
    const open = channel !== 'master' || (this.#open && !this.muted);
    return open ? this.#volumes[channel] * (this.#modifiers.volume[channel] ?? 1) : 0;
  }

  #moveFader(channel: Channel, time: Seconds, seconds: Seconds): void {
    this.#strips.get(channel)?.setGain(this.#gainOf(channel), time, this.#glides ? seconds : 0);
  }

  #strip(channel: Channel): Strip {
    let strip = this.#strips.get(channel);
    if (strip) return strip;
    this.#strips.set(channel, (strip = new Strip(this.#context, this.#gainOf(channel))));
    if (channel === 'dialogue') this.#ducker = new DialogueDucker(this.#context, this.#strip('master').input);
    this.#route(this.#modifiers.muffle);
    return strip;
  }

  /** Connects every channel on its way to the master. A muffle that has to be made starts at `amount`. */
  #route(amount: number): void {
    const master = this.#strip('master').input;
    const muffles = this.#muffles.size > 0 || this.#modifiers.muffle > 0;
    for (const [channel, strip] of this.#strips) {
      if (channel === 'master') continue;
      const isDialogue = channel === 'dialogue';
      let output: AudioNode = isDialogue ? master : (this.#ducker?.input ?? master);
      if (SOURCES.some((name) => name === channel)) output = this.#strips.get('soundtrack')?.input ?? output;
      if (muffles && this.#muffled.includes(channel)) {
        if (!this.#muffles.has(output)) this.#muffles.set(output, new Muffle(output, amount));
        output = this.#muffles.get(output)!.node;
      }
      strip.playInto(output, ...(isDialogue ? [this.#ducker!.sidechain] : []));
    }
  }
}
