import { toLevel } from '../../core/levels.js';
import type { Seconds } from '../../core/math.js';
import type { SoundProfile } from '../../core/profile/sound.js';
import type { Seed } from '../../core/random.js';
import { Band, type BandStep, type Mood } from '../composer/band.js';
import type { Style } from '../styles/types.js';
import type { CreateWorkletNode } from '../mixer/limiter.js';
import { createGain, glide, Mixer } from '../mixer/mixer.js';
import type { Visit } from '../score/arranger.js';
import { onSample, playBuffer, silence, StemPlayer } from '../stems/player.js';

export interface MusicOptions {
  /** The same seed gives the same notes and variations. Default 0. */
  seed?: Seed;
  /** Styles of your own, for a profile's `audio.style` to name. */
  styles?: Record<string, Style>;
}

export interface Output {
  readonly context: BaseAudioContext;
  readonly destination: AudioNode;
  readonly createNode?: CreateWorkletNode;
}

/** Cuts a sound short. It takes the time because an offline context's own clock lags behind the conductor's. */
export type Cancel = (time: Seconds) => void;

/** All the nodes on one context. It is told what to play and when, and decides nothing. */
export class Stage {
  readonly mixer: Mixer;
  readonly band: Band;
  readonly stems: StemPlayer;
  readonly #origin: Seconds;
  /** Takes the built-in music out when a recorded section takes over. */
  readonly #bandMusic: GainNode;
  #sound: SoundProfile | undefined;
  #mood: Mood | undefined;

  /** `origin` is the conductor's time at this context's 0. */
  constructor({ context, destination, createNode }: Output, { seed = 0, styles }: MusicOptions, origin = 0) {
    this.#origin = origin;
    const { channels } = (this.mixer = new Mixer(context, destination, createNode));
    const music = (this.#bandMusic = createGain(context, 1, channels.music));
    this.stems = new StemPlayer(channels, origin);
    try {
      this.band = new Band({ context, outputs: { ...channels, music }, seed, styles });
    } catch (error) {
      this.mixer.dispose();
      throw error;
    }
  }

  /** Returns a promise only if there is something to wait for. */
  prepare(sound: SoundProfile): Promise<void> | undefined {
    if (sound === this.#sound) return undefined;
    this.#sound = sound;
    return this.mixer.ready.then(() => this.band.prepare(sound));
  }

  setMood(mood: Mood, time: Seconds): void {
    if (mood === this.#mood) return;
    this.#mood = mood;
    this.band.setMood(mood, time - this.#origin);
    this.stems.setLevel(toLevel(mood.value), time);
  }

  enter({ section, fade }: Visit, time: Seconds): void {
    const { music } = section.parts;
    glide(this.#bandMusic, +music, time - this.#origin, music ? 0 : fade);
  }

  playStep(step: BandStep): void {
    this.band.playStep({ ...step, time: onSample(this.#bandMusic.context, step.time - this.#origin) });
  }

  /** `sound` is a recording or the name of a built-in stinger. */
  playStinger(sound: AudioBuffer | string, time: Seconds, gain: number): Cancel {
    if (typeof sound === 'string')
      return this.#shifted(this.band.playStinger(sound, time - this.#origin, gain));
    const { stingers } = this.mixer.channels;
    const level = createGain(stingers.context, gain, stingers);
    const source = playBuffer(sound, [level], time - this.#origin);
    return this.#shifted((at) => silence(source, level, at));
  }

  playRiser(from: Seconds, to: Seconds): Cancel {
    return this.#shifted(this.band.playRiser(from - this.#origin, to - this.#origin));
  }

  dispose(): void {
    this.stems.sync([], this.#origin);
    this.band.dispose();
    this.#bandMusic.disconnect();
    this.mixer.dispose();
  }

  #shifted(cancel: Cancel): Cancel {
    return (time) => cancel(time - this.#origin);
  }
}

/** Does something on every stage, and returns the function that undoes it on all of them. */
export function onEach(stages: readonly Stage[], play: (stage: Stage) => Cancel): Cancel {
  const cancels = stages.map(play);
  return (time) => cancels.forEach((cancel) => cancel(time));
}
